/* Everything that SNOVA takes from SHAKE256. Each returns whether it could, which only OpenSSL may fail to.
 */
#ifndef SNOVA_HASHING_H
#define SNOVA_HASHING_H

#include "matrices.h"
#include "shake256.h"

MUST_CHECK static int hash_of(uint8_t *out, size_t out_len, const uint8_t *in, size_t in_len) {
    shake256 hash;
    shake256_init(&hash);
    shake256_absorb(&hash, in, in_len);
    return shake256_finish(&hash, out, out_len) == 0;
}

MUST_CHECK static int binding_of(uint8_t binding[SNOVA_BINDING_BYTES], const uint8_t *pk) {
    if (SNOVA_HASHES_KEY) {
        return hash_of(binding, SNOVA_BINDING_BYTES, pk, SNOVA_PK_BYTES);
    }
    memcpy(binding, pk, SNOVA_PK_SEED_BYTES);
    return 1;
}

/* Where a secret key has it. */
enum { SK_BINDING = SNOVA_HASHES_KEY ? SNOVA_SEED_BYTES : 0 };

/* A message with its salt. */
typedef struct {
    uint8_t digest[SNOVA_DIGEST_BYTES], salt[SNOVA_SALT_BYTES];
    SNOVA_BYTES(t, EQUATIONS);
} snova_target;

/* Signing and verification, steps 1 and 2, for the salt that is in the target. */
MUST_CHECK static int complete_target(snova_target *target, const shake256 *message, const uint8_t *binding) {
    uint8_t packed[EQUATIONS / 2];
    shake256 hash;
    shake256_copy(&hash, message);
    const int digested = shake256_finish(&hash, target->digest, SNOVA_DIGEST_BYTES) == 0;
    shake256_init(&hash);
    shake256_absorb(&hash, binding, SNOVA_BINDING_BYTES);
    shake256_absorb(&hash, target->digest, SNOVA_DIGEST_BYTES);
    shake256_absorb(&hash, target->salt, SNOVA_SALT_BYTES);
    const int hashed = shake256_finish(&hash, packed, sizeof packed) == 0;
    unpack(target->t, packed, sizeof packed);
    return digested && hashed;
}

#define VINEGAR_INPUT_BYTES (SNOVA_SK_SEED_BYTES + SNOVA_DIGEST_BYTES + SNOVA_SALT_BYTES + 1)

/* Signing, step 3.1. */
MUST_CHECK static inline int draw_vinegar(uint8_t V[SNOVA_V_BYTES], const uint8_t *sk,
                                          const snova_target *target, uint8_t ctr) {
    shake256 hash;
    shake256_init(&hash);
    shake256_absorb(&hash, sk + SNOVA_PK_SEED_BYTES, SNOVA_SK_SEED_BYTES);
    shake256_absorb(&hash, target->digest, SNOVA_DIGEST_BYTES);
    shake256_absorb(&hash, target->salt, SNOVA_SALT_BYTES);
    shake256_absorb(&hash, &ctr, 1);
    return shake256_finish(&hash, V, SNOVA_V_BYTES) == 0;
}

#endif
