/* Portable kernels that solve the linear system, or invert its matrix for a token.
 *
 * The system arrives column by column. It is copied into rows, with the right-hand side or the unit matrix
 * beside it, and field/row_elimination.h does the work. */
#include "ref_rows.h"
#include "uov/parts/prepared_kernels.h"

#include "field/row_elimination.h"

#include <string.h>

uint32_t uov_solve(uint8_t x[UOV_ENTRY_BYTES], uov_system *system, uov_sign_work *work) {
    const size_t width = UOV_ENTRY_BYTES + 1;

    memset(work->rows, 0, sizeof work->rows);
    for (size_t k = 0; k < UOV_M; k++) {
        for (size_t j = 0; j < UOV_M; j++) {
            add_element(work->rows + k * width, j, uov_element(system->L + j * UOV_ENTRY_BYTES, k));
        }
        add_element(work->rows + k * width, UOV_M, uov_element(system->y, k));
    }
    size_t invertible = eliminate_rows(work->rows, UOV_M, width);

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
    size_t invertible = eliminate_rows(work->rows, UOV_M, width);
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
