/* Portable evaluation of the key's quadratic forms, for signing and for verification.
 *
 * x^T P x is taken in two steps: x^T P, which adds up whole rows, and then that row times x. */
#include "ref_rows.h"

#include <string.h>

void uov_system_from_key(uov_system *system, const uint8_t *vinegar, const uint8_t *P1_S,
                         uov_sign_work *work) {
    memset(system, 0, sizeof *system);
    memset(work->sum, 0, sizeof work->sum);
    for (size_t i = 0; i < UOV_V; i++) {
        gf_add_triangle_row(work->sum, P1_S + uov_triangle_at(UOV_V, i, i), vinegar, i, UOV_V);
    }
    gf_add_combination(system->y, work->sum, vinegar, 0, UOV_V, UOV_ENTRY_BYTES);
    gf_add_combination(system->L, P1_S + UOV_P1_BYTES, vinegar, 0, UOV_V, UOV_M_ROW_BYTES);
}

void uov_evaluate_var(uint8_t value[UOV_ENTRY_BYTES], const uint8_t *s, uov_source P, const uint8_t *P3,
                      uov_evaluate_work *work, uov_stream_rows *rows) {
    const uint8_t *b = s + UOV_VINEGAR_BYTES;
    uint8_t *oil_sum = work->sum + UOV_V_ROW_BYTES;

    memset(work->sum, 0, sizeof work->sum);
    for (size_t i = 0; i < UOV_V; i++) {
        gf_add_triangle_row(work->sum, uov_read_p1_row(P, i, rows), s, i, UOV_V);
        gf_add_scaled(oil_sum, uov_read_p2_row(P, i, rows), uov_element(s, i), UOV_M_ROW_BYTES);
    }
    for (size_t i = 0; i < UOV_M; i++) {
        gf_add_triangle_row(oil_sum, P3 + uov_triangle_at(UOV_M, i, i), b, i, UOV_M);
    }
    memset(value, 0, UOV_ENTRY_BYTES);
    gf_add_combination(value, work->sum, s, 0, UOV_N, UOV_ENTRY_BYTES);
}
