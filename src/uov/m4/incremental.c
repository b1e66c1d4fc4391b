/* UOV's part of incremental verification: cuts the pieces of a key into entries, and hashes them as they
 * pass.
 *
 * The public map is evaluated once, even when hardened. A skip can therefore spoil it, and what matters is
 * that it spoils little: without most of P1, the map is linear in the vinegar and anyone can sign. So the
 * stream is made a row at a time by a STEP, and each witness checks that every entry was taken, from the
 * right address and for its own signature. Each also multiplies the buckets itself. */
#include "uov/incremental.h"

#include "common/hardening.h"
#include "ct.h"
#include "m4_verify.h"
#include "uov/parts/hashing.h"

#include <string.h>

#define COPY_BYTES 256

typedef struct {
    uint8_t value[UOV_ENTRY_BYTES], t[UOV_ENTRY_BYTES], fingerprint[PQOV_FINGERPRINT_BYTES];
} core_findings;

static void core_start(pqov_incremental *verifier) {
    evaluation_start_var(&verifier->core.evaluation, verifier->witnesses[0].signature);
    for (size_t w = 0; w < PQOV_WITNESSES; w++) {
        shake256_init(&verifier->core.hashes[w]);
    }
}

#ifdef PQOV_HARDENED
static void expect_at(uov_key_state *key, const uint8_t *bytes) {
    key->next = (uintptr_t)bytes;
}

static void note_source(uov_key_state *key, uintptr_t source, size_t len) {
    key->strayed |= source != key->next;
    key->next += len;
}
#else
#define expect_at(key, bytes) ((void)0)
#define note_source(key, source, len) ((void)0)
#endif

static STEP void add_stream_row(uov_evaluate_work *evaluation, aes_ctr *stream) {
    uov_stream_rows rows;
    /* If a skip leaves a row unmade, its place holds the row before, and nothing that an attacker left. */
    if (HARDENED && evaluation->row == 0) {
        memset(&rows, 0, sizeof rows);
    }
    evaluation_add_var(evaluation, (uov_source){.stream = stream}, evaluation_rest_of_row(evaluation), &rows);
}

/* Returns whether it could. */
static NO_INLINE int add_key_stream(uov_evaluate_work *evaluation, const uint8_t *pk_seed) {
    aes_ctr stream;
    aes_ctr_init(&stream, pk_seed);
    /*@ loop unroll 2 * UOV_V; */
    for (size_t row = 0; row < 2 * UOV_V; row++) {
        add_stream_row(evaluation, &stream);
    }
    return aes_ctr_finish(&stream) == 0;
}

/* Returns how many of the bytes it took: all the whole entries, or what it can towards one entry or pk_seed.
 */
static size_t take(uov_key_state *key, const uint8_t *bytes, size_t len) {
    const int in_seed = !UOV_EXPANDED_PK && key->bytes < UOV_PK_SEED_BYTES;
    const size_t unit = in_seed ? UOV_PK_SEED_BYTES : UOV_ENTRY_BYTES;
    if (!in_seed && key->partial_bytes == 0 && len >= unit) {
        const size_t count = PUBLIC_QUOTIENT(len, UOV_ENTRY_BYTES);
        evaluation_add_var(&key->evaluation, (uov_source){.bytes = bytes}, count, NULL);
        note_source(key, key->evaluation.source, count * UOV_ENTRY_BYTES);
        return count * UOV_ENTRY_BYTES;
    }
    len = MIN_OF(len, unit - key->partial_bytes);
    memcpy(key->partial + key->partial_bytes, bytes, len);
    note_source(key, (uintptr_t)bytes, len);
    key->partial_bytes += len;
    if (key->partial_bytes == unit) {
        key->partial_bytes = 0;
        if (!in_seed) {
            evaluation_add_var(&key->evaluation, (uov_source){.bytes = key->partial}, 1, NULL);
        } else if (!add_key_stream(&key->evaluation, key->partial)) {
            key->failed = 1;
        }
    }
    return len;
}

static void take_all(uov_key_state *key, const uint8_t *bytes, size_t len) {
    const size_t before = key->bytes;
    /*@ loop invariant at <= len && HAS_TAKEN(key, at); loop assigns at, TAKING_CHANGES(key); */
    for (size_t at = 0; at < len; key->bytes = before + at) {
        at += take(key, bytes + at, len - at);
    }
}

/* The bytes that are hashed must be those that are evaluated, and external flash can answer a second read
 * differently. */
static NO_INLINE void hash_and_take_all(uov_key_state *key, const uint8_t *bytes, size_t len) {
    uint8_t copy[COPY_BYTES];
    /*@ loop invariant HAS_TAKEN(key, MIN_OF(at, len)) && HASHING(LAST_HASH(key));
        loop assigns at, copy[..], TAKING_CHANGES(key), STATE_OF(LAST_HASH(key)); */
    for (size_t at = 0; at < len; at += sizeof copy) {
        const size_t part = MIN_OF(len - at, sizeof copy);
        ct_snapshot(copy, bytes + at, part);
        expect_at(key, copy);
        shake256_absorb(&key->hashes[PQOV_WITNESSES - 1], copy, part);
        take_all(key, copy, part);
    }
}

/* The last witness feeds the evaluation. */
static int core_take_key(pqov_incremental *verifier, const uint8_t *piece, size_t len, size_t w) {
    uov_key_state *key = &verifier->core;
    const int hashes = verifier->witnesses[w].checks_fingerprint;
    if (HARDENED && w == 0) {
        expect_at(key, piece);
        shake256_absorb(&key->hashes[0], piece, hashes ? len : 0);
    } else if (hashes) {
        hash_and_take_all(key, piece, len);
    } else {
        take_all(key, piece, len);
    }
    return 1;
}

static int core_evaluate(const pqov_incremental *verifier) {
    return !verifier->core.failed;
}

static core_outcome core_examine(core_findings *found, pqov_incremental *verifier, size_t w) {
    const pqov_witness *witness = &verifier->witnesses[w];
    uov_key_state *key = &verifier->core;
#ifdef PQOV_HARDENED
    if (key->strayed || !evaluation_is_complete_var(&key->evaluation, witness->signature)) {
        return CORE_GLITCHED;
    }
#endif
    evaluation_finish_var(found->value, &key->evaluation);
    const int hashed = uov_target(found->t, &witness->message,
                                  witness->signature + CRYPTO_BYTES - UOV_SALT_BYTES) == UOV_OK &&
                       (!witness->checks_fingerprint ||
                        shake256_finish(&key->hashes[w], found->fingerprint, PQOV_FINGERPRINT_BYTES) == 0);
    return hashed ? CORE_DONE : CORE_FAILED;
}

#include "common/incremental_bodies.h"
