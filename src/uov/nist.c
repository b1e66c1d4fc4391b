/* The NIST API over one instance. Compiled for the baseline instruction set, so that it can refuse a CPU. */
#include "parts/nist_api.h"

#include "parts/uov_front.h"

_Static_assert(CRYPTO_SECRETKEYBYTES == UOV_SK_BYTES(UOV_VARIANT) &&
                   CRYPTO_PUBLICKEYBYTES == UOV_PK_BYTES(UOV_VARIANT) && CRYPTO_BYTES == UOV_SIGNATURE_BYTES,
               "api.h describes another instance");

#define NIST_VARIANT UOV_VARIANT
#define NIST_SIGNATURE_FIRST 0
#include "common/nist_bodies.h"
