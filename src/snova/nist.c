/* The NIST API over one instance of SNOVA. Compiled for the baseline instruction set, so that it can refuse a
 * CPU. */
#include "selection.h"

#include "api.h"
#include "common/nist_functions.h"
#include "pqov_backend_name.h"
#include "sign.h"
#include "verify.h"

extern const snova_kernels SNOVA_KERNELS_OF(PQOV_BACKEND_ID);
#define KERNELS (&SNOVA_KERNELS_OF(PQOV_BACKEND_ID))

typedef snova_variant core_variant;

#define CORE_NEEDS (KERNELS->needs)
#define CORE_PK_BYTES(variant) ((void)(variant), CRYPTO_PUBLICKEYBYTES)
#define CORE_SK_BYTES(variant) CRYPTO_SECRETKEYBYTES
#define CORE_SEED_BYTES SNOVA_SEED_BYTES
#define CORE_SALT_BYTES SNOVA_SALT_BYTES

#ifdef SNOVA_ESK
#include "parts/esk.h"
#define core_keypair(...) (snova_expanded_keypair(KERNELS, __VA_ARGS__) == SNOVA_OK)
#else
#define core_keypair(...) (snova_keypair(KERNELS, __VA_ARGS__, FROM_SEED) == SNOVA_OK)
#endif
#define core_sign(variant, sig, message, salt, sk)                                                           \
    (snova_sign(KERNELS, variant, sig, message, salt, (sk) + SNOVA_BODY_BYTES) == SNOVA_OK)
#define core_verify(...) (snova_verify(KERNELS, __VA_ARGS__) == SNOVA_OK)

#include "common/front.h"

#define NIST_VARIANT SNOVA_VARIANT
#define NIST_SIGNATURE_FIRST 1
#include "common/nist_bodies.h"
