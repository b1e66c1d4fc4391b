/* Maps, blocks and the solver's form, by looking up each nibble in a table held in a register. See
 * isa_contract.h.
 */
#ifndef PQOV_GF_LOOKUP_H
#define PQOV_GF_LOOKUP_H

#include "gf_common.h"

typedef struct {
    vec low, high;
} gf_map, nibble_planes, solver_scalar, solver_operand;

INLINE nibble_planes split_nibbles(vec a) {
    return (nibble_planes){vec_low_nibbles(a), vec_high_nibbles(a)};
}

INLINE vec look_up_both(nibble_planes a, gf_map tables) {
    return vec_xor(vec_lookup(tables.low, a.low), vec_lookup(tables.high, a.high));
}

INLINE vec gf_apply(gf_map map, vec a) {
    return look_up_both(split_nibbles(a), map);
}

/* Entries first to first + 7 of the table of a linear map of nibbles. */
INLINE uint64_t half_table(uint64_t images, unsigned first) {
    return ((images & 255) * 0x0100010001000100) ^ ((images >> 8 & 255) * 0x0101000001010000) ^
           ((images >> 16 & 255) * 0x0101010100000000) ^
           ((images >> 24 & 255) * 0x0101010101010101 * (first / 8));
}

INLINE gf_map gf_map_of(uint64_t images) {
    return (gf_map){vec_lane_of(half_table(images, 8), half_table(images, 0)),
                    vec_lane_of(half_table(images >> 32, 8), half_table(images >> 32, 0))};
}

/* Makes count vectors, stride bytes apart. Each lane of vector k is the table of the linear map whose four
 * images are byte k of that lane of image[0] to image[3]. */
INLINE void store_tables(uint8_t *out, size_t stride, const vec image[4], int count) {
    /* A table is the XOR of a look-up by the nibble's two low bits and one by its two high bits. */
    const vec by_low = vec_lane_of(0x0302010003020100, 0x0302010003020100);
    const vec by_high = vec_lane_of(0x0707070706060606, 0x0505050504040404);
    const vec zero = vec_splat(0);
    UNROLL
    for (int half = 0; half < DIV_UP(count, 8); half++) {
        vec pairs[4] = {vec_zip8(zero, image[0], half), vec_zip8(image[1], vec_xor(image[0], image[1]), half),
                        vec_zip8(zero, image[2], half),
                        vec_zip8(image[3], vec_xor(image[2], image[3]), half)};
        UNROLL
        for (int k = 0; k < MIN_OF(count, 8); k++) {
            vec both =
                vec_zip32(vec_zip16(pairs[0], pairs[1], k & 4), vec_zip16(pairs[2], pairs[3], k & 4), k & 2);
            vec offset = vec_splat(k & 1 ? 8 : 0);
            vec_store(
                out + (size_t)(8 * half + k) * stride,
                vec_xor(vec_lookup(both, vec_or(by_low, offset)), vec_lookup(both, vec_or(by_high, offset))));
        }
    }
}

#define EVEN_BYTES 0x0e0c0a0806040200
#define ODD_BYTES 0x0f0d0b0907050301

INLINE void store_blocks(gf_block *out, vec pairs) {
    vec image[4] = {pairs};
    /* Dealt to the lanes in turn, so that the tables come out in order. */
    if (VEC_LANES == 2) {
        image[0] = vec_lookup(pairs, vec_by_lane(EVEN_BYTES, ODD_BYTES, 0, 0));
    } else if (VEC_LANES == 4) {
        image[0] = vec_lookup(pairs, vec_by_lane(0x0c080400, 0x0d090501, 0x0e0a0602, 0x0f0b0703));
    }
    UNROLL
    for (int bit = 1; bit < 4; bit++) {
        image[bit] = gf_apply(gf_map_of(MAP_NIBBLES_TIMES_X), image[bit - 1]);
    }
    store_tables((uint8_t *)out, VEC_BYTES, image, LANE_BYTES / VEC_LANES);
}

INLINE void gf_prepare_blocks(gf_block *out, const uint8_t *pairs) {
    store_blocks(out, vec_load_lane(pairs));
}

