/* What the NIST API and ov.h both do before they call the core: check, draw randomness and hash the message.
 * Those named front_ return 0 or -1. */
#ifndef UOV_FRONT_H
#define UOV_FRONT_H

#include "api.h"
#include "cpu.h"
#include "randombytes.h"
#include "secret_timing.h"
#include "uov.h"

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
    return cpu_has(UOV_BACKEND_NEEDS);
}

static inline int are_apart(const void *a, size_t a_len, const void *b, size_t b_len) {
    return (uintptr_t)b - (uintptr_t)a >= a_len && (uintptr_t)a - (uintptr_t)b >= b_len;
}

static inline int can_take_keys(uov_variant variant, const uint8_t *pk, const uint8_t *sk) {
    return pk != NULL && sk != NULL && are_apart(pk, UOV_PK_BYTES(variant), sk, UOV_SK_BYTES(variant));
}

/* The caller releases the state. */
static inline void hash_message(shake256 *message, const uint8_t *m, size_t mlen) {
    shake256_init(message);
    shake256_absorb(message, m, mlen);
}

static inline int is_signed(uov_variant variant, const uint8_t *sig, const shake256 *message,
                            const uint8_t *pk) {
    return sig != NULL && pk != NULL && can_run() && uov_verify(variant, sig, message, pk) == UOV_OK;
}

static inline int front_keypair(uov_variant variant, uint8_t *pk, uint8_t *sk, const uint8_t *sk_seed) {
    SECRET_TIMING;
    const int done = can_take_keys(variant, pk, sk) && sk_seed != NULL && can_run() &&
                     uov_keypair(variant, pk, sk, sk_seed) == UOV_OK;
    return done ? 0 : -1;
}

static inline int front_sign(uov_variant variant, uint8_t *sig, const uint8_t *m, nist_length mlen,
                             const uint8_t *sk) {
    SECRET_TIMING;
    uint8_t salt[UOV_SALT_BYTES];
    if (sig == NULL || sk == NULL || !is_valid_message(m, mlen) || !can_run() || !draw(salt, sizeof salt)) {
        return -1;
    }
    shake256 message;
    hash_message(&message, m, (size_t)mlen);
    const uov_result result = uov_sign(variant, sig, &message, salt, sk);
    shake256_release(&message);
    return result == UOV_OK ? 0 : -1;
}

static inline int front_verify(uov_variant variant, const uint8_t *sig, const uint8_t *m, nist_length mlen,
                               const uint8_t *pk) {
    if (!is_valid_message(m, mlen)) {
        return -1;
    }
    shake256 message;
    hash_message(&message, m, (size_t)mlen);
    const int valid = is_signed(variant, sig, &message, pk);
    shake256_release(&message);
    return valid ? 0 : -1;
}

#endif
