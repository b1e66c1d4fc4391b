/* The scheme for one parameter set and one backend. Buffers have the sizes that the variant gives them.
 *
 * A message comes as a SHAKE256 state that has absorbed it and nothing else, and is left as it is. */
#ifndef UOV_UOV_H
#define UOV_UOV_H

#include "shake256.h"
#include "uov/kernels.h"

#define uov_expand_seed UOV_INSTANCE(expand_seed)
#define uov_keypair UOV_INSTANCE(keypair)
#define uov_expand_public UOV_INSTANCE(expand_public)
#define uov_sign UOV_INSTANCE(sign)
#define uov_verify UOV_INSTANCE(verify)

/* What a secret seed stands for, as SHAKE256 gives it. */
typedef struct {
    uint8_t pk_seed[UOV_PK_SEED_BYTES];
    uint8_t O[UOV_O_BYTES];
} uov_expanded_seed;

UOV_LINKAGE MUST_CHECK uov_result uov_expand_seed(uov_expanded_seed *out, const uint8_t *sk_seed);

/* pk may be NULL if the secret key is an expanded one. sk_seed may lie in either output.
 * After a failure the outputs are untouched or zero. */
UOV_LINKAGE MUST_CHECK uov_result uov_keypair(uov_variant variant, uint8_t *pk, uint8_t *sk,
                                              const uint8_t *sk_seed);

UOV_LINKAGE MUST_CHECK uov_result uov_expand_public(uint8_t *pk, const uint8_t *compact_pk);

/* Writes the signature last, and only on success. */
UOV_LINKAGE MUST_CHECK uov_result uov_sign(uov_variant variant, uint8_t *signature, const shake256 *message,
                                           const uint8_t *salt, const uint8_t *sk);

UOV_LINKAGE MUST_CHECK uov_result uov_verify(uov_variant variant, const uint8_t *signature,
                                             const shake256 *message, const uint8_t *pk);

/* Step 1 of signing and of verification: t, the value that the public map must take: SHAKE256(M || salt). */
MUST_CHECK static inline uov_result uov_target(uint8_t t[UOV_ENTRY_BYTES], const shake256 *message,
                                               const uint8_t *salt) {
    shake256 hash;
    shake256_copy(&hash, message);
    shake256_absorb(&hash, salt, UOV_SALT_BYTES);
    return shake256_finish(&hash, t, UOV_ENTRY_BYTES) == 0 ? UOV_OK : UOV_NO_MEMORY;
}

#endif
