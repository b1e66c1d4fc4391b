/* The rounds of Keccak-f[1600] (FIPS 202). The including file defines keccak_lane: uint64_t, or with
 * KECCAK_VECTORS a vector of them, one for each state, and then rotate_left too. */
#ifndef PQOV_KECCAK_ROUNDS_H
#define PQOV_KECCAK_ROUNDS_H

#include "compiler.h"
#include "keccak_constants.h"

#include <stddef.h>

#if defined(PQOV_NO_HEAP)
/* Hashing is most of a microcontroller's time, and one round is small enough. */
#define EACH_LANE UNROLL
#define ROUND_FUNCTION static NO_INLINE
#elif defined(__OPTIMIZE_SIZE__)
#define EACH_LANE
#define ROUND_FUNCTION static
#else
#define EACH_LANE UNROLL
#define ROUND_FUNCTION INLINE
#endif

#define AS_LANE(constant) constant,
static const uint64_t round_constants[KECCAK_ROUNDS] = {EACH_ROUND_CONSTANT(AS_LANE)};

/* The rotation of step rho for each lane. */
static const uint8_t rho[KECCAK_LANES] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                          25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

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
