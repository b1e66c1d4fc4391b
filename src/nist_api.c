/* The NIST API over one instance. Compiled for the baseline instruction set, so that it can refuse a CPU. */
#include "nist_api.h"

#include "front.h"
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

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    uint8_t sk_seed[UOV_SK_SEED_BYTES];
    const int drawn = can_take_keys(UOV_VARIANT, pk, sk) && can_run() && draw(sk_seed, sizeof sk_seed);
    const int status = drawn ? front_keypair(UOV_VARIANT, pk, sk, sk_seed) : -1;
    wipe(sk_seed, sizeof sk_seed);
    return status;
}

int crypto_sign_signature(unsigned char *sig, nist_length *siglen, const unsigned char *m, nist_length mlen,
                          const unsigned char *sk) {
    if (siglen == NULL) {
        return -1;
    }
    const int status = front_sign(UOV_VARIANT, sig, m, mlen, sk);
    *siglen = status == 0 ? CRYPTO_BYTES : 0;
    return status;
}

int crypto_sign_verify(const unsigned char *sig, nist_length siglen, const unsigned char *m, nist_length mlen,
                       const unsigned char *pk) {
    return siglen == CRYPTO_BYTES ? front_verify(UOV_VARIANT, sig, m, mlen, pk) : -1;
}

int crypto_sign(unsigned char *sm, nist_length *smlen, const unsigned char *m, nist_length mlen,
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

int crypto_sign_open(unsigned char *m, nist_length *mlen, const unsigned char *sm, nist_length smlen,
                     const unsigned char *pk) {
    if (mlen == NULL) {
        return -1;
    }
    *mlen = 0;
    if (sm == NULL || smlen < CRYPTO_BYTES || !is_valid_message(m, smlen - CRYPTO_BYTES)) {
        return -1;
    }
    size_t len = (size_t)(smlen - CRYPTO_BYTES);
    shake256 message;
    hash_message(&message, sm, len);
    const int valid = is_signed(UOV_VARIANT, sm + len, &message, pk) &&
                      (len == 0 || m == sm || deliver(m, sm, len, &message));
    shake256_release(&message);
    *mlen = valid ? len : 0;
    return valid ? 0 : -1;
}

/* The plain names, for a program that declares them by itself and links one instance. */
#ifdef UOV_PREFIXED_API
#undef crypto_sign_keypair
#undef crypto_sign
#undef crypto_sign_open
#undef crypto_sign_signature
#undef crypto_sign_verify

WEAK int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    return PQOV_NAMESPACE(keypair)(pk, sk);
}

WEAK int crypto_sign(unsigned char *sm, nist_length *smlen, const unsigned char *m, nist_length mlen,
                     const unsigned char *sk) {
    return PQOV_NAMESPACE(sign)(sm, smlen, m, mlen, sk);
}

WEAK int crypto_sign_open(unsigned char *m, nist_length *mlen, const unsigned char *sm, nist_length smlen,
                          const unsigned char *pk) {
    return PQOV_NAMESPACE(open)(m, mlen, sm, smlen, pk);
}

WEAK int crypto_sign_signature(unsigned char *sig, nist_length *siglen, const unsigned char *m,
                               nist_length mlen, const unsigned char *sk) {
    return PQOV_NAMESPACE(signature)(sig, siglen, m, mlen, sk);
}

WEAK int crypto_sign_verify(const unsigned char *sig, nist_length siglen, const unsigned char *m,
                            nist_length mlen, const unsigned char *pk) {
    return PQOV_NAMESPACE(verify)(sig, siglen, m, mlen, pk);
}

WEAK const char *UOV_SYMBOL(nist_backend)(void) {
    return nist_backend();
}

WEAK const char *UOV_SYMBOL(nist_missing_cpu_feature)(void) {
    return nist_missing_cpu_feature();
}
#endif
