/* A check of the vector multiplications against the definition of the field, for CPUs and emulators that
 * advertise an instruction and get it wrong. */
#ifndef PQOV_SELF_TEST_H
#define PQOV_SELF_TEST_H

#include "gf_vec.h"

#include <string.h>

#define SCALAR 11 /* of the 16 that are prepared at once */

static int holds(vec result, const uint8_t expected[VEC_BYTES]) {
    uint8_t bytes[VEC_BYTES];
    vec_store(bytes, result);
    return memcmp(bytes, expected, VEC_BYTES) == 0;
}

/* Both nibbles of a pair times an element of GF(16). */
static uint8_t pair_product(uint8_t pair, uint8_t element) {
    return (uint8_t)(gf_product(16, pair & 15, element) | gf_product(16, pair >> 4, element) << 4);
}

static int gf_self_test(void) {
    uint8_t data[ROUND_UP(2 * LANE_BYTES, VEC_BYTES)];
    uint8_t product[VEC_BYTES];
    uint8_t block_product[VEC_BYTES];
    gf_factor factors[LANE_BYTES];
    gf_block blocks[LANE_BYTES];

    for (size_t i = 0; i < sizeof data; i++) {
        data[i] = (uint8_t)(0x57 + 0x9d * i);
    }
    const uint8_t scalar = gf_element(GF_Q, data, SCALAR);
    for (size_t i = 0; i < VEC_BYTES; i++) {
        product[i] = GF_Q == 16 ? pair_product(data[i], scalar) : gf_product(256, data[i], scalar);
        block_product[i] = 0;
        for (size_t row = 0; row < GF_BLOCK_DEPTH; row++) {
            block_product[i] ^=
                pair_product(data[(size_t)SCALAR * GF_BLOCK_DEPTH + row], data[i] >> (4 * row) & 15);
        }
    }
    gf_prepare(factors, gf_load_elements(data, 0));
    gf_prepare_blocks(blocks, data);

    vec input = vec_load(data);
    vec block_input = GF_BLOCK_DEPTH == 2 ? input : vec_low_nibbles(input);
    int right = holds(gf_add_product(vec_splat(0), input, gf_load(factors + SCALAR)), product) &&
                holds(gf_mul_block(block_input, gf_load_block(blocks + SCALAR)), block_product);

    /* Dividing the products gives the elements back: over GF(16), those in the low nibbles. */
    vec mask = vec_splat(GF_Q - 1);
    solver_operand dividend = gf_solver_split(gf_to_solver(vec_and(vec_load(product), mask)));
    vec quotient =
        gf_solver_mul(dividend, gf_solver_reciprocal(gf_to_solver(vec_splat(scalar)), vec_splat(0)));
    vec_store(product, vec_and(input, mask));
    return right && holds(gf_from_solver(quotient), product);
}

#endif
