/* Rows times scalars by looking up each nibble in the scalar's tables. See isa_contract.h.
 *
 * A prepared scalar is its product with each of the 16 values of a nibble. Over GF(256) that is one table
 * for the low nibble of a byte and one for the high nibble, and the product is the XOR of the two look-
 * ups. Over GF(16) one table serves both. */
#ifndef PQOV_GF_LOOKUP_ROWS_H
#define PQOV_GF_LOOKUP_ROWS_H

#include "gf_lookup.h"

typedef gf_map gf_scalar;
typedef nibble_planes gf_operand;
typedef vec gf_sum;

INLINE vec gf256_times_x(vec a) {
    return vec_xor(vec_add(a, a), vec_and(vec_top_bits(a), vec_splat(0x1b)));
}

INLINE void gf_prepare(gf_factor *out, vec elements) {
    if (GF_Q == 16) {
        store_blocks((gf_block *)out, elements);
        return;
    }
    /* A factor is two lanes, so four lanes make two factors at once. */
    enum { at_once = DIV_UP(VEC_LANES, 2) };
    if (at_once == 2) {
        elements = vec_lookup(elements, vec_by_lane(EVEN_BYTES, EVEN_BYTES, ODD_BYTES, ODD_BYTES));
    }
    vec times_x4 = gf_apply(gf_map_of(0xd86c361b80402010), elements);
    UNROLL
    for (size_t nibble = 0; nibble < 2; nibble += VEC_LANES) {
        vec image[4] = {vec_lanes(nibble == 0 ? elements : times_x4, times_x4)};
        UNROLL
        for (int bit = 1; bit < 4; bit++) {
            image[bit] = gf256_times_x(image[bit - 1]);
        }
        store_tables((uint8_t *)out + nibble * LANE_BYTES, at_once * sizeof *out, image,
                     LANE_BYTES / at_once);
    }
}

INLINE gf_scalar gf_load(const gf_factor *factor) {
    vec low = vec_load_lane(factor->bytes);
    return (gf_scalar){low, GF_Q == 16 ? vec_raise_nibbles(low)
                                       : vec_load_lane(factor->bytes + sizeof *factor - LANE_BYTES)};
}

INLINE gf_operand gf_split(vec a) {
    return split_nibbles(a);
}

INLINE gf_sum gf_sum_of(vec a) {
    return a;
}

INLINE gf_sum gf_sum_add(gf_sum sum, gf_operand a, gf_scalar scalar) {
    return vec_pin(vec_xor(sum, look_up_both(a, scalar)));
}

INLINE vec gf_sum_value(gf_sum sum) {
    return sum;
}

#endif
