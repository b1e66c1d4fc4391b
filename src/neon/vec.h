/* Vectors of bytes in NEON registers: one lane of 16. field/isa_contract.h gives the contract of each
 * function. */
#ifndef PQOV_VEC_H
#define PQOV_VEC_H

#include "compiler.h"

#include <stdint.h>

#if defined(__aarch64__) && !defined(__AARCH64EB__)
#include <arm_neon.h>
#else
#error "This backend needs little-endian AArch64."
#endif

typedef uint8x16_t vec;

INLINE vec vec_load(const uint8_t *bytes) {
    return vld1q_u8(bytes);
}

INLINE vec vec_load_lane(const uint8_t *bytes) {
    return vld1q_u8(bytes);
}

INLINE void vec_store(uint8_t *bytes, vec a) {
    vst1q_u8(bytes, a);
}

INLINE void vec_store_lane(uint8_t *bytes, vec a) {
    vst1q_u8(bytes, a);
}

INLINE vec vec_splat(uint8_t byte) {
    return vdupq_n_u8(byte);
}

INLINE vec vec_lane_of(uint64_t high, uint64_t low) {
    return vcombine_u8(vcreate_u8(low), vcreate_u8(high));
}

INLINE vec vec_xor(vec a, vec b) {
    return veorq_u8(a, b);
}

INLINE vec vec_and(vec a, vec b) {
    return vandq_u8(a, b);
}

INLINE vec vec_or(vec a, vec b) {
    return vorrq_u8(a, b);
}

INLINE vec vec_add(vec a, vec b) {
    return vaddq_u8(a, b);
}

INLINE vec vec_min(vec a, vec b) {
    return vminq_u8(a, b);
}

INLINE vec vec_equal(vec a, vec b) {
    return vceqq_u8(a, b);
}

INLINE vec vec_top_bits(vec a) {
    return vreinterpretq_u8_s8(vshrq_n_s8(vreinterpretq_s8_u8(a), 7));
}

INLINE vec vec_select(vec mask, vec a, vec b) {
    return vbslq_u8(mask, a, b);
}

INLINE vec vec_low_nibbles(vec a) {
    return vec_and(a, vec_splat(15));
}

INLINE vec vec_high_nibbles(vec a) {
    return vshrq_n_u8(a, 4);
}

INLINE vec vec_raise_nibbles(vec a) {
    return vshlq_n_u8(a, 4);
}

INLINE void vec_swap_nibbles(vec *a, vec *b) {
    vec lows = vsliq_n_u8(*a, *b, 4);
    *b = vsriq_n_u8(*b, *a, 4);
    *a = lows;
}

INLINE vec vec_lookup(vec table, vec index) {
    return vqtbl1q_u8(table, index);
}

INLINE vec vec_zip8(vec a, vec b, int half) {
    return half ? vzip2q_u8(a, b) : vzip1q_u8(a, b);
}

INLINE vec vec_zip16(vec a, vec b, int half) {
    uint16x8_t x = vreinterpretq_u16_u8(a);
    uint16x8_t y = vreinterpretq_u16_u8(b);
    return vreinterpretq_u8_u16(half ? vzip2q_u16(x, y) : vzip1q_u16(x, y));
}

INLINE vec vec_zip32(vec a, vec b, int half) {
    uint32x4_t x = vreinterpretq_u32_u8(a);
    uint32x4_t y = vreinterpretq_u32_u8(b);
    return vreinterpretq_u8_u32(half ? vzip2q_u32(x, y) : vzip1q_u32(x, y));
}

INLINE vec vec_zip64(vec a, vec b, int half) {
    uint64x2_t x = vreinterpretq_u64_u8(a);
    uint64x2_t y = vreinterpretq_u64_u8(b);
    return vreinterpretq_u8_u64(half ? vzip2q_u64(x, y) : vzip1q_u64(x, y));
}

INLINE vec vec_lanes(vec first, vec second) {
    (void)second;
    return first;
}

INLINE vec vec_smallest(vec a) {
    return vec_splat(vminvq_u8(a));
}

INLINE vec vec_pin(vec a) {
    __asm__("" : "+w"(a));
    return a;
}

#endif