INLINE vec gf_load_block(const gf_block *block) {
    return vec_load_lane(block->bytes);
}

INLINE vec gf_mul_block(vec a, vec block) {
    return vec_lookup(block, a);
}

/* The solver works in the tower, where a scalar's tables come straight from logarithms in GF(16). */

INLINE vec gf_to_solver(vec a) {
    return GF_Q == 16 ? a : gf_apply(gf_map_of(MAP_TO_TOWER), a);
}

INLINE vec gf_from_solver(vec a) {
    return GF_Q == 16 ? a : gf_apply(gf_map_of(MAP_FROM_TOWER), a);
}

/* Logarithms to the base x. That of zero is above 127 and stays so in a sum, where a look-up gives zero. */
#define LOGS vec_lane_of(0x0c0b0d0607090e03, 0x0a050802040100e0)
#define LOGS_OF_RECIPROCALS vec_lane_of(0x030402090806010c, 0x050a070d0b0e00e0)
#define POWERS vec_lane_of(0x00090d0f0e070a05, 0x0b0c060308040201)
#define POWERS_TIMES_B vec_lane_of(0x0090d0f0e070a050, 0xb0c0603080402010)
#define POWERS_TIMES_B_SQUARED vec_lane_of(0x0094d2f1e97daf5e, 0xb7ca653b8c462318)

INLINE vec log_sum(vec a, vec b) {
    vec sum = vec_add(a, b);
    return vec_min(sum, vec_add(sum, vec_splat(256 - 15)));
}

INLINE vec gf_to_bytewise(vec a) {
    return vec_lookup(LOGS, a);
}

INLINE vec gf_bytewise_mul(vec a, vec b) {
    return vec_lookup(POWERS, log_sum(a, b));
}

INLINE vec gf_from_bytewise(vec sum) {
    return sum;
}

/* The tables of c + d b. */
INLINE solver_scalar tables_of_logs(vec log_c, vec log_d) {
    vec c = log_sum(LOGS, log_c);
    vec d = log_sum(LOGS, log_d);
    return (solver_scalar){vec_xor(vec_lookup(POWERS, c), vec_lookup(POWERS_TIMES_B, d)),
                           vec_xor(vec_lookup(POWERS_TIMES_B, c), vec_lookup(POWERS_TIMES_B_SQUARED, d))};
}

INLINE solver_scalar gf_solver_scalar(vec a) {
    return tables_of_logs(vec_lookup(LOGS, vec_low_nibbles(a)), vec_lookup(LOGS, vec_high_nibbles(a)));
}

/* 1 / (c + d b) = (c + d + d b) / (c (c + d) + NU d^2). */
INLINE solver_scalar gf_solver_reciprocal(vec a, vec index) {
    if (GF_Q == 16) {
        vec table = vec_lookup(POWERS, log_sum(LOGS, vec_lookup(vec_lookup(LOGS_OF_RECIPROCALS, a), index)));
        return (solver_scalar){table, table};
    }
    vec c = vec_low_nibbles(a);
    vec d = vec_high_nibbles(a);
    vec log_both = vec_lookup(LOGS, vec_xor(c, d));
    vec nu_d_squared = vec_lookup(gf_map_of(0x0a0b0608).low, d);
    vec norm = vec_xor(vec_lookup(POWERS, log_sum(vec_lookup(LOGS, c), log_both)), nu_d_squared);
    vec log_scale = vec_lookup(LOGS_OF_RECIPROCALS, norm);
    return tables_of_logs(vec_lookup(log_sum(log_both, log_scale), index),
                          vec_lookup(log_sum(vec_lookup(LOGS, d), log_scale), index));
}

INLINE solver_operand gf_solver_split(vec a) {
    return GF_Q == 16 ? (solver_operand){a, a} : split_nibbles(a);
}

INLINE vec gf_solver_mul(solver_operand a, solver_scalar scalar) {
    return GF_Q == 16 ? vec_lookup(scalar.low, a.low) : look_up_both(a, scalar);
}

#endif
