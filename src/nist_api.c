/* The NIST API over one instance. Compiled for the baseline instruction set, so that it can refuse a CPU. */
#include "nist_api.h"
#include "api.h"
#include "cpu.h"
#include "randombytes.h"
#include "uov.h"
#include "wipe.h"

#include <string.h>

_Static_assert(CRYPTO_SECRETKEYBYTES == UOV_SK_BYTES(UOV_VARIANT) &&
                   CRYPTO_PUBLICKEYBYTES == UOV_PK_BYTES(UOV_VARIANT) && CRYPTO_BYTES == UOV_SIGNATURE_BYTES,
               "api.h describes another instance");

const char *nist_backend(void) {
    return UOV_STRING(UOV_BACKEND);
}

const char *nist_missing_cpu_feature(void) {
    return cpu_missing(UOV_BACKEND_NEEDS);
}

static int draw(uint8_t *out, size_t len) {
#ifdef SUPERCOP
    randombytes(out, len);
    return 1;
#else
    return randombytes(out, len) == 0;
#endif
}

static int is_message(const unsigned char *m, unsigned long long mlen) {
    return (m != NULL || mlen == 0) && mlen <= SIZE_MAX - CRYPTO_BYTES;
}

static int are_apart(const unsigned char *pk, const unsigned char *sk) {
    return (uintptr_t)sk - (uintptr_t)pk >= CRYPTO_PUBLICKEYBYTES &&
           (uintptr_t)pk - (uintptr_t)sk >= CRYPTO_SECRETKEYBYTES;
}

static void hash_message(shake256 *message, const unsigned char *m, size_t mlen) {
    shake256_init(message);
    shake256_absorb(message, m, mlen);
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    uint8_t sk_seed[UOV_SK_SEED_BYTES];
    int done = pk != NULL && sk != NULL && are_apart(pk, sk) && cpu_has(UOV_BACKEND_NEEDS) &&
               draw(sk_seed, sizeof sk_seed) && uov_keypair(UOV_VARIANT, pk, sk, sk_seed) == UOV_OK;
    wipe(sk_seed, sizeof sk_seed);
    return done ? 0 : -1;
}

int crypto_sign_signature(unsigned char *sig, unsigned long long *siglen, const unsigned char *m,
                          unsigned long long mlen, const unsigned char *sk) {
    uint8_t salt[UOV_SALT_BYTES];
    if (siglen == NULL) {
        return -1;
    }
    *siglen = 0;
    if (sig == NULL || sk == NULL || !is_message(m, mlen) || !cpu_has(UOV_BACKEND_NEEDS) ||
        !draw(salt, sizeof salt)) {
        return -1;
    }
    shake256 message;
    hash_message(&message, m, (size_t)mlen);
    uov_result result = uov_sign(UOV_VARIANT, sig, &message, salt, sk);
    shake256_release(&message);
    if (result != UOV_OK) {
        return -1;
    }
    *siglen = CRYPTO_BYTES;
    return 0;
}

/* Leaves the message in a state that the caller releases. */
static int is_signed(shake256 *message, const unsigned char *sig, const unsigned char *m, size_t mlen,
                     const unsigned char *pk) {
    hash_message(message, m, mlen);
    return pk != NULL && cpu_has(UOV_BACKEND_NEEDS) && uov_verify(UOV_VARIANT, sig, message, pk) == UOV_OK;
}

int crypto_sign_verify(const unsigned char *sig, unsigned long long siglen, const unsigned char *m,
                       unsigned long long mlen, const unsigned char *pk) {
    if (sig == NULL || siglen != CRYPTO_BYTES || !is_message(m, mlen)) {
        return -1;
    }
    shake256 message;
    const int valid = is_signed(&message, sig, m, (size_t)mlen, pk);
    shake256_release(&message);
    return valid ? 0 : -1;
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m, unsigned long long mlen,
                const unsigned char *sk) {
    uint8_t signature[CRYPTO_BYTES];
    if (crypto_sign_signature(sm == NULL ? NULL : signature, smlen, m, mlen, sk) != 0 || sm == NULL) {
        return -1;
    }
    if (mlen > 0) {
        memmove(sm, m, (size_t)mlen);
    }
    memcpy(sm + mlen, signature, CRYPTO_BYTES);
    *smlen += mlen;
    return 0;
}

/* Returns whether what arrived in m is the message that was verified, since sm may have changed since. */
static int deliver(unsigned char *m, const unsigned char *sm, size_t len, shake256 *verified) {
    shake256 delivered;
    memmove(m, sm, len);
    hash_message(&delivered, m, len);
    const int same = shake256_finish_equal(verified, &delivered);
    if (!same) {
        memset(m, 0, len);
    }
    return same;
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
    if (mlen == NULL) {
        return -1;
    }
    *mlen = 0;
    if (sm == NULL || smlen < CRYPTO_BYTES || !is_message(m, smlen - CRYPTO_BYTES)) {
        return -1;
    }
    size_t len = (size_t)(smlen - CRYPTO_BYTES);
    shake256 message;
    const int valid =
        is_signed(&message, sm + len, sm, len, pk) && (len == 0 || m == sm || deliver(m, sm, len, &message));
    shake256_release(&message);
    *mlen = valid ? len : 0;
    return valid ? 0 : -1;
}
