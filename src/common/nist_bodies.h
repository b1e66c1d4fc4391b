/* The NIST API over front.h, for one file to include. It defines NIST_VARIANT and NIST_SIGNATURE_FIRST. */
#include "wipe.h"

#include <string.h>

/* The two parts of a signed message. */
#define MESSAGE_AT (NIST_SIGNATURE_FIRST ? CRYPTO_BYTES : 0)
#define SIGNATURE_AT(message_len) (NIST_SIGNATURE_FIRST ? 0 : (message_len))

#ifndef PQOV_FIRMWARE
const char *nist_backend(void) {
    return PQOV_BACKEND_NAME;
}

const char *nist_missing_cpu_feature(void) {
    return cpu_missing(CORE_NEEDS);
}
#endif

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
    uint8_t seed[CORE_SEED_BYTES];
    const int drawn = can_take_keys(NIST_VARIANT, pk, sk) && can_run() && draw(seed, sizeof seed);
    const int status = drawn ? front_keypair(NIST_VARIANT, pk, sk, seed) : -1;
    wipe(seed, sizeof seed);
    return status;
}

/* Returns whether what arrived in m is the message that was verified, since sm may have changed since. */
static int deliver(unsigned char *m, const unsigned char *sm, size_t len, message_state *verified) {
    message_state delivered;
    memmove(m, sm, len);
    hash_message(&delivered, m, len);
    const int same = are_same_messages(verified, &delivered);
    if (!same) {
        memset(m, 0, len);
    }
    return same;
}

/* hardened_bodies.h has its own. */
#ifndef PQOV_HARDENED
int crypto_sign_signature(unsigned char *sig, nist_length *siglen, const unsigned char *m, nist_length mlen,
                          const unsigned char *sk) {
    if (siglen == NULL) {
        return -1;
    }
    const int status = front_sign(NIST_VARIANT, sig, m, mlen, sk);
    *siglen = status == 0 ? CRYPTO_BYTES : 0;
    return status;
}

int crypto_sign_verify(const unsigned char *sig, nist_length siglen, const unsigned char *m, nist_length mlen,
                       const unsigned char *pk) {
    return siglen == CRYPTO_BYTES ? front_verify(NIST_VARIANT, sig, m, mlen, pk) : -1;
}

int crypto_sign(unsigned char *sm, nist_length *smlen, const unsigned char *m, nist_length mlen,
                const unsigned char *sk) {
    uint8_t signature[CRYPTO_BYTES];
    if (crypto_sign_signature(sm == NULL ? NULL : signature, smlen, m, mlen, sk) != 0 || sm == NULL) {
        return -1;
    }
    if (mlen > 0) {
        memmove(sm + MESSAGE_AT, m, (size_t)mlen);
    }
    memcpy(sm + SIGNATURE_AT(mlen), signature, CRYPTO_BYTES);
    *smlen += mlen;
    return 0;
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
    message_state message;
    const unsigned char *text = sm + MESSAGE_AT;
    hash_message(&message, text, len);
    const int valid = is_signed(NIST_VARIANT, sm + SIGNATURE_AT(len), &message, pk) &&
                      (len == 0 || (const unsigned char *)m == text || deliver(m, text, len, &message));
    release_message(&message);
    *mlen = valid ? len : 0;
    return valid ? 0 : -1;
}
#endif

/* The plain names, for a program that declares them by itself and links one instance. */
#ifdef PQOV_PREFIXED_API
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

WEAK const char *PQOV_SYMBOL(nist_backend)(void) {
    return nist_backend();
}

WEAK const char *PQOV_SYMBOL(nist_missing_cpu_feature)(void) {
    return nist_missing_cpu_feature();
}
#endif
