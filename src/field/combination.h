/* Linear combinations of short vectors, summed in registers. The including file defines COMBINATION_BYTES,
 * the length of its longest, and MOST_COMBINATIONS, how many it sums at once. */
#ifndef PQOV_COMBINATION_H
#define PQOV_COMBINATION_H

#include "gf_vec.h"

/* For each of a few sums that follow each other at out, whose factors lie stride apart: adds count vectors
 * that follow each other, each times its factor. All are len bytes, a constant small enough for registers. */
INLINE void add_combinations(uint8_t *out, size_t sums, const uint8_t *vectors, const gf_factor *factors,
                             size_t stride, size_t count, size_t len) {
    gf_sum total[MOST_COMBINATIONS][VECTORS(COMBINATION_BYTES)];
    UNROLL
    for (size_t k = 0; k < sums * VECTORS(len); k++) {
        const size_t c = k / VECTORS(len);
        total[c][k % VECTORS(len)] = gf_sum_of(vec_load_within(out + c * len, k % VECTORS(len), len));
    }
    for (size_t i = 0; i < count; i++, vectors += len) {
        gf_operand data[VECTORS(COMBINATION_BYTES)];
        UNROLL
        for (size_t c = 0; c < sums; c++) {
            gf_scalar scalar = gf_load(factors + c * stride + i);
            UNROLL
            for (size_t w = 0; w < VECTORS(len); w++) {
                if (c == 0) {
                    data[w] = gf_split(vec_pin(vec_load_within(vectors, w, len)));
                }
                total[c][w] = gf_sum_add(total[c][w], data[w], scalar);
            }
        }
    }
    UNROLL
    for (size_t k = 0; k < sums * VECTORS(len); k++) {
        const size_t c = k / VECTORS(len);
        vec_store_within(out + c * len, k % VECTORS(len), len, gf_sum_value(total[c][k % VECTORS(len)]));
    }
}

INLINE void add_combination(uint8_t *out, const uint8_t *vectors, const gf_factor *factors, size_t count,
                            size_t len) {
    add_combinations(out, 1, vectors, factors, 0, count, len);
}

#endif
