/* Small helpers that the schemes' kernels for a microcontroller share. */
#ifndef PQOV_M4_BITS_H
#define PQOV_M4_BITS_H

#include "compiler.h"

#include <stdint.h>

/* Has the compiler work out an address or a sum now, instead of in parts for each use. */
#ifdef __GNUC__
#define SETTLE(value) __asm__("" : "+r"(value))
#else
#define SETTLE(value) (void)0
#endif

/* The same, and in the order written. That keeps it from gathering work into more registers than there are.
 */
#ifdef __GNUC__
#define IN_ORDER(value) __asm__ volatile("" : "+r"(value))
#else
#define IN_ORDER(value) (void)0
#endif

INLINE uint32_t rotate_right(uint32_t word, unsigned bits) {
    return word >> bits % 32 | word << (0 - bits) % 32;
}

/* Exchanges the bits of *low under the mask with those of *high that lie this much further up. */
INLINE void swap_bits(uint32_t *high, uint32_t *low, unsigned distance, uint32_t mask) {
    uint32_t difference = (*low ^ *high >> distance) & mask;
    *low ^= difference;
    *high ^= difference << distance;
}

#endif
