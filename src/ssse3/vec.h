/* Vectors of bytes in SSE registers: one lane of 16. field/isa_contract.h gives the contract of each
 * function. */
#ifndef PQOV_VEC_H
#define PQOV_VEC_H

#include "compiler.h"

#include <stdint.h>
#include <tmmintrin.h>

typedef __m128i vec;

INLINE vec vec_load(const uint8_t *bytes) {
    return _mm_loadu_si128((const vec *)bytes);
}

INLINE vec vec_load_lane(const uint8_t *bytes) {
    return vec_load(bytes);
}

INLINE void vec_store(uint8_t *bytes, vec a) {
    _mm_storeu_si128((vec *)bytes, a);
}

INLINE void vec_store_lane(uint8_t *bytes, vec a) {
    vec_store(bytes, a);
}

INLINE vec vec_splat(uint8_t byte) {
    return _mm_set1_epi8((char)byte);
}

INLINE vec vec_lane_of(uint64_t high, uint64_t low) {
    return _mm_set_epi64x((long long)high, (long long)low);
}

INLINE vec vec_xor(vec a, vec b) {
    return _mm_xor_si128(a, b);
}

INLINE vec vec_and(vec a, vec b) {
    return _mm_and_si128(a, b);
}

INLINE vec vec_or(vec a, vec b) {
    return _mm_or_si128(a, b);
}

INLINE vec vec_add(vec a, vec b) {
    return _mm_add_epi8(a, b);
}

INLINE vec vec_min(vec a, vec b) {
    return _mm_min_epu8(a, b);
}

INLINE vec vec_equal(vec a, vec b) {
    return _mm_cmpeq_epi8(a, b);
}

INLINE vec vec_top_bits(vec a) {
    return _mm_cmpgt_epi8(_mm_setzero_si128(), a);
}

INLINE vec vec_select(vec mask, vec a, vec b) {
    return vec_xor(b, vec_and(mask, vec_xor(a, b)));
}

INLINE vec vec_low_nibbles(vec a) {
    return vec_and(a, vec_splat(15));
}

INLINE vec vec_high_nibbles(vec a) {
    return vec_low_nibbles(_mm_srli_epi16(a, 4));
}

INLINE vec vec_raise_nibbles(vec a) {
    return _mm_slli_epi16(a, 4);
}

INLINE vec vec_lookup(vec table, vec index) {
    return _mm_shuffle_epi8(table, index);
}

INLINE vec vec_zip8(vec a, vec b, int half) {
    return half ? _mm_unpackhi_epi8(a, b) : _mm_unpacklo_epi8(a, b);
}

INLINE vec vec_zip16(vec a, vec b, int half) {
    return half ? _mm_unpackhi_epi16(a, b) : _mm_unpacklo_epi16(a, b);
}

INLINE vec vec_zip32(vec a, vec b, int half) {
    return half ? _mm_unpackhi_epi32(a, b) : _mm_unpacklo_epi32(a, b);
}

INLINE vec vec_zip64(vec a, vec b, int half) {
    return half ? _mm_unpackhi_epi64(a, b) : _mm_unpacklo_epi64(a, b);
}

INLINE vec vec_lanes(vec first, vec second) {
    (void)second;
    return first;
}

INLINE vec vec_smallest(vec a) {
    a = vec_min(a, _mm_shuffle_epi32(a, 0x4e));
    a = vec_min(a, _mm_shuffle_epi32(a, 0xb1));
    a = vec_min(a, _mm_srli_epi32(a, 16));
    return vec_lookup(vec_min(a, _mm_srli_epi16(a, 8)), _mm_setzero_si128());
}

INLINE vec vec_pin(vec a) {
    __asm__("" : "+x"(a));
    return a;
}

#endif
