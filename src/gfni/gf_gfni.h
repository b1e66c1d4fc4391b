/* Multiplication with GFNI: gf2p8mulb for GF(256), and bit matrices for everything else. See isa_contract.h.
 */
#ifndef PQOV_GF_GFNI_H
#define PQOV_GF_GFNI_H

#include "field/gf_common.h"

#include <string.h>

typedef vec gf_map, gf_scalar, gf_operand, gf_sum, solver_scalar, solver_operand;

INLINE gf_operand gf_split(vec a) {
    return a;
}

INLINE vec gf_apply(gf_map map, vec a) {
    return VEC_INTRINSIC(gf2p8affine_epi64_epi8)(a, map, 0);
}

INLINE gf_sum gf_sum_of(vec a) {
    return a;
}

INLINE gf_sum gf_sum_add(gf_sum sum, gf_operand a, gf_scalar scalar) {
    return vec_pin(vec_xor(sum, GF_Q == 16 ? gf_apply(scalar, a) : VEC_INTRINSIC(gf2p8mul_epi8)(a, scalar)));
}

INLINE vec gf_sum_value(gf_sum sum) {
    return sum;
}

/* The bit matrices of linear maps, each given as the images of bit 7 down to bit 0 in the order of memory. */
INLINE vec matrices_of(vec images) {
    return gf_apply(images, vec_lane_of(0x0102040810204080, 0x0102040810204080));
}

INLINE gf_map gf_map_of(uint64_t images) {
    uint64_t reversed = __builtin_bswap64(images);
    return matrices_of(vec_lane_of(reversed, reversed));
}

/* 16 blocks. Each two bytes are one block's second and first row; the lanes have two blocks each in turn. */
INLINE void store_blocks(gf_block *out, vec rows) {
    vec image[4] = {rows};
    UNROLL
    for (int bit = 1; bit < 4; bit++) {
        image[bit] = gf_apply(gf_map_of(MAP_NIBBLES_TIMES_X), image[bit - 1]);
    }
    UNROLL
    for (int k = 0; k < 8 / VEC_LANES; k++) {
        vec images =
            vec_zip16(vec_zip8(image[3], image[2], k & 2), vec_zip8(image[1], image[0], k & 2), k & 1);
        vec_store((uint8_t *)out + (size_t)k * VEC_BYTES, matrices_of(images));
    }
}

INLINE void gf_prepare_blocks(gf_block *out, const uint8_t *pairs) {
    vec dealt = vec_load_dealt(pairs);
    store_blocks(out, vec_lookup(dealt, vec_lane_of(0x0e0f0c0d0a0b0809, 0x0607040502030001)));
}

INLINE vec gf_load_block(const gf_block *block) {
    uint64_t matrix;
    memcpy(&matrix, block->bytes, sizeof matrix);
#ifdef __clang__
    /* Old versions scale the offset of a broadcast operand of gf2p8affineqb wrongly: LLVM's change 120340. */
    return vec_pin(vec_splat64(matrix));
#else
    return vec_splat64(matrix);
#endif
}

INLINE vec gf_mul_block(vec a, vec block) {
    return gf_apply(block, a);
}

INLINE void gf_prepare(gf_factor *out, vec elements) {
    if (GF_Q == 16) {
        vec order = VEC_LANES == 2 ? vec_by_lane(0x0d0c090805040100, 0x0f0e0b0a07060302, 0, 0)
                                   : vec_by_lane(0x09080100, 0x0b0a0302, 0x0d0c0504, 0x0f0e0706);
        vec dealt = vec_lookup(elements, order);
        store_blocks((gf_block *)out, vec_zip8(vec_raise_nibbles(dealt), dealt, 0));
    } else {
        vec_store_lane((uint8_t *)out, elements);
    }
}

INLINE gf_scalar gf_load(const gf_factor *factor) {
    return GF_Q == 16 ? gf_load_block((const gf_block *)factor) : vec_splat(factor->bytes[0]);
}

/* The solver works in GF(256) for both fields: a pair of GF(16) elements is one byte of the tower. */

INLINE vec gf_to_solver(vec a) {
    return GF_Q == 16 ? gf_apply(gf_map_of(MAP_FROM_TOWER), a) : a;
}

INLINE vec gf_from_solver(vec a) {
    return GF_Q == 16 ? gf_apply(gf_map_of(MAP_TO_TOWER), a) : a;
}

INLINE vec gf_to_bytewise(vec a) {
    return gf_to_solver(a);
}

INLINE vec gf_bytewise_mul(vec a, vec b) {
    return VEC_INTRINSIC(gf2p8mul_epi8)(a, b);
}

INLINE vec gf_from_bytewise(vec sum) {
    return gf_from_solver(sum);
}

INLINE solver_scalar gf_solver_scalar(vec a) {
    return a;
}

INLINE solver_scalar gf_solver_reciprocal(vec a, vec index) {
    return vec_lookup(VEC_INTRINSIC(gf2p8affineinv_epi64_epi8)(a, gf_map_of(0x8040201008040201), 0), index);
}

INLINE solver_operand gf_solver_split(vec a) {
    return a;
}

INLINE vec gf_solver_mul(solver_operand a, solver_scalar scalar) {
    return VEC_INTRINSIC(gf2p8mul_epi8)(a, scalar);
}

#endif
