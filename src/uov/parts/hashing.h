/* Everything that UOV takes from SHAKE256. A message comes as a state that has absorbed it and nothing else,
 * and is left as it is. */
#ifndef UOV_HASHING_H
#define UOV_HASHING_H

#include "ct.h"
#include "shake256.h"
#include "uov/params.h"

/* What a secret seed stands for, as SHAKE256 gives it. */
typedef struct {
    uint8_t pk_seed[UOV_PK_SEED_BYTES];
    uint8_t O[UOV_O_BYTES];
} uov_expanded_seed;

_Static_assert(sizeof(uov_expanded_seed) == UOV_PK_SEED_BYTES + UOV_O_BYTES, "filled as one string");

/* Key generation, step 1. */
MUST_CHECK static inline uov_result uov_expand_seed(uov_expanded_seed *out, const uint8_t *sk_seed) {
    shake256 hash;
    shake256_init(&hash);
    shake256_absorb(&hash, sk_seed, UOV_SK_SEED_BYTES);
    int failed = shake256_finish(&hash, (uint8_t *)out, sizeof *out);
    /* Public: pk_seed is the start of the compact public key. */
    ct_declassify(out->pk_seed, sizeof out->pk_seed);
    return failed ? UOV_NO_MEMORY : UOV_OK;
}

/* Step 1 of signing and of verification: t, the value that the public map must take: SHAKE256(M || salt). */
MUST_CHECK static inline uov_result uov_target(uint8_t t[UOV_ENTRY_BYTES], const shake256 *message,
                                               const uint8_t *salt) {
    shake256 hash;
    shake256_copy(&hash, message);
    shake256_absorb(&hash, salt, UOV_SALT_BYTES);
    return shake256_finish(&hash, t, UOV_ENTRY_BYTES) == 0 ? UOV_OK : UOV_NO_MEMORY;
}

/* Signing, step 2: SHAKE256(M || salt || sk_seed || ctr). */
MUST_CHECK static inline uov_result uov_draw_vinegar(uint8_t *vinegar, const shake256 *message,
                                                     const uint8_t *salt, const uint8_t *sk_seed,
                                                     uint8_t ctr) {
    shake256 hash;
    shake256_copy(&hash, message);
    shake256_absorb(&hash, salt, UOV_SALT_BYTES);
    shake256_absorb(&hash, sk_seed, UOV_SK_SEED_BYTES);
    shake256_absorb(&hash, &ctr, 1);
    return shake256_finish(&hash, vinegar, UOV_VINEGAR_BYTES) == 0 ? UOV_OK : UOV_NO_MEMORY;
}

#endif
