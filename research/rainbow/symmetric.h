/* Rainbow's hash H and its generator, from OpenSSL. Each function returns whether OpenSSL succeeded. */
#ifndef RAINBOW_SYMMETRIC_H
#define RAINBOW_SYMMETRIC_H

#include "params.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <string.h>

enum { BLOCK_BYTES = 16, KEY_BYTES = 32, STATE_BYTES = KEY_BYTES + BLOCK_BYTES };

/* Fetching them for each call would take longer than a signature. */
static EVP_MD *sha2;
static EVP_CIPHER *aes256;

static void fetch_algorithms(void) {
    sha2 = EVP_MD_fetch(NULL, RAINBOW_SET(RAINBOW_HASH_OF), NULL);
    aes256 = EVP_CIPHER_fetch(NULL, "AES-256-ECB", NULL);
}

static inline int has_algorithms(void) {
    static CRYPTO_ONCE once = CRYPTO_ONCE_STATIC_INIT;
    return CRYPTO_THREAD_run_once(&once, fetch_algorithms) && sha2 != NULL && aes256 != NULL;
}

MUST_CHECK static inline int hash(uint8_t out[HASH_BYTES], const uint8_t *in, size_t len) {
    return has_algorithms() && EVP_Digest(in, len, out, NULL, sha2, NULL);
}

/* The target is the first m elements of H(X) || H(H(X)), where X is the digest and the salt. */
MUST_CHECK static inline int hash_target(uint8_t t[2 * HASH_BYTES], const uint8_t *digest,
                                         const uint8_t *salt) {
    uint8_t both[HASH_BYTES + SALT_BYTES];
    memcpy(both, digest, HASH_BYTES);
    memcpy(both + HASH_BYTES, salt, SALT_BYTES);
    return hash(t, both, sizeof both) && (BYTES(M) <= HASH_BYTES || hash(t + HASH_BYTES, t, HASH_BYTES));
}

/* The CTR_DRBG of NIST's KAT program. The counter is kept here, since OpenSSL's CTR mode branches on it. */
typedef struct {
    EVP_CIPHER_CTX *aes;
    uint64_t counter[2]; /* the high half first */
} generator;

MUST_CHECK static inline int generate_blocks(generator *g, uint8_t *out, size_t len) {
    for (size_t at = 0; at < len; at += BLOCK_BYTES) {
        g->counter[0] += ++g->counter[1] == 0;
        UNROLL
        for (size_t i = 0; i < BLOCK_BYTES; i++) {
            out[at + i] = (uint8_t)(g->counter[i / 8] >> (56 - i % 8 * 8));
        }
    }
    int written;
    return EVP_EncryptUpdate(g->aes, out, &written, out, (int)len);
}

MUST_CHECK static inline int set_state(generator *g, const uint8_t state[STATE_BYTES]) {
    for (size_t i = 0; i < BLOCK_BYTES; i++) {
        g->counter[i / 8] = g->counter[i / 8] << 8 | state[KEY_BYTES + i];
    }
    return EVP_EncryptInit_ex2(g->aes, NULL, state, NULL, NULL);
}

/* From the first 48 bytes of X || H(X). Whatever it returns, the caller frees g->aes. */
MUST_CHECK static inline int start_generator(generator *g, const uint8_t *X, size_t len) {
    uint8_t seed[2 * EVP_MAX_MD_SIZE];
    uint8_t state[STATE_BYTES] = {0};
    *g = (generator){EVP_CIPHER_CTX_new(), {0, 0}};
    memcpy(seed, X, len);
    const int started =
        has_algorithms() && g->aes != NULL && (len >= STATE_BYTES || hash(seed + len, X, len)) &&
        EVP_EncryptInit_ex2(g->aes, aes256, state, NULL, NULL) && generate_blocks(g, state, sizeof state);
    for (size_t i = 0; started && i < sizeof state; i++) {
        state[i] ^= seed[i];
    }
    return started && set_state(g, state);
}

/* A draw takes whole blocks and then replaces the state, so draws cannot be merged or split. */
MUST_CHECK static inline int draw_from(generator *g, uint8_t *out, size_t len) {
    uint8_t rest[BLOCK_BYTES + STATE_BYTES];
    const size_t whole = len - len % BLOCK_BYTES;
    const size_t partial = ROUND_UP(len, BLOCK_BYTES) - whole;
    if (!generate_blocks(g, out, whole) || !generate_blocks(g, rest, partial + STATE_BYTES)) {
        return 0;
    }
    memcpy(out + whole, rest, len - whole);
    return set_state(g, rest + partial);
}

#endif
