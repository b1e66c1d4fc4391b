/* The name and sizes of the chosen instance, as the NIST API defines them. */
#ifndef UOV_API_H
#define UOV_API_H

#include "params.h"
#include "selection.h"

/* Integer constants that the preprocessor can compare too, which those of params.h are not. */
#define CRYPTO_SECRETKEYBYTES (UOV_EXPANDED_SK ? UOV_EXPANDED_SK_BYTES : UOV_SK_SEED_BYTES)
#define CRYPTO_PUBLICKEYBYTES (UOV_EXPANDED_PK ? UOV_EXPANDED_PK_BYTES : UOV_COMPACT_PK_BYTES)
#define CRYPTO_BYTES (UOV_N / UOV_PER_BYTE + UOV_SALT_BYTES)
#define CRYPTO_ALGNAME OV_PARAMNAME "-" UOV_VARIANT_NAME

/* The UOV team's names for the same. */
#define OV_PARAMNAME "OV(" PQOV_STRING(UOV_Q) "," PQOV_STRING(UOV_N) "," PQOV_STRING(UOV_M) ")"
#define OV_ALGNAME CRYPTO_ALGNAME
#define OV_SECRETKEYBYTES CRYPTO_SECRETKEYBYTES
#define OV_PUBLICKEYBYTES CRYPTO_PUBLICKEYBYTES
#define OV_SIGNATUREBYTES CRYPTO_BYTES
#define _GFSIZE UOV_Q
#define _PUB_N UOV_N
#define _PUB_M UOV_M
#define _V UOV_V
#define _O UOV_M
#define _PUB_N_BYTE (UOV_N / UOV_PER_BYTE)
#define _PUB_M_BYTE (UOV_M / UOV_PER_BYTE)
#define _V_BYTE (UOV_V / UOV_PER_BYTE)
#define _O_BYTE (UOV_M / UOV_PER_BYTE)
#define LEN_SKSEED 32
#define LEN_PKSEED 16
#define _SALT_BYTE 16

#include "common/nist_functions.h"

#endif
