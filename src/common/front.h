/* What the NIST API and ov.h both do before they call the core: check, draw randomness and hash the message.
 * Those named front_ return 0 or -1.
 *
 * The including file has included its scheme's api.h, and defines core_variant, the CORE_ sizes and needs,
 * and core_keypair, core_sign and core_verify, which return whether all went well. */
#ifndef PQOV_FRONT_H
#define PQOV_FRONT_H

#include "cpu.h"
#include "randombytes.h"
#include "secret_timing.h"
#include "shake256.h"

static inline int draw(uint8_t *out, size_t len) {
#ifdef SUPERCOP
    randombytes(out, len);
    return 1;
#else
    return randombytes(out, len) == 0;
#endif
}

static inline int is_valid_message(const unsigned char *m, nist_length mlen) {
    return (m != NULL || mlen == 0) && mlen <= SIZE_MAX - CRYPTO_BYTES;
}

static inline int can_run(void) {
    return cpu_has(CORE_NEEDS);
}

static inline int are_apart(const uint8_t *a, size_t a_len, const uint8_t *b, size_t b_len) {
    return (uintptr_t)b - (uintptr_t)a >= a_len && (uintptr_t)a - (uintptr_t)b >= b_len;
}

static inline int can_take_keys(core_variant variant, const uint8_t *pk, const uint8_t *sk) {
    return pk != NULL && sk != NULL && are_apart(pk, CORE_PK_BYTES(variant), sk, CORE_SK_BYTES(variant));
}

/* A message, once it has been hashed. A scheme that does not use SHAKE256 for that defines these itself. */
#ifndef CORE_HASHES_MESSAGES
typedef shake256 message_state;

/* The caller releases the state. */
static inline void hash_message(message_state *message, const uint8_t *m, size_t mlen) {
    shake256_init(message);
    shake256_absorb(message, m, mlen);
}

#define release_message shake256_release
#define are_same_messages shake256_finish_equal
#endif

static inline int is_signed(core_variant variant, const uint8_t *sig, const message_state *message,
                            const uint8_t *pk) {
    return sig != NULL && pk != NULL && can_run() && core_verify(variant, sig, message, pk);
}

static inline int front_keypair(core_variant variant, uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    SECRET_TIMING;
    const int done =
        can_take_keys(variant, pk, sk) && seed != NULL && can_run() && core_keypair(variant, pk, sk, seed);
    return done ? 0 : -1;
}

static inline int front_sign(core_variant variant, uint8_t *sig, const uint8_t *m, nist_length mlen,
                             const uint8_t *sk) {
    SECRET_TIMING;
    uint8_t salt[MAX_OF(CORE_SALT_BYTES, 1)];
    if (sig == NULL || sk == NULL || !is_valid_message(m, mlen) || !can_run() ||
        (CORE_SALT_BYTES > 0 && !draw(salt, sizeof salt))) {
        return -1;
    }
    message_state message;
    hash_message(&message, m, (size_t)mlen);
    const int done = core_sign(variant, sig, &message, salt, sk);
    release_message(&message);
    return done ? 0 : -1;
}

static inline int front_verify(core_variant variant, const uint8_t *sig, const uint8_t *m, nist_length mlen,
                               const uint8_t *pk) {
    if (!is_valid_message(m, mlen)) {
        return -1;
    }
    message_state message;
    hash_message(&message, m, (size_t)mlen);
    const int status = is_signed(variant, sig, &message, pk) ? 0 : -1;
    release_message(&message);
    return status;
}

#endif
