/* Portable constant-time Gauss-Jordan elimination. The including file declares gf_add and gf_add_scaled, its
 * copies of the loops in words.h. */
#ifndef PQOV_ROW_ELIMINATION_H
#define PQOV_ROW_ELIMINATION_H

#include "gf.h"

static inline void add_element(uint8_t *vector, size_t i, uint8_t element) {
    vector[i / GF_PER_BYTE] ^= (uint8_t)(element << (i % GF_PER_BYTE * 4));
}

/* Turns the square at the left of side rows, each of width bytes, into the identity. Returns all ones if it
 * could. */
static inline size_t eliminate_rows(uint8_t *rows, size_t side, size_t width) {
    size_t invertible = SIZE_MAX;
    /*@ loop unroll side; */
    for (size_t p = 0; p < side; p++) {
        /* The columns before p are finished, and zero in the pivot row. */
        size_t done = p / GF_PER_BYTE;
        size_t len = width - done;
        uint8_t *pivot_row = rows + p * width;

        for (size_t k = p + 1; k < side; k++) {
            gf_add(pivot_row + done, rows + k * width + done,
                   ~ct_mask_nonzero(gf_element(GF_Q, pivot_row, p)), len);
        }
        uint8_t pivot = gf_element(GF_Q, pivot_row, p);
        invertible &= ct_mask_nonzero(pivot);

        /* row + (1 / pivot + 1) row = row / pivot. */
        gf_add_scaled(pivot_row + done, pivot_row + done, gf_reciprocal(GF_Q, pivot) ^ 1, len);
        for (size_t k = 0; k < side; k++) {
            if (k != p) {
                uint8_t *row = rows + k * width;
                gf_add_scaled(row + done, pivot_row + done, gf_element(GF_Q, row, p), len);
            }
        }
    }
    return invertible;
}

#endif
