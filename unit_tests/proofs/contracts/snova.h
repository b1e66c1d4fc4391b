/* SNOVA's core, as the NIST API and libpqov call it. A key's bytes may be anything. */
#ifndef PROOFS_SNOVA_H
#define PROOFS_SNOVA_H

#include "pqov_backend_name.h"
#include "shake.h"
#include "snova/sign.h"
#include "snova/verify.h"

extern const snova_kernels SNOVA_KERNELS_OF(PQOV_BACKEND_ID);
#define PORTABLE (&SNOVA_KERNELS_OF(PQOV_BACKEND_ID))
#define IS_CALL(kernels, variant)                                                                            \
    ((kernels) == PORTABLE && ((variant) == SNOVA_SHAKE || (variant) == SNOVA_AES))
#define IS_SOURCE(source, bytes)                                                                             \
    (((source) == FROM_SEED && INPUT(bytes, SNOVA_SEED_BYTES)) ||                                            \
     ((source) == FROM_SECRET_KEY && INPUT(bytes, SNOVA_SK_BYTES)))
#define IS_RESULT(result) (SNOVA_OK <= (result) <= SNOVA_NO_MEMORY)

/*@ requires IS_CALL(kernels, variant) && HASHING(message);
    requires INPUT(signature, SNOVA_SIGNATURE_BYTES) && INPUT(pk, SNOVA_PK_BYTES);
    assigns \result \from \nothing;
    ensures IS_RESULT(\result); */
static snova_result snova_verify(const snova_kernels *kernels, snova_variant variant,
                                 const uint8_t *signature, const shake256 *message, const uint8_t *pk);

/*@ requires IS_CALL(kernels, variant) && HASHING(message) && OUTPUT(signature, SNOVA_SIGNATURE_BYTES);
    requires INPUT(salt, SNOVA_SALT_BYTES) && INPUT(sk, SNOVA_SK_BYTES);
    assigns *SPAN(signature, SNOVA_SIGNATURE_BYTES), \result \from \nothing;
    ensures IS_RESULT(\result);
    ensures WHEN(\result == SNOVA_OK, WRITTEN(signature, SNOVA_SIGNATURE_BYTES)); */
static snova_result snova_sign(const snova_kernels *kernels, snova_variant variant, uint8_t *signature,
                               const shake256 *message, const uint8_t *salt, const uint8_t *sk);

/*@ requires IS_CALL(kernels, variant) && IS_SOURCE(source, bytes);
    requires (pk == \null || OUTPUT(pk, SNOVA_PK_BYTES)) && (sk == \null || OUTPUT(sk, SNOVA_SK_BYTES));
    assigns *SPAN(pk, SNOVA_PK_BYTES), *SPAN(sk, SNOVA_SK_BYTES), \result \from \nothing;
    ensures IS_RESULT(\result);
    ensures WHEN(\result == SNOVA_OK, pk == \null || WRITTEN(pk, SNOVA_PK_BYTES));
    ensures WHEN(\result == SNOVA_OK, sk == \null || WRITTEN(sk, SNOVA_SK_BYTES)); */
static inline snova_result snova_keypair(const snova_kernels *kernels, snova_variant variant, uint8_t *pk,
                                         uint8_t *sk, const uint8_t *bytes, key_source source);

#endif
