/* Rows times scalars in GF(256) by polynomial multiplication, with one reduction for a whole sum. See
 * isa_contract.h.
 *
 * PMULL takes fewer instructions than TBL here, and needs no tables. Key generation and the solver keep TBL,
 * because they have no long sum to reduce late. */
#ifndef PQOV_GF_PMULL_ROWS_H
#define PQOV_GF_PMULL_ROWS_H

#include "field/gf_lookup.h"

typedef vec gf_scalar, gf_operand;

typedef struct {
    vec reduced;
    vec first, second; /* the unreduced products of eight bytes each */
} gf_sum;

INLINE void gf_prepare(gf_factor *out, vec elements) {
    vec_store_lane((uint8_t *)out, elements);
}

INLINE gf_scalar gf_load(const gf_factor *factor) {
    return vec_splat(factor->bytes[0]);
}

INLINE gf_operand gf_split(vec a) {
    return a;
}

INLINE gf_sum gf_sum_of(vec a) {
    return (gf_sum){a, vec_splat(0), vec_splat(0)};
}

/* The 16-bit polynomial products of the first (0) or second (1) halves. */
INLINE vec wide_products(vec a, vec b, int half) {
#ifdef PQOV_SIMDE
    /* SIMDe has no PMULL. */
    uint16x8_t x = vreinterpretq_u16_u8(vec_zip8(a, vec_splat(0), half));
    uint16x8_t y = vreinterpretq_u16_u8(vec_zip8(b, vec_splat(0), half));
    uint16x8_t product = vdupq_n_u16(0);
    for (int bit = 0; bit < 8; bit++, x = vaddq_u16(x, x), y = vshrq_n_u16(y, 1)) {
        product = veorq_u16(product, vandq_u16(x, vsubq_u16(vdupq_n_u16(0), vandq_u16(y, vdupq_n_u16(1)))));
    }
    return vreinterpretq_u8_u16(product);
#else
    poly8x16_t x = vreinterpretq_p8_u8(a);
    poly8x16_t y = vreinterpretq_p8_u8(b);
    return vreinterpretq_u8_p16(half ? vmull_high_p8(x, y) : vmull_p8(vget_low_p8(x), vget_low_p8(y)));
#endif
}

INLINE gf_sum gf_sum_add(gf_sum sum, gf_operand a, gf_scalar scalar) {
    return (gf_sum){sum.reduced, vec_xor(sum.first, wide_products(a, scalar, 0)),
                    vec_xor(sum.second, wide_products(a, scalar, 1))};
}

INLINE vec gf_sum_value(gf_sum sum) {
    const gf_map times_x8 = gf_map_of(0x2f9a4dabd86c361b);
    vec low = vec_xor(sum.reduced, vuzp1q_u8(sum.first, sum.second));
    return vec_xor(low, gf_apply(times_x8, vuzp2q_u8(sum.first, sum.second)));
}

#endif
