/* The constants of Keccak-f[1600] (FIPS 202). */
#ifndef PQOV_KECCAK_CONSTANTS_H
#define PQOV_KECCAK_CONSTANTS_H

#include "keccak.h"

#define KECCAK_ROUNDS 24

/* clang-format off */
#define EACH_ROUND_CONSTANT(each) \
    each(0x0000000000000001) each(0x0000000000008082) each(0x800000000000808a) each(0x8000000080008000) \
    each(0x000000000000808b) each(0x0000000080000001) each(0x8000000080008081) each(0x8000000000008009) \
    each(0x000000000000008a) each(0x0000000000000088) each(0x0000000080008009) each(0x000000008000000a) \
    each(0x000000008000808b) each(0x800000000000008b) each(0x8000000000008089) each(0x8000000000008003) \
    each(0x8000000000008002) each(0x8000000000000080) each(0x000000000000800a) each(0x800000008000000a) \
    each(0x8000000080008081) each(0x8000000000008080) each(0x0000000080000001) each(0x8000000080008008)
/* clang-format on */

/* A table, so that no optimisation level leaves a division in code that handles secrets. */
static const uint8_t mod5[17] = {0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1};

#endif
