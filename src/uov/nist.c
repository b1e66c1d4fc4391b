/* The NIST API over one instance of UOV. Compiled for the baseline instruction set, so that it can refuse a
 * CPU. */
#include "selection.h"

#include "api.h"
#include "common/nist_functions.h"
#include "keygen.h"
#include "sign.h"
#include "verify.h"

_Static_assert(CRYPTO_SECRETKEYBYTES == UOV_SK_BYTES(UOV_VARIANT) &&
                   CRYPTO_PUBLICKEYBYTES == UOV_PK_BYTES(UOV_VARIANT) && CRYPTO_BYTES == UOV_SIGNATURE_BYTES,
               "api.h describes another instance");

typedef uov_variant core_variant;

#define CORE_NEEDS ISA_NEEDS
#define CORE_PK_BYTES UOV_PK_BYTES
#define CORE_SK_BYTES UOV_SK_BYTES
#define CORE_SEED_BYTES UOV_SK_SEED_BYTES
#define CORE_SALT_BYTES UOV_SALT_BYTES

#define core_keypair(...) (uov_keypair(__VA_ARGS__) == UOV_OK)
#define core_sign(...) (uov_sign(__VA_ARGS__) == UOV_OK)
#define core_verify(...) (uov_verify(__VA_ARGS__) == UOV_OK)

#include "common/front.h"

#define NIST_VARIANT UOV_VARIANT
#define NIST_SIGNATURE_FIRST 0
#include "common/nist_bodies.h"
