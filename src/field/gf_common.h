/* Field operations that every vector backend does the same way.
 *
 * GF(256) is also GF(16)[b] / (b^2 + b + NU), with x of GF(16) as 0x5c, b as 0xa2 and NU as x^3. A byte in
 * this tower form has the constant term in its low nibble and the coefficient of b in its high one. */
#ifndef PQOV_GF_COMMON_H
#define PQOV_GF_COMMON_H

#include "chosen_isa.h"

#include VEC_HEADER

/* Linear maps of a byte, as the images of bit 7 down to bit 0. */
#define MAP_TO_TOWER 0xe534d53c4c462001U
#define MAP_FROM_TOWER 0xdbb802a250e05c01U
#define MAP_NIBBLES_TIMES_X 0x3080402003080402U
#define MAP_NIBBLES_TIMES_NU 0xc06030800c060308U

/* 0 to 15 in every lane. */
INLINE vec vec_lane_positions(void) {
    return vec_lane_of(0x0f0e0d0c0b0a0908, 0x0706050403020100);
}

#if VEC_LANES < 4
INLINE vec vec_halves(vec first, vec second) {
    (void)second;
    return first;
}

INLINE vec vec_second_half(vec a) {
    return a;
}
#endif

#if !VEC_SWAPS_NIBBLES
INLINE void vec_swap_nibbles(vec *a, vec *b) {
    vec difference = vec_xor(vec_high_nibbles(*a), vec_low_nibbles(*b));
    *a = vec_xor(*a, vec_raise_nibbles(difference));
    *b = vec_xor(*b, difference);
}
#endif

#if VEC_LANES == 1
INLINE vec vec_load_lanes(const uint8_t *bytes, size_t stride, size_t count) {
    (void)stride;
    (void)count;
    return vec_load(bytes);
}

INLINE void vec_store_lanes(uint8_t *bytes, size_t stride, vec a) {
    (void)stride;
    vec_store(bytes, a);
}
#endif

/* 0 to VEC_BYTES - 1. */
INLINE vec vec_positions(void) {
    const vec in_half = vec_or(vec_lane_positions(), vec_lanes(vec_splat(0), vec_splat(LANE_BYTES)));
    return vec_halves(in_half, vec_or(in_half, vec_splat(2 * LANE_BYTES)));
}

/* Eight bytes for each lane that there is, followed by zeros. */
INLINE vec vec_by_lane(uint64_t lane0, uint64_t lane1, uint64_t lane2, uint64_t lane3) {
    return vec_halves(vec_lanes(vec_lane_of(0, lane0), vec_lane_of(0, lane1)),
                      vec_lanes(vec_lane_of(0, lane2), vec_lane_of(0, lane3)));
}

#if VEC_BYTES == VEC_LEAST_BYTES
/* A vector with zeros for its first skip bytes, fewer than all. */
INLINE vec vec_load_after(const uint8_t *bytes, size_t skip) {
    vec inside = vec_top_bits(vec_add(vec_positions(), vec_splat((uint8_t)(128 - skip))));
    return vec_and(vec_load(bytes), inside);
}
#endif

/* 16 elements from number first on, one in each byte of every lane. Over GF(16), first is a multiple of 16
 * and the vector has a multiple of 32 elements. */
INLINE vec gf_load_elements(const uint8_t *packed, size_t first) {
    if (GF_Q == 256) {
        return vec_load_lane(packed + first);
    }
    vec pairs = vec_load_lane(packed + first / 32 * LANE_BYTES);
    return vec_zip8(vec_low_nibbles(pairs), vec_high_nibbles(pairs), first % 32 != 0);
}

#endif
