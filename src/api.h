/* The name and sizes of the chosen instance, as the NIST API defines them. */
#ifndef UOV_API_H
#define UOV_API_H

#include "params.h"

/* Integer constants that the preprocessor can compare too, which those of params.h are not. */
#define UOV_API_ENTRY (UOV_M / UOV_PER_BYTE)
#define UOV_API_P3 (UOV_M * (UOV_M + 1) / 2 * UOV_API_ENTRY)
#define UOV_API_P (UOV_N * (UOV_N + 1) / 2 * UOV_API_ENTRY)

#define CRYPTO_SECRETKEYBYTES                                                                                \
    (UOV_SK_SEED_BYTES + UOV_EXPANDED_SK * (UOV_V * UOV_API_ENTRY + UOV_API_P - UOV_API_P3))
#define CRYPTO_PUBLICKEYBYTES (UOV_EXPANDED_PK ? UOV_API_P : UOV_PK_SEED_BYTES + UOV_API_P3)
#define CRYPTO_BYTES (UOV_N / UOV_PER_BYTE + UOV_SALT_BYTES)
#define CRYPTO_ALGNAME                                                                                       \
    "OV(" UOV_STRING(UOV_Q) "," UOV_STRING(UOV_N) "," UOV_STRING(UOV_M) ")-" UOV_VARIANT_NAME

#include "nist_api.h"

#endif
