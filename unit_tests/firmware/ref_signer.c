/* ref_signer keypair|sign: the portable backend's result for chosen randomness, to compare firmware with.
 *
 * Standard input has 48 bytes for randombytes, and to sign then a secret key and a message. The output is
 * both keys, or the signature. */
#include "api.h"
#include "check.h"
#include "randombytes.h"

#include <string.h>

static uint8_t chosen[48], pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];

int randombytes(unsigned char *out, nist_length len) {
    memcpy(out, chosen, (size_t)len);
    return 0;
}

int main(int argc, char **argv) {
    uint8_t message[4096];
    uint8_t signature[CRYPTO_BYTES];
    nist_length len = 0;
    CHECK(argc == 2 && fread(chosen, sizeof chosen, 1, stdin) == 1);
    if (strcmp(argv[1], "keypair") == 0) {
        CHECK(crypto_sign_keypair(pk, sk) == 0);
        CHECK(fwrite(pk, sizeof pk, 1, stdout) == 1 && fwrite(sk, sizeof sk, 1, stdout) == 1);
        return EXIT_SUCCESS;
    }
    CHECK(fread(sk, sizeof sk, 1, stdin) == 1);
    const size_t message_len = fread(message, 1, sizeof message, stdin);
    CHECK(crypto_sign_signature(signature, &len, message, message_len, sk) == 0);
    CHECK(fwrite(signature, sizeof signature, 1, stdout) == 1);
    return EXIT_SUCCESS;
}
