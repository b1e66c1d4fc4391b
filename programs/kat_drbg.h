/* The repeatable generator behind randombytes in the KAT files. Not for real keys: it is not constant time.
 */
#ifndef PQOV_KAT_DRBG_H
#define PQOV_KAT_DRBG_H

#include <stdint.h>

#define KAT_SEED_BYTES 48

/* Starts afresh from this seed. randombytes fails until the first call. */
void kat_drbg_seed(const uint8_t seed[KAT_SEED_BYTES]);

#endif
