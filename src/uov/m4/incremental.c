/* Incremental verification: cuts the pieces of a key into entries, and hashes them as they pass. */
#include "incremental_api.h"

#include "ct.h"
#include "m4_verify.h"
#include "uov/parts/hashing.h"

#include <string.h>

#define COPY_BYTES 256

void crypto_sign_verify_init(crypto_sign_verifier *verifier, const unsigned char *sig, size_t siglen,
                             const unsigned char *fingerprint) {
    if (verifier == NULL) {
        return;
    }
    memset(verifier, 0, sizeof *verifier);
    if (sig == NULL || siglen != CRYPTO_BYTES) {
        return;
    }
    evaluation_start_var(&verifier->evaluation, sig);
    memcpy(verifier->salt, sig + CRYPTO_BYTES - UOV_SALT_BYTES, UOV_SALT_BYTES);
    shake256_init(&verifier->message);
    shake256_init(&verifier->key);
    if (fingerprint != NULL) {
        memcpy(verifier->fingerprint, fingerprint, CRYPTO_FINGERPRINTBYTES);
        verifier->checks_fingerprint = 1;
    }
    verifier->open = 1;
}

/* Whether to go on. A call that is not sound closes the verifier. */
static int stays_open(crypto_sign_verifier *verifier, int sound) {
    if (verifier != NULL && !sound) {
        verifier->open = 0;
    }
    return verifier != NULL && verifier->open;
}

void crypto_sign_verify_message(crypto_sign_verifier *verifier, const unsigned char *piece, size_t len) {
    if (stays_open(verifier, piece != NULL || len == 0)) {
        shake256_absorb(&verifier->message, piece, len);
    }
}

/* Returns whether it could. */
static NO_INLINE int add_key_stream(uov_evaluate_work *evaluation, const uint8_t *pk_seed) {
    aes_ctr stream;
    uov_stream_rows rows;
    aes_ctr_init(&stream, pk_seed);
    evaluation_add_var(evaluation, (uov_source){.stream = &stream}, P1_P2_ENTRIES, &rows);
    return aes_ctr_finish(&stream) == 0;
}

/* Returns how many of the bytes it took: all the whole entries, or what it can towards one entry or pk_seed.
 */
static size_t take(crypto_sign_verifier *verifier, const uint8_t *bytes, size_t len) {
    const int in_seed = !UOV_EXPANDED_PK && verifier->key_bytes < UOV_PK_SEED_BYTES;
    const size_t unit = in_seed ? UOV_PK_SEED_BYTES : UOV_ENTRY_BYTES;
    if (!in_seed && verifier->partial_bytes == 0 && len >= unit) {
        evaluation_add_var(&verifier->evaluation, (uov_source){.bytes = bytes}, len / unit, NULL);
        return len - len % unit;
    }
    len = MIN_OF(len, unit - verifier->partial_bytes);
    memcpy(verifier->partial + verifier->partial_bytes, bytes, len);
    verifier->partial_bytes += len;
    if (verifier->partial_bytes == unit) {
        verifier->partial_bytes = 0;
        if (in_seed) {
            stays_open(verifier, add_key_stream(&verifier->evaluation, verifier->partial));
        } else {
            evaluation_add_var(&verifier->evaluation, (uov_source){.bytes = verifier->partial}, 1, NULL);
        }
    }
    return len;
}

static void take_all(crypto_sign_verifier *verifier, const uint8_t *bytes, size_t len) {
    const size_t before = verifier->key_bytes;
    /*@ loop invariant at <= len && HAS_TAKEN(verifier, at); loop assigns at, TAKING_CHANGES(verifier); */
    for (size_t at = 0; at < len; verifier->key_bytes = before + at) {
        at += take(verifier, bytes + at, len - at);
    }
}

/* The bytes that are hashed must be those that are evaluated, and external flash can answer a second read
 * differently. */
static NO_INLINE void hash_and_take_all(crypto_sign_verifier *verifier, const uint8_t *bytes, size_t len) {
    uint8_t copy[COPY_BYTES];
    /*@ loop invariant HAS_TAKEN(verifier, MIN_OF(at, len)) && HASHING(&verifier->key);
        loop assigns at, copy[..], TAKING_CHANGES(verifier), STATE_OF(&verifier->key); */
    for (size_t at = 0; at < len; at += sizeof copy) {
        const size_t part = MIN_OF(len - at, sizeof copy);
        ct_snapshot(copy, bytes + at, part);
        shake256_absorb(&verifier->key, copy, part);
        take_all(verifier, copy, part);
    }
}

void crypto_sign_verify_key(crypto_sign_verifier *verifier, const unsigned char *piece, size_t len) {
    if (!stays_open(verifier, piece != NULL || len == 0) ||
        !stays_open(verifier, len <= CRYPTO_PUBLICKEYBYTES - verifier->key_bytes)) {
        return;
    }
    if (verifier->checks_fingerprint) {
        hash_and_take_all(verifier, piece, len);
    } else {
        take_all(verifier, piece, len);
    }
}

static int has_fingerprint(crypto_sign_verifier *verifier) {
    uint8_t fingerprint[CRYPTO_FINGERPRINTBYTES];
    return shake256_finish(&verifier->key, fingerprint, sizeof fingerprint) == 0 &&
           memcmp(fingerprint, verifier->fingerprint, sizeof fingerprint) == 0;
}

int crypto_sign_verify_final(crypto_sign_verifier *verifier) {
    if (!stays_open(verifier, 1)) {
        return -1;
    }
    verifier->open = 0;
    uint8_t t[UOV_ENTRY_BYTES];
    uint8_t value[UOV_ENTRY_BYTES];
    const uov_result hashed = uov_target(t, &verifier->message, verifier->salt);
    shake256_release(&verifier->message);
    if (hashed != UOV_OK || verifier->key_bytes != CRYPTO_PUBLICKEYBYTES ||
        (verifier->checks_fingerprint && !has_fingerprint(verifier))) {
        return -1;
    }
    evaluation_finish_var(value, &verifier->evaluation);
    return ct_mask_differ(value, t, UOV_ENTRY_BYTES) ? -1 : 0;
}
