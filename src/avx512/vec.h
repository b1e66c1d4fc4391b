/* Vectors of bytes in AVX-512 registers: four lanes of 16. field/isa_contract.h gives the contract of each
 * function that has none here. */
#ifndef PQOV_VEC_H
#define PQOV_VEC_H

#include "compiler.h"

#include <immintrin.h>
#include <stddef.h>
#include <stdint.h>

typedef __m512i vec;

#define VEC_INTRINSIC(name) _mm512_##name

INLINE vec vec_pin(vec a) {
#ifndef PQOV_SIMDE
    __asm__("" : "+v"(a));
#endif
    return a;
}

INLINE vec vec_load(const uint8_t *bytes) {
    return _mm512_loadu_si512(bytes);
}

INLINE vec vec_load_lane(const uint8_t *bytes) {
    return _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)bytes));
}

INLINE vec vec_load_lanes(const uint8_t *bytes, size_t stride, size_t count) {
    vec lanes = vec_load_lane(bytes);
    lanes =
        _mm512_inserti32x4(lanes, _mm_loadu_si128((const __m128i *)(bytes + (count > 1 ? stride : 0))), 1);
    lanes = _mm512_inserti32x4(lanes,
                               _mm_loadu_si128((const __m128i *)(bytes + (count > 2 ? 2 * stride : 0))), 2);
    return _mm512_inserti32x4(lanes, _mm_loadu_si128((const __m128i *)(bytes + (count > 3 ? 3 * stride : 0))),
                              3);
}

INLINE void vec_store(uint8_t *bytes, vec a) {
    _mm512_storeu_si512(bytes, a);
}

INLINE void vec_store_lane(uint8_t *bytes, vec a) {
    _mm_storeu_si128((__m128i *)bytes, _mm512_castsi512_si128(a));
}

INLINE void vec_store_lanes(uint8_t *bytes, size_t stride, vec a) {
    vec_store_lane(bytes, a);
    _mm_storeu_si128((__m128i *)(bytes + stride), _mm512_extracti32x4_epi32(a, 1));
    _mm_storeu_si128((__m128i *)(bytes + 2 * stride), _mm512_extracti32x4_epi32(a, 2));
    _mm_storeu_si128((__m128i *)(bytes + 3 * stride), _mm512_extracti32x4_epi32(a, 3));
}

/* The first 32 and the last 32 of len bytes, from 32 to 63. No mask is used, since a load waits for every
 * earlier masked store that its 64 bytes meet. Where the halves overlap, the first is stored. */
INLINE vec vec_load_ends(const uint8_t *bytes, size_t len) {
    const vec first = _mm512_castsi256_si512(_mm256_loadu_si256((const __m256i *)bytes));
    return _mm512_inserti64x4(first, _mm256_loadu_si256((const __m256i *)(bytes + len - 32)), 1);
}

INLINE void vec_store_ends(uint8_t *bytes, vec a, size_t len) {
    if (len > 32) {
        _mm256_storeu_si256((__m256i *)(bytes + len - 32), _mm512_extracti64x4_epi64(a, 1));
    }
    _mm256_storeu_si256((__m256i *)bytes, _mm512_castsi512_si256(a));
}

INLINE vec vec_load_after(const uint8_t *bytes, size_t skip) {
    return _mm512_maskz_loadu_epi8(UINT64_MAX << skip, bytes);
}

INLINE vec vec_load_dealt(const uint8_t *bytes) {
    const vec order = _mm512_set_epi32(7, 3, 7, 3, 6, 2, 6, 2, 5, 1, 5, 1, 4, 0, 4, 0);
    return _mm512_permutexvar_epi32(order,
                                    _mm512_castsi256_si512(_mm256_loadu_si256((const __m256i *)bytes)));
}

INLINE vec vec_splat(uint8_t byte) {
    return _mm512_set1_epi8((char)byte);
}

INLINE vec vec_splat64(uint64_t bits) {
    return _mm512_set1_epi64((long long)bits);
}

INLINE vec vec_lane_of(uint64_t high, uint64_t low) {
    return _mm512_set4_epi64((long long)high, (long long)low, (long long)high, (long long)low);
}

INLINE vec vec_xor(vec a, vec b) {
    return _mm512_xor_si512(a, b);
}

INLINE vec vec_and(vec a, vec b) {
    return _mm512_and_si512(a, b);
}

INLINE vec vec_or(vec a, vec b) {
    return _mm512_or_si512(a, b);
}

INLINE vec vec_add(vec a, vec b) {
    return _mm512_add_epi8(a, b);
}

INLINE vec vec_min(vec a, vec b) {
    return _mm512_min_epu8(a, b);
}

INLINE vec vec_equal(vec a, vec b) {
    return _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b));
}

INLINE vec vec_top_bits(vec a) {
    return _mm512_movm_epi8(_mm512_movepi8_mask(a));
}

INLINE vec vec_select(vec mask, vec a, vec b) {
    return _mm512_ternarylogic_epi32(mask, a, b, 0xca);
}

INLINE vec vec_low_nibbles(vec a) {
    return vec_and(a, vec_splat(15));
}

INLINE vec vec_high_nibbles(vec a) {
    return vec_low_nibbles(_mm512_srli_epi16(a, 4));
}

INLINE vec vec_raise_nibbles(vec a) {
    return _mm512_slli_epi16(a, 4);
}

INLINE void vec_swap_nibbles(vec *a, vec *b) {
    vec lows = vec_select(vec_splat(15), *a, _mm512_slli_epi16(*b, 4));
    *b = vec_select(vec_splat(15), _mm512_srli_epi16(*a, 4), *b);
    *a = lows;
}

INLINE vec vec_lookup(vec table, vec index) {
    return _mm512_shuffle_epi8(table, index);
}

INLINE vec vec_zip8(vec a, vec b, int half) {
    return half ? _mm512_unpackhi_epi8(a, b) : _mm512_unpacklo_epi8(a, b);
}

INLINE vec vec_zip16(vec a, vec b, int half) {
    return half ? _mm512_unpackhi_epi16(a, b) : _mm512_unpacklo_epi16(a, b);
}

INLINE vec vec_zip32(vec a, vec b, int half) {
    return half ? _mm512_unpackhi_epi32(a, b) : _mm512_unpacklo_epi32(a, b);
}

INLINE vec vec_zip64(vec a, vec b, int half) {
    return half ? _mm512_unpackhi_epi64(a, b) : _mm512_unpacklo_epi64(a, b);
}

INLINE vec vec_lanes(vec first, vec second) {
    return _mm512_mask_blend_epi64(0xcc, first, second);
}

/* Lanes 0 and 1 of first, and lanes 2 and 3 of second. */
INLINE vec vec_halves(vec first, vec second) {
    return _mm512_mask_blend_epi64(0xf0, first, second);
}

/* Lanes 2 and 3, twice. */
INLINE vec vec_second_half(vec a) {
    return _mm512_shuffle_i32x4(a, a, 0xee);
}

INLINE vec vec_smallest(vec a) {
    __m128i lane = _mm512_castsi512_si128(a);
    return _mm512_broadcastb_epi8(_mm_minpos_epu16(_mm_min_epu8(lane, _mm_srli_epi16(lane, 8))));
}

#endif
