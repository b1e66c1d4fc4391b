/* Elements of GF(16) in 32-bit words: four with a byte each, or eight packed. */
#ifndef SNOVA_M4_ELEMENTS_H
#define SNOVA_M4_ELEMENTS_H

#include "ct.h"
#include "little_endian.h"
#include "m4/m4_bits.h"
#include "snova/kernels.h"

#define FOUR_ELEMENTS 0x0f0f0f0fU

INLINE uint32_t load_four(const uint8_t *bytes) {
    return (uint32_t)little_endian_load(bytes, 4);
}

/* Rows of a SNOVA_MATRIX start at whole words. */
INLINE uint32_t load_aligned(const uint8_t *bytes) {
    return load_four(ALIGNED_TO(4, bytes));
}

INLINE void store_aligned(uint8_t *bytes, uint32_t four) {
    little_endian_store(ALIGNED_TO(4, bytes), four, 4);
}

/* Eight packed elements times x. */
INLINE uint32_t eight_times_x(uint32_t eight) {
    const uint32_t top = eight & 0x88888888U;
    return (eight ^ top) << 1 ^ top >> 2 ^ top >> 3;
}

INLINE void transpose_bytes(uint32_t square[4]) {
    swap_bits(&square[0], &square[1], 8, 0x00ff00ff);
    swap_bits(&square[2], &square[3], 8, 0x00ff00ff);
    swap_bits(&square[0], &square[2], 16, 0x0000ffff);
    swap_bits(&square[1], &square[3], 16, 0x0000ffff);
}

/* All ones if the value has this bit. */
INLINE uint32_t mask_of_bit(uint32_t value, unsigned bit) {
    return (uint32_t)ct_barrier((size_t)((int32_t)(value << (31 - bit)) >> 31));
}

#endif
