/* UOV's core, as the NIST API calls it. A secret key's and a public key's bytes may be anything. */
#ifndef PROOFS_UOV_H
#define PROOFS_UOV_H

#include "shake.h"

#include "uov/keygen.h"
#include "uov/sign.h"
#include "uov/verify.h"

#define IS_VARIANT(variant) ((variant) == UOV_CLASSIC || (variant) == UOV_PKC || (variant) == UOV_PKC_SKC)

/*@ requires IS_VARIANT(variant) && HASHING(message);
    requires INPUT(signature, UOV_SIGNATURE_BYTES) && INPUT(pk, UOV_PK_BYTES(variant));
    assigns \result \from \nothing;
    ensures UOV_OK <= \result <= UOV_NO_MEMORY; */
static uov_result uov_verify(uov_variant variant, const uint8_t *signature, const shake256 *message,
                      const uint8_t *pk);

/*@ requires IS_VARIANT(variant) && HASHING(message) && OUTPUT(signature, UOV_SIGNATURE_BYTES);
    requires INPUT(salt, UOV_SALT_BYTES) && INPUT(sk, UOV_SK_BYTES(variant));
    requires \separated(SPAN(signature, UOV_SIGNATURE_BYTES), SPAN(sk, UOV_SK_BYTES(variant)));
    assigns *SPAN(signature, UOV_SIGNATURE_BYTES), \result \from \nothing;
    ensures UOV_OK <= \result <= UOV_NO_MEMORY;
    ensures WHEN(\result == UOV_OK, WRITTEN(signature, UOV_SIGNATURE_BYTES)); */
static uov_result uov_sign(uov_variant variant, uint8_t *signature, const shake256 *message, const uint8_t *salt,
                    const uint8_t *sk);

/*@ requires IS_VARIANT(variant) && INPUT(sk_seed, UOV_SK_SEED_BYTES);
    requires (pk == \null && variant != UOV_PKC_SKC) || OUTPUT(pk, UOV_PK_BYTES(variant));
    requires OUTPUT(sk, UOV_SK_BYTES(variant));
    requires pk == \null || \separated(SPAN(pk, UOV_PK_BYTES(variant)), SPAN(sk, UOV_SK_BYTES(variant)));
    assigns *SPAN(pk, UOV_PK_BYTES(variant)), *SPAN(sk, UOV_SK_BYTES(variant)), \result \from \nothing;
    ensures UOV_OK <= \result <= UOV_NO_MEMORY;
    ensures WHEN(\result == UOV_OK, WRITTEN(sk, UOV_SK_BYTES(variant)));
    ensures WHEN(\result == UOV_OK, pk == \null || WRITTEN(pk, UOV_PK_BYTES(variant))); */
static uov_result uov_keypair(uov_variant variant, uint8_t *pk, uint8_t *sk, const uint8_t *sk_seed);

/*@ requires OUTPUT(pk, UOV_PK_BYTES(UOV_CLASSIC)) && INPUT(compact_pk, UOV_PK_BYTES(UOV_PKC));
    assigns *SPAN(pk, UOV_PK_BYTES(UOV_CLASSIC)), \result \from \nothing;
    ensures UOV_OK <= \result <= UOV_NO_MEMORY;
    ensures WRITTEN(pk, UOV_PK_BYTES(UOV_CLASSIC)); */
static uov_result uov_expand_public(uint8_t *pk, const uint8_t *compact_pk);

#endif
