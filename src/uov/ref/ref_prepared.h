/* Portable kernels for prepared keys, whose rows simply follow each other, each from its diagonal on.
 *
 * A product with the key adds up its rows, each times one element of the vector. Machine words gain
 * nothing from a shared pass, so a batch is worked through one vector at a time. */
#include "keccak.h"
#include "ref_rows.h"
#include "uov/parts/prepared_kernels.h"

#include <string.h>

static size_t row_start(uov_matrix_kind kind, size_t i) {
    return (i * UOV_N - UOV_TRIANGLE(i) + i) * UOV_ENTRY_BYTES_OF(kind);
}

size_t uov_prepared_bytes(uov_matrix_kind kind) {
    return row_start(kind, UOV_ROWS_OF(kind));
}

void uov_prepare_row(uint8_t *matrix, uov_matrix_kind kind, size_t i, const uint8_t *row) {
    const size_t entry = UOV_ENTRY_BYTES_OF(kind);
    memcpy(matrix + row_start(kind, i), row + i * entry, (UOV_N - i) * entry);
}

/* sum = x^T matrix, over so many of its rows. */
static void sum_rows(uint8_t *sum, const uint8_t *x, size_t rows, const uint8_t *matrix,
                     uov_matrix_kind kind) {
    const size_t entry = UOV_ENTRY_BYTES_OF(kind);
    memset(sum, 0, UOV_N * entry);
    for (size_t i = 0; i < rows; i++) {
        gf_add_scaled(sum + i * entry, matrix + row_start(kind, i), uov_element(x, i), (UOV_N - i) * entry);
    }
}

/* sum = x^T matrix, and value = its first entries times x. */
static void evaluate_form(uint8_t *value, uint8_t *sum, const uint8_t *x, const uint8_t *matrix,
                          uov_matrix_kind kind) {
    const size_t entry = UOV_ENTRY_BYTES_OF(kind);
    sum_rows(sum, x, UOV_ROWS_OF(kind), matrix, kind);
    memset(value, 0, entry);
    gf_add_combination(value, sum, x, 0, UOV_ROWS_OF(kind), entry);
}

void uov_system_from_prepared(uov_system *system, const uint8_t *vinegar, const uint8_t *matrix,
                              uov_prepared_work *work) {
    evaluate_form(system->y, work->sum, vinegar, matrix, UOV_SECRET_MATRIX);
    memcpy(system->L, work->sum + UOV_V_ROW_BYTES, UOV_M_ROW_BYTES);
}

/* Words gain nothing from a shared pass. */
void uov_start_batch(uov_batch_work *work, const uint8_t *vectors, size_t stride, size_t count,
                     const uint8_t *matrix, uov_matrix_kind kind) {
    (void)vectors;
    (void)stride;
    (void)count;
    (void)kind;
    work->matrix = matrix;
}

void uov_system_from_batch(uov_system *system, const uint8_t *vinegar, size_t index, uov_batch_work *work) {
    (void)index;
    uov_system_from_prepared(system, vinegar, work->matrix, &work->one);
}

void uov_evaluate_prepared_var(uint8_t value[UOV_ENTRY_BYTES], const uint8_t *s, const uint8_t *matrix,
                               uov_prepared_work *work) {
    evaluate_form(value, work->sum, s, matrix, UOV_PUBLIC_MATRIX);
}

void uov_evaluate_compressed_var(uint8_t value[UOV_COMPRESSED_BYTES], const uint8_t *s, const uint8_t *matrix,
                                 const uint8_t *t, const uint8_t *C, uov_compressed_work *work) {
    evaluate_form(value, work->sum, s, matrix, UOV_COMPRESSED_MATRIX);
    gf_add_combination(value, C, t, 0, UOV_M, UOV_COMPRESSED_BYTES);
}

void uov_start_shrinking(uov_shrink_work *work, const uov_check_images *images) {
    work->images = (const uint8_t *)images;
}

void uov_shrink_entries(uint8_t *out, const uint8_t *entries, size_t count, const uov_shrink_work *work) {
    _Static_assert(UOV_CHECK_BYTES == sizeof(uint32_t), "an image is one word");
    for (size_t j = 0; j < count; j++) {
        uint32_t sum = 0;
        for (size_t k = 0; k < UOV_ENTRY_BYTES; k++) {
            const uint32_t byte = entries[j * UOV_ENTRY_BYTES + k];
            UNROLL
            for (size_t bit = 0; bit < 8; bit++) {
                uint32_t image;
                memcpy(&image, work->images + (8 * k + bit) * sizeof image, sizeof image);
                sum ^= image & (0 - (byte >> bit & 1));
            }
        }
        memcpy(out + j * sizeof sum, &sum, sizeof sum);
    }
}

/* Writes row j of C P3, from the square's row j and its column j. */
static void fold_row(uint8_t *row, size_t j, const uov_derive_check_work *work) {
    memcpy(row, (const uint8_t *)work->square[j] + j * UOV_CHECK_BYTES, (UOV_M - j) * UOV_CHECK_BYTES);
    for (size_t k = j + 1; k < UOV_M; k++) {
        gf_add(row + (k - j) * UOV_CHECK_BYTES, work->square[k][j], SIZE_MAX, UOV_CHECK_BYTES);
    }
}

/* The square is O^T (C P1 O + C P2). */
static void fill_square(uov_derive_check_work *work, const uint8_t *matrix, const uint8_t *O) {
    memset(work->square, 0, sizeof work->square);
    for (size_t j = 0; j < UOV_M; j++) {
        sum_rows(work->sum, O + j * UOV_VINEGAR_BYTES, UOV_V, matrix, UOV_CHECK_MATRIX);
        memcpy(work->square[j], work->sum + UOV_V * UOV_CHECK_BYTES, sizeof work->square[j]);
        for (size_t k = 0; k < UOV_M; k++) {
            gf_add_combination(work->square[j][k], work->sum, O + k * UOV_VINEGAR_BYTES, 0, UOV_V,
                               UOV_CHECK_BYTES);
        }
    }
}

void uov_derive_check(uint8_t *matrix, const uint8_t *O, uov_derive_check_work *work) {
    fill_square(work, matrix, O);
    for (size_t j = 0; j < UOV_M; j++) {
        fold_row(matrix + row_start(UOV_CHECK_MATRIX, UOV_V + j), j, work);
    }
}

void uov_evaluate_check(uint8_t value[UOV_CHECK_BYTES], const uint8_t *s, const uint8_t *matrix,
                        const uint8_t *t, const uint8_t *C, uov_prepared_work *work) {
    evaluate_form(value, work->sum, s, matrix, UOV_CHECK_MATRIX);
    gf_add_combination(value, C, t, 0, UOV_M, UOV_CHECK_BYTES);
}

void uov_evaluate_in_batch(uint8_t *value, const uint8_t *s, const uint8_t *t, const uint8_t *C, size_t index,
                           uov_matrix_kind kind, uov_batch_work *work) {
    (void)index;
    if (kind == UOV_CHECK_MATRIX) {
        uov_evaluate_check(value, s, work->matrix, t, C, &work->one);
    } else if (kind == UOV_COMPRESSED_MATRIX) {
        uov_evaluate_compressed_var(value, s, work->matrix, t, C, &work->compressed);
    } else {
        uov_evaluate_prepared_var(value, s, work->matrix, &work->one);
        gf_add(value, t, SIZE_MAX, UOV_ENTRY_BYTES);
    }
}

void uov_permute_states(uint64_t *lanes) {
    keccak_permute(lanes);
}
