/* Vectors of bytes in AVX2 registers: two lanes of 16. field/isa_contract.h says what each function does. */
#ifndef PQOV_VEC_H
#define PQOV_VEC_H

#include "compiler.h"

#include <stddef.h>
#include <stdint.h>

#ifdef PQOV_SIMDE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx2.h>
#include <simde/x86/gfni.h>
#else
#include <immintrin.h>
#endif

typedef __m256i vec;

/* For gf_gfni.h, which alone needs this, vec_load_dealt and vec_splat64. */
#define VEC_INTRINSIC(name) _mm256_##name

INLINE vec vec_load(const uint8_t *bytes) {
    return _mm256_loadu_si256((const vec *)bytes);
}

INLINE vec vec_load_lane(const uint8_t *bytes) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)bytes));
}

INLINE vec vec_load_lanes(const uint8_t *bytes, size_t stride, size_t count) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)bytes)),
                                   _mm_loadu_si128((const __m128i *)(bytes + (count > 1 ? stride : 0))), 1);
}

/* 32 bytes, dealt to the lanes in turn, four at a time. */
INLINE vec vec_load_dealt(const uint8_t *bytes) {
    return _mm256_permutevar8x32_epi32(vec_load(bytes), _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
}

INLINE void vec_store(uint8_t *bytes, vec a) {
    _mm256_storeu_si256((vec *)bytes, a);
}

INLINE void vec_store_lane(uint8_t *bytes, vec a) {
    _mm_storeu_si128((__m128i *)bytes, _mm256_castsi256_si128(a));
}

INLINE void vec_store_lanes(uint8_t *bytes, size_t stride, vec a) {
    vec_store_lane(bytes, a);
    _mm_storeu_si128((__m128i *)(bytes + stride), _mm256_extracti128_si256(a, 1));
}

INLINE vec vec_splat(uint8_t byte) {
    return _mm256_set1_epi8((char)byte);
}

INLINE vec vec_splat64(uint64_t bits) {
    return _mm256_set1_epi64x((long long)bits);
}

INLINE vec vec_lane_of(uint64_t high, uint64_t low) {
    return _mm256_set_epi64x((long long)high, (long long)low, (long long)high, (long long)low);
}

INLINE vec vec_xor(vec a, vec b) {
    return _mm256_xor_si256(a, b);
}

INLINE vec vec_and(vec a, vec b) {
    return _mm256_and_si256(a, b);
}

INLINE vec vec_or(vec a, vec b) {
    return _mm256_or_si256(a, b);
}

INLINE vec vec_add(vec a, vec b) {
    return _mm256_add_epi8(a, b);
}

INLINE vec vec_min(vec a, vec b) {
    return _mm256_min_epu8(a, b);
}

INLINE vec vec_equal(vec a, vec b) {
    return _mm256_cmpeq_epi8(a, b);
}

INLINE vec vec_top_bits(vec a) {
    return _mm256_cmpgt_epi8(_mm256_setzero_si256(), a);
}

INLINE vec vec_select(vec mask, vec a, vec b) {
    return _mm256_blendv_epi8(b, a, mask);
}

INLINE vec vec_low_nibbles(vec a) {
    return vec_and(a, vec_splat(15));
}

INLINE vec vec_high_nibbles(vec a) {
    return vec_low_nibbles(_mm256_srli_epi16(a, 4));
}

INLINE vec vec_raise_nibbles(vec a) {
    return _mm256_slli_epi16(a, 4);
}

INLINE vec vec_lookup(vec table, vec index) {
    return _mm256_shuffle_epi8(table, index);
}

INLINE vec vec_zip8(vec a, vec b, int half) {
    return half ? _mm256_unpackhi_epi8(a, b) : _mm256_unpacklo_epi8(a, b);
}

INLINE vec vec_zip16(vec a, vec b, int half) {
    return half ? _mm256_unpackhi_epi16(a, b) : _mm256_unpacklo_epi16(a, b);
}

INLINE vec vec_zip32(vec a, vec b, int half) {
    return half ? _mm256_unpackhi_epi32(a, b) : _mm256_unpacklo_epi32(a, b);
}

INLINE vec vec_zip64(vec a, vec b, int half) {
    return half ? _mm256_unpackhi_epi64(a, b) : _mm256_unpacklo_epi64(a, b);
}

INLINE vec vec_lanes(vec first, vec second) {
    return _mm256_blend_epi32(first, second, 0xf0);
}

INLINE vec vec_smallest(vec a) {
    __m128i lane = _mm256_castsi256_si128(a);
    return _mm256_broadcastb_epi8(_mm_minpos_epu16(_mm_min_epu8(lane, _mm_srli_epi16(lane, 8))));
}

INLINE vec vec_pin(vec a) {
#ifndef PQOV_SIMDE
    __asm__("" : "+x"(a));
#endif
    return a;
}

#endif
