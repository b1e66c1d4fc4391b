/* The rounds of Keccak-f[1600] for Thumb-2, where an instruction rotates one operand for nothing.
 *
 * A lane is split into its even and its odd bits, so that rotating it rotates two words ("bit interleaving",
 * from the Keccak team's notes on implementation). Step rho is never carried out: each word is stored as it
 * was before that rotation, which the instructions that read it then make up for. */
#ifndef PQOV_M4_KECCAK_HALVES_H
#define PQOV_M4_KECCAK_HALVES_H

#include "keccak_constants.h"
#include "m4_bits.h"

#include <stddef.h>

typedef uint32_t keccak_halves[2]; /* the even bits, and the odd ones */

/* A round constant has bits only at the positions 2^j - 1. */
#define ODD_BIT(constant, at) ((uint32_t)((uint64_t)(constant) >> (at)&1) << (at) / 2)
#define AS_HALVES(c)                                                                                         \
    {(uint32_t)((c)&1),                                                                                      \
     ODD_BIT(c, 1) | ODD_BIT(c, 3) | ODD_BIT(c, 7) | ODD_BIT(c, 15) | ODD_BIT(c, 31) | ODD_BIT(c, 63)},
static const keccak_halves round_halves[KECCAK_ROUNDS] = {EACH_ROUND_CONSTANT(AS_HALVES)};

INLINE uint32_t turn_left(uint32_t word, unsigned bits) {
    return rotate_right(word, 0 - bits);
}

/* The rotation of step rho for each lane, by the place that step pi brings it to. */
static const uint8_t rho_after_pi[KECCAK_LANES] = {0, 44, 43, 21, 14, 28, 20, 3,  45, 61, 1,  6, 25,
                                                   8, 18, 27, 36, 10, 15, 56, 62, 55, 39, 41, 2};

/* What one half of the lane at (x, y) has yet to be rotated by. An odd rotation also exchanges the halves. */
INLINE unsigned owed(size_t x, size_t y, size_t half) {
    return (rho_after_pi[x + 5 * y] + 1 - (unsigned)half) / 2;
}

/* Makes the compiler load a word when it needs it, and not earlier. */
#define FORGET_MEMORY() __asm__ volatile("" : : : "memory")

static NO_INLINE void round_in_halves(keccak_halves *out, keccak_halves *in, const keccak_halves constant) {
    keccak_halves parity[5];
    keccak_halves theta[5];
    UNROLL
    for (size_t i = 0; i < 10; i++) {
        const size_t x = i / 2;
        const size_t half = i % 2;
        uint32_t sum = turn_left(in[x][half], owed(x, 0, half));
        UNROLL
        for (size_t y = 1; y < 5; y++) {
            IN_ORDER(sum);
            sum ^= turn_left(in[x + 5 * y][half], owed(x, y, half));
        }
        IN_ORDER(sum);
        parity[x][half] = sum;
    }
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        theta[x][0] = parity[mod5[x + 4]][0] ^ turn_left(parity[mod5[x + 1]][1], 1);
        theta[x][1] = parity[mod5[x + 4]][1] ^ parity[mod5[x + 1]][0];
    }
    UNROLL
    for (size_t i = 0; i < 10; i++) {
        const size_t y = i / 2;
        const size_t half = i % 2;
        uint32_t plane[5];
        FORGET_MEMORY();
        UNROLL
        for (size_t x = 0; x < 5; x++) {
            const size_t column = mod5[x + 3 * y];
            const size_t from = half ^ rho_after_pi[x + 5 * y] % 2;
            plane[x] = theta[column][from] ^ turn_left(in[column + 5 * x][from], owed(column, x, from));
            IN_ORDER(plane[x]);
        }
        UNROLL
        for (size_t x = 0; x < 5; x++) {
            const size_t next = mod5[x + 1];
            const size_t last = mod5[x + 2];
            uint32_t both = plane[last] & ~turn_left(plane[next], owed(next, y, half) - owed(last, y, half));
            IN_ORDER(both);
            const uint32_t chi = plane[x] ^ turn_left(both, owed(last, y, half) - owed(x, y, half));
            out[x + 5 * y][half] = x + y == 0 ? chi ^ constant[half] : chi;
        }
    }
}

/* Five exchanges between the two words move the lowest bit of each position to the choice of the word. */
INLINE void exchange_bits(keccak_halves words, size_t step) {
    static const uint32_t masks[5] = {0x0000ffff, 0x00ff00ff, 0x0f0f0f0f, 0x33333333, 0x55555555};
    swap_bits(&words[0], &words[1], 16 >> step, masks[step]);
}

INLINE void keccak_rounds(uint64_t lanes[KECCAK_LANES]) {
    keccak_halves state[KECCAK_LANES];
    keccak_halves other[KECCAK_LANES];
    for (size_t i = 0; i < KECCAK_LANES; i++) {
        keccak_halves words = {(uint32_t)lanes[i], (uint32_t)(lanes[i] >> 32)};
        UNROLL
        for (size_t step = 0; step < 5; step++) {
            exchange_bits(words, step);
        }
        state[i][0] = rotate_right(words[0], owed(i, 0, 0));
        state[i][1] = rotate_right(words[1], owed(i, 0, 1));
    }
    for (size_t round = 0; round < KECCAK_ROUNDS; round += 2) {
        round_in_halves(other, state, round_halves[round]);
        round_in_halves(state, other, round_halves[round + 1]);
    }
    for (size_t i = 0; i < KECCAK_LANES; i++) {
        keccak_halves words = {turn_left(state[i][0], owed(i, 0, 0)), turn_left(state[i][1], owed(i, 0, 1))};
        UNROLL
        for (size_t step = 0; step < 5; step++) {
            exchange_bits(words, 4 - step);
        }
        lanes[i] = words[0] | (uint64_t)words[1] << 32;
    }
}

#endif
