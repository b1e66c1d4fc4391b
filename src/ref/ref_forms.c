/* Portable evaluation of the key's quadratic forms, for signing and for verification.
 *
 * x^T P x is taken in two steps: x^T P, which adds up whole rows, and then that row times x. */
#include "gf_words.h"
#include "kernel.h"

#include <string.h>

/* Adds row i of a triangle, times x[i], to the sum of its rows. */
static void add_triangle_row(uint8_t *sum, const uint8_t *row, const uint8_t *x, size_t i, size_t side) {
    gf_add_scaled(sum + i * UOV_ENTRY_BYTES, row, uov_element(x, i), (side - i) * UOV_ENTRY_BYTES);
}

void uov_system_from_key(uov_system *system, const uint8_t *vinegar, const uint8_t *P1_S,
                         uov_sign_work *work) {
    memset(system, 0, sizeof *system);
    memset(work->sum, 0, sizeof work->sum);
    for (size_t i = 0; i < UOV_V; i++) {
        add_triangle_row(work->sum, P1_S + uov_triangle_at(UOV_V, i, i), vinegar, i, UOV_V);
    }
    gf_add_combination(system->y, work->sum, vinegar, 0, UOV_V, UOV_ENTRY_BYTES);
    gf_add_combination(system->L, P1_S + UOV_P1_BYTES, vinegar, 0, UOV_V, UOV_M_ROW_BYTES);
}

/* L = (vinegar^T (P1 + P1^T)) O + vinegar^T P2. */
void uov_system_from_seed(uov_system *system, const uint8_t *vinegar, const uint8_t *O, aes_ctr *stream,
                          uov_seed_work *work, uov_stream_rows *rows) {
    uov_source P = {.stream = stream};
    memset(system, 0, sizeof *system);
    memset(work->sum, 0, sizeof work->sum);
    for (size_t i = 0; i < UOV_V; i++) {
        const uint8_t *row = uov_read_p1_row(P, i, rows);
        uint8_t *entry = work->sum + i * UOV_ENTRY_BYTES;
        add_triangle_row(work->sum, row, vinegar, i, UOV_V);
        /* No later row reaches entry i of vinegar^T P1, so y takes it now, before P1 vinegar joins it. */
        gf_add_scaled(system->y, entry, uov_element(vinegar, i), UOV_ENTRY_BYTES);
        gf_add_combination(entry, row, vinegar, i, UOV_V, UOV_ENTRY_BYTES);
        gf_add_scaled(system->L, uov_read_p2_row(P, i, rows), uov_element(vinegar, i), UOV_M_ROW_BYTES);
    }
    for (size_t j = 0; j < UOV_M; j++) {
        gf_add_combination(system->L + j * UOV_ENTRY_BYTES, work->sum, O + j * UOV_VINEGAR_BYTES, 0, UOV_V,
                           UOV_ENTRY_BYTES);
    }
}

void uov_apply_oil(uint8_t *vinegar, const uint8_t *O, const uint8_t *x, uov_sign_work *work) {
    (void)work;
    gf_add_combination(vinegar, O, x, 0, UOV_M, UOV_VINEGAR_BYTES);
}

void uov_evaluate_var(uint8_t value[UOV_ENTRY_BYTES], const uint8_t *s, uov_source P, const uint8_t *P3,
                      uov_evaluate_work *work, uov_stream_rows *rows) {
    const uint8_t *b = s + UOV_VINEGAR_BYTES;
    uint8_t *oil_sum = work->sum + UOV_V_ROW_BYTES;

    memset(work->sum, 0, sizeof work->sum);
    for (size_t i = 0; i < UOV_V; i++) {
        add_triangle_row(work->sum, uov_read_p1_row(P, i, rows), s, i, UOV_V);
        gf_add_scaled(oil_sum, uov_read_p2_row(P, i, rows), uov_element(s, i), UOV_M_ROW_BYTES);
    }
    for (size_t i = 0; i < UOV_M; i++) {
        add_triangle_row(oil_sum, P3 + uov_triangle_at(UOV_M, i, i), b, i, UOV_M);
    }
    memset(value, 0, UOV_ENTRY_BYTES);
    gf_add_combination(value, work->sum, s, 0, UOV_N, UOV_ENTRY_BYTES);
}
