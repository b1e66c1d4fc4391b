/* The data-independent timing bit in each function of the NIST API and of ov.h, as in timing_bit.c. */
#include "ov.h"
#include "timing_watch.h"

#include "api.h"

int randombytes(unsigned char *out, nist_length len) {
    static uint64_t state;
    check_fill(&state, out, (size_t)len);
    return 0;
}

#define WATCH(function, ...)                                                                                 \
    do {                                                                                                     \
        watch_begin();                                                                                       \
        CHECK(function(__VA_ARGS__) == 0);                                                                   \
        watch_end(#function);                                                                                \
    } while (0)

int main(void) {
    static uint8_t public_key[CRYPTO_PUBLICKEYBYTES];
    static uint8_t secret_key[CRYPTO_SECRETKEYBYTES];
    static uint8_t sig[CRYPTO_BYTES];
    static const uint8_t seed[LEN_SKSEED];
    static pk_t pk;
    static sk_t sk;
    static cpk_t cpk;
    static csk_t csk;
    nist_length len;

    for (callers_bit = 0; callers_bit < 2; callers_bit++) {
        WATCH(crypto_sign_keypair, public_key, secret_key);
        WATCH(crypto_sign, sig, &len, NULL, 0, secret_key);
        WATCH(crypto_sign_signature, sig, &len, NULL, 0, secret_key);
        WATCH(crypto_sign_verify, sig, len, NULL, 0, public_key);
        WATCH(generate_keypair, &pk, &sk, seed);
        WATCH(generate_keypair_pkc, &cpk, &sk, seed);
        WATCH(generate_keypair_pkc_skc, &cpk, &csk, seed);
        WATCH(expand_sk, &sk, seed);
        WATCH(ov_sign, sig, &sk, NULL, 0);
        WATCH(ov_expand_and_sign, sig, &csk, NULL, 0);
        WATCH(ov_verify, NULL, 0, sig, &pk);
    }
    return 0;
}
