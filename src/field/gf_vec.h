/* The multiplication that the vector loops are written over. An instruction set's isa.h comes first. It gives
 *
 *   ISA_NEEDS                      the CPU features without which none of this may run
 *   ISA_COMPILES                   defined if the compiler's target can have it
 *   ISA_NAME                       the backend's name, with or without PQOV_EXTENDED_ISA
 *   BEGIN_ISA, END_ISA             what lets the functions between them use it, without a compiler flag
 *   VEC_HEADER, VEC_BYTES          its vectors: x86/vec.h has the contract, and avx512/vec.h that of masks
 *   GF_FACTOR_BYTES, GF_BLOCK_*    the sizes in vec_types.h
 *   COMBINATION_VECTORS            how many sums of products its registers hold
 *
 * and GF_ARITHMETIC, a header that defines:
 *
 *   gf_prepare(out, elements)      16 factors, from the 16 elements that every lane holds
 *   gf_load(factor)                a factor in registers, a gf_scalar
 *   gf_split(a)                    packed elements made ready for any number of products, a gf_operand
 *   gf_sum_of(a), gf_sum_add(sum, operand, scalar), gf_sum_value(sum)
 *                                  a plus any number of products, which a backend may reduce at the end
 *   gf_map_of(images), gf_apply    a constant linear map of each byte
 *
 * Blocks give two or four GF(16) products for each byte. A pair is two elements packed in a byte.
 *
 *   gf_prepare_blocks(out, pairs)  16 blocks, each of GF_BLOCK_DEPTH pairs from memory: its rows
 *   gf_mul_block(a, gf_load_block(block))
 *                                  the low nibble of a times row 0, plus the high one times row 1. Without a
 *                                  row 1, the high nibble must be zero.
 *
 * The solver needs a new scalar for every few products, and has a form of its own in which those are cheap.
 * Zero and one are the same in it. Over GF(16) a scalar is a pair, and an operand has one element in a byte.
 *
 *   gf_to_solver(a), gf_from_solver(a)
 *   gf_solver_scalar(a)            for an a that fills each lane with one byte
 *   gf_solver_reciprocal(a, index) the scalar of 1 / a[index]
 *   gf_solver_split(a), gf_solver_mul(operand, scalar)
 *
 * Two vectors over GF(16), each with an element in a byte, are multiplied byte by byte.
 *
 *   gf_to_bytewise(a)              makes either ready
 *   gf_bytewise_mul(a, b)          products that may be added up
 *   gf_from_bytewise(sum) */
#ifndef PQOV_GF_VEC_H
#define PQOV_GF_VEC_H

#include "isa_contract.h"

#include GF_ARITHMETIC

INLINE vec gf_add_product(vec a, vec b, gf_scalar scalar) {
    return gf_sum_value(gf_sum_add(gf_sum_of(a), gf_split(b), scalar));
}

/* Factors for count packed elements, at least 16. */
static inline void gf_prepare_all(gf_factor *out, const uint8_t *packed, size_t count) {
    for (size_t i = 0; i < count; i += LANE_BYTES) {
        size_t first = MIN_OF(i, count - LANE_BYTES);
        gf_prepare(out + first, gf_load_elements(packed, first));
    }
}

/* Where vector number index starts in len bytes. The last one ends with them, overlapping the one before. */
INLINE size_t vec_offset(size_t index, size_t len) {
    return MIN_OF(index * VEC_BYTES, len - VEC_BYTES);
}

/* The vector at that place, for any len from VEC_LEAST_BYTES on. Neither touches a byte beyond len. */
INLINE vec vec_load_within(const uint8_t *bytes, size_t index, size_t len) {
#if VEC_BYTES > VEC_LEAST_BYTES
    if (len < VEC_BYTES) {
        return vec_load_ends(bytes, len);
    }
#endif
    return vec_load(bytes + vec_offset(index, len));
}

INLINE void vec_store_within(uint8_t *bytes, size_t index, size_t len, vec a) {
#if VEC_BYTES > VEC_LEAST_BYTES
    if (len < VEC_BYTES) {
        vec_store_ends(bytes, a, len);
        return;
    }
#endif
    vec_store(bytes + vec_offset(index, len), a);
}

#endif
