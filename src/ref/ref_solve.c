/* Portable constant-time Gauss-Jordan elimination. */
#include "gf.h"
#include "gf_words.h"
#include "kernel_inverse.h"

#include <string.h>

static void add_element(uint8_t *vector, size_t i, uint8_t element) {
    vector[i / UOV_PER_BYTE] ^= (uint8_t)(element << (i % UOV_PER_BYTE * 4));
}

/* Turns the first m columns of m rows, each of width bytes, into the identity. Returns all ones if it could.
 */
static size_t eliminate(uint8_t *rows, size_t width) {
    size_t invertible = SIZE_MAX;
    for (size_t p = 0; p < UOV_M; p++) {
        /* The columns before p are finished, and zero in the pivot row. */
        size_t done = p / UOV_PER_BYTE;
        size_t len = width - done;
        uint8_t *pivot_row = rows + p * width;

        for (size_t k = p + 1; k < UOV_M; k++) {
            gf_add(pivot_row + done, rows + k * width + done, ~ct_mask_nonzero(uov_element(pivot_row, p)),
                   len);
        }
        uint8_t pivot = uov_element(pivot_row, p);
        invertible &= ct_mask_nonzero(pivot);

        /* row + (1 / pivot + 1) row = row / pivot. */
        gf_add_scaled(pivot_row + done, pivot_row + done, gf_reciprocal(UOV_Q, pivot) ^ 1, len);
        for (size_t k = 0; k < UOV_M; k++) {
            if (k != p) {
                uint8_t *row = rows + k * width;
                gf_add_scaled(row + done, pivot_row + done, uov_element(row, p), len);
            }
        }
    }
    return invertible;
}

uint32_t uov_solve(uint8_t x[UOV_ENTRY_BYTES], uov_system *system, uov_sign_work *work) {
    const size_t width = UOV_ENTRY_BYTES + 1;

    memset(work->rows, 0, sizeof work->rows);
    for (size_t k = 0; k < UOV_M; k++) {
        for (size_t j = 0; j < UOV_M; j++) {
            add_element(work->rows + k * width, j, uov_element(system->L + j * UOV_ENTRY_BYTES, k));
        }
        add_element(work->rows + k * width, UOV_M, uov_element(system->y, k));
    }
    size_t invertible = eliminate(work->rows, width);

    memset(x, 0, UOV_ENTRY_BYTES);
    for (size_t k = 0; k < UOV_M; k++) {
        add_element(x, k, uov_element(work->rows + k * width, UOV_M));
    }
    return (uint32_t)invertible;
}

/* The rows of the transpose's inverse are the columns of the inverse. */
uint32_t uov_invert(uov_inverse *inverse, const uov_system *system, uov_invert_work *work) {
    const size_t width = 2 * UOV_ENTRY_BYTES;

    memset(work->rows, 0, sizeof work->rows);
    for (size_t j = 0; j < UOV_M; j++) {
        memcpy(work->rows + j * width, system->L + j * UOV_ENTRY_BYTES, UOV_ENTRY_BYTES);
        add_element(work->rows + j * width, UOV_M + j, 1);
    }
    size_t invertible = eliminate(work->rows, width);
    for (size_t j = 0; j < UOV_M; j++) {
        memcpy(inverse->columns + j * UOV_ENTRY_BYTES, work->rows + j * width + UOV_ENTRY_BYTES,
               UOV_ENTRY_BYTES);
    }
    return (uint32_t)invertible;
}

void uov_apply_inverse(uint8_t x[UOV_ENTRY_BYTES], const uov_inverse *inverse,
                       const uint8_t y[UOV_ENTRY_BYTES], uov_apply_inverse_work *work) {
    (void)work;
    memset(x, 0, UOV_ENTRY_BYTES);
    gf_add_combination(x, inverse->columns, y, 0, UOV_M, UOV_ENTRY_BYTES);
}
