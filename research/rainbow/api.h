/* Rainbow is broken. This is the NIST API of one instance, for measurements only. */
#ifndef RAINBOW_API_H
#define RAINBOW_API_H

#include "params.h"

#define CRYPTO_ALGNAME RAINBOW_SET(RAINBOW_TITLE_OF)
#define CRYPTO_SECRETKEYBYTES sizeof(rainbow_secret_key)
#define CRYPTO_PUBLICKEYBYTES (TRIANGLE(N) * BYTES(M))
#define CRYPTO_BYTES (BYTES(N) + SALT_BYTES)

#define NIST_WARNING "Rainbow is broken (ePrint 2022/214). Never sign with it."
#define NIST_IS_DETERMINISTIC

#include "common/nist_functions.h"

#endif
