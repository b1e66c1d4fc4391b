/* The name and sizes of the chosen instance of SNOVA, as the NIST API defines them. */
#ifndef SNOVA_API_H
#define SNOVA_API_H

#include "selection.h"

#define CRYPTO_ALGNAME SNOVA_NAME
#define CRYPTO_SECRETKEYBYTES (SNOVA_BODY_BYTES + SNOVA_SK_BYTES)
#define CRYPTO_PUBLICKEYBYTES SNOVA_PK_BYTES
#define CRYPTO_BYTES SNOVA_SIGNATURE_BYTES

#include "common/nist_functions.h"

#endif
