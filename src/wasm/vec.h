/* Vectors of bytes in WebAssembly: one lane of 16. field/isa_contract.h gives the contract of each function.
 */
#ifndef PQOV_VEC_H
#define PQOV_VEC_H

#include "compiler.h"

#include <stdint.h>
#include <wasm_simd128.h>

typedef v128_t vec;

INLINE vec vec_load(const uint8_t *bytes) {
    return wasm_v128_load(bytes);
}

INLINE vec vec_load_lane(const uint8_t *bytes) {
    return vec_load(bytes);
}

INLINE void vec_store(uint8_t *bytes, vec a) {
    wasm_v128_store(bytes, a);
}

INLINE void vec_store_lane(uint8_t *bytes, vec a) {
    vec_store(bytes, a);
}

INLINE vec vec_splat(uint8_t byte) {
    return wasm_u8x16_splat(byte);
}

INLINE vec vec_lane_of(uint64_t high, uint64_t low) {
    return wasm_u64x2_make(low, high);
}

INLINE vec vec_xor(vec a, vec b) {
    return wasm_v128_xor(a, b);
}

INLINE vec vec_and(vec a, vec b) {
    return wasm_v128_and(a, b);
}

INLINE vec vec_or(vec a, vec b) {
    return wasm_v128_or(a, b);
}

INLINE vec vec_add(vec a, vec b) {
    return wasm_i8x16_add(a, b);
}

INLINE vec vec_min(vec a, vec b) {
    return wasm_u8x16_min(a, b);
}

INLINE vec vec_equal(vec a, vec b) {
    return wasm_i8x16_eq(a, b);
}

INLINE vec vec_top_bits(vec a) {
    return wasm_i8x16_lt(a, vec_splat(0));
}

INLINE vec vec_select(vec mask, vec a, vec b) {
    return wasm_v128_bitselect(a, b, mask);
}

INLINE vec vec_low_nibbles(vec a) {
    return vec_and(a, vec_splat(15));
}

/* An engine for x86 has no shift of bytes, and makes three instructions or more of one. */
INLINE vec vec_high_nibbles(vec a) {
    return vec_low_nibbles(wasm_u16x8_shr(a, 4));
}

INLINE vec vec_raise_nibbles(vec a) {
    return wasm_i16x8_shl(a, 4);
}

INLINE vec vec_lookup(vec table, vec index) {
    return wasm_i8x16_swizzle(table, index);
}

INLINE vec vec_zip8(vec a, vec b, int half) {
    return half ? wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
                : wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

INLINE vec vec_zip16(vec a, vec b, int half) {
    return half ? wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
                : wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

INLINE vec vec_zip32(vec a, vec b, int half) {
    return half ? wasm_i32x4_shuffle(a, b, 2, 6, 3, 7) : wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
}

INLINE vec vec_zip64(vec a, vec b, int half) {
    return half ? wasm_i64x2_shuffle(a, b, 1, 3) : wasm_i64x2_shuffle(a, b, 0, 2);
}

INLINE vec vec_lanes(vec first, vec second) {
    (void)second;
    return first;
}

INLINE vec vec_smallest(vec a) {
    a = vec_min(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    a = vec_min(a, wasm_u64x2_shr(a, 32));
    a = vec_min(a, wasm_u32x4_shr(a, 16));
    return vec_lookup(vec_min(a, wasm_u16x8_shr(a, 8)), vec_splat(0));
}

/* The engine chooses the registers, and takes no hint. */
INLINE vec vec_pin(vec a) {
    return a;
}

#endif
