/* The rounds of Keccak-f[1600] (FIPS 202). The including file defines keccak_lane: uint64_t, or with
 * KECCAK_VECTORS a vector of them, one for each state, and then rotate_left too. */
#ifndef PQOV_KECCAK_ROUNDS_H
#define PQOV_KECCAK_ROUNDS_H

#include "compiler.h"
#include "keccak.h"

#include <stddef.h>

#define KECCAK_ROUNDS 24

#ifdef __OPTIMIZE_SIZE__
#define EACH_LANE
#define ROUND_FUNCTION static
#else
#define EACH_LANE UNROLL
#define ROUND_FUNCTION INLINE
#endif

static const uint64_t round_constants[KECCAK_ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000, 0x000000000000808b,
    0x0000000080000001, 0x8000000080008081, 0x8000000000008009, 0x000000000000008a, 0x0000000000000088,
    0x0000000080008009, 0x000000008000000a, 0x000000008000808b, 0x800000000000008b, 0x8000000000008089,
    0x8000000000008003, 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};

/* The rotation of step rho for each lane. */
static const uint8_t rho[KECCAK_LANES] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                          25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

/* A table, so that no optimisation level leaves a division in code that handles secrets. */
static const uint8_t mod5[17] = {0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1};

#ifndef KECCAK_VECTORS
INLINE keccak_lane rotate_left(keccak_lane lane, unsigned bits) {
    return lane << bits | lane >> (-bits & 63);
}
#endif

/* x86-64 has too few registers for the state, and compilers that try anyway add
 * copies and spills. These two make them compute in the order written, from memory to memory.
 * MemorySanitizer cannot follow a value through them. */
#if defined(__x86_64__) && defined(GNU_C) && !defined(PQOV_CHECK_MSAN) && !defined(KECCAK_VECTORS)
#define COMPUTE_NOW(lane) __asm__ volatile("" : "+r"(lane))
#define KEEP_IN_MEMORY(a, b) __asm__ volatile("" : : "r"(a), "r"(b) : "memory")
#else
#define COMPUTE_NOW(lane) (void)0
#define KEEP_IN_MEMORY(a, b) (void)0
#endif

/* last is a copy of the last plane of in, and is left as one of out: theta starts without waiting for memory.
 */
ROUND_FUNCTION void keccak_round(keccak_lane *out, const keccak_lane *in, keccak_lane last[5],
                                 uint64_t constant) {
    keccak_lane parity[5];
    EACH_LANE
    for (size_t y = 0; y < 4; y++) {
        EACH_LANE
        for (size_t x = 0; x < 5; x++) {
            parity[x] = (y == 0 ? last[x] : parity[x]) ^ in[x + 5 * y];
            COMPUTE_NOW(parity[x]);
        }
    }
    KEEP_IN_MEMORY(out, in);
    keccak_lane theta[5];
    EACH_LANE
    for (size_t x = 0; x < 5; x++) {
        theta[x] = parity[mod5[x + 4]] ^ rotate_left(parity[mod5[x + 1]], 1);
        COMPUTE_NOW(theta[x]);
    }
    EACH_LANE
    for (size_t y = 0; y < 5; y++) {
        keccak_lane plane[5];
        EACH_LANE
        for (size_t x = 0; x < 5; x++) {
            const size_t column = mod5[x + 3 * y]; /* step pi brings lane (column, x) to (x, y) */
            plane[x] = rotate_left(in[column + 5 * x] ^ theta[column], rho[column + 5 * x]);
            COMPUTE_NOW(plane[x]);
        }
        EACH_LANE
        for (size_t x = 0; x < 5; x++) {
            const keccak_lane chi = plane[x] ^ (~plane[mod5[x + 1]] & plane[mod5[x + 2]]);
            out[x + 5 * y] = last[x] = x + y == 0 ? chi ^ constant : chi;
            KEEP_IN_MEMORY(out, in);
        }
    }
}

INLINE void keccak_rounds(keccak_lane lanes[KECCAK_LANES]) {
    keccak_lane other[KECCAK_LANES];
    keccak_lane last[5] = {lanes[20], lanes[21], lanes[22], lanes[23], lanes[24]};
    for (size_t round = 0; round < KECCAK_ROUNDS; round += 2) {
        keccak_round(other, lanes, last, round_constants[round]);
        keccak_round(lanes, other, last, round_constants[round + 1]);
    }
}

#endif
