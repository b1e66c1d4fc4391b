/* Arithmetic on whole rows of a matrix, for the kernels that work on machine words. */
#ifndef UOV_REF_ROWS_H
#define UOV_REF_ROWS_H

#include "uov/kernels.h"

#include "ref/gf_words.h"

/* Adds row i of a triangle, times x[i], to the sum of its rows. */
static inline void gf_add_triangle_row(uint8_t *sum, const uint8_t *row, const uint8_t *x, size_t i,
                                       size_t side) {
    gf_add_scaled(sum + i * UOV_ENTRY_BYTES, row, uov_element(x, i), (side - i) * UOV_ENTRY_BYTES);
}

#endif
