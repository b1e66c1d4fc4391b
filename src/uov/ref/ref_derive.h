/* Portable key derivation, which computes P3 and S from O, P1 and P2 in wire format.
 *
 * It makes one row of T = P1 O + P2 at a time, and at once adds what that row contributes to P3 and to S.
 * So it needs room for only a few rows. */
#include "ref_rows.h"

#include <string.h>

static const uint8_t *column(const uint8_t *O, size_t j) {
    return O + j * UOV_VINEGAR_BYTES;
}

/* Adds row i of P1 O to T. */
static void add_p1_times_oil(uint8_t *T, const uint8_t *P1_row, size_t i, const uint8_t *O) {
    for (size_t j = 0; j < UOV_M; j++) {
        gf_add_combination(T + j * UOV_ENTRY_BYTES, P1_row, column(O, j), i, UOV_V, UOV_ENTRY_BYTES);
    }
}

/* Adds what row i of T contributes to W = O^T T, folded into P3. */
static void add_to_p3(uint8_t *P3, const uint8_t *T, size_t i, const uint8_t *O) {
    /*@ loop unroll UOV_M; */
    for (size_t a = 0; a < UOV_M; a++) {
        uint8_t scalar = uov_element(column(O, a), i);
        gf_add_scaled(P3 + uov_triangle_at(UOV_M, a, a), T + a * UOV_ENTRY_BYTES, scalar,
                      (UOV_M - a) * UOV_ENTRY_BYTES);
        for (size_t b = 0; b < a; b++) {
            gf_add_scaled(P3 + uov_triangle_at(UOV_M, b, a), T + b * UOV_ENTRY_BYTES, scalar,
                          UOV_ENTRY_BYTES);
        }
    }
}

void uov_derive_public(uint8_t *P3, const uint8_t *O, uov_source P, uov_derive_public_work *work) {
    memset(P3, 0, UOV_P3_BYTES);
    for (size_t i = 0; i < UOV_V; i++) {
        memset(work->T, 0, UOV_M_ROW_BYTES);
        gf_add(work->T, uov_read_p2_row(P, i, &work->row), SIZE_MAX, UOV_M_ROW_BYTES);
        add_p1_times_oil(work->T, uov_read_p1_row(P, i, &work->row), i, O);
        add_to_p3(P3, work->T, i, O);
    }
}

void uov_derive_secret(uint8_t *P3, uint8_t *S, const uint8_t *O, const uint8_t *P1,
                       uov_derive_secret_work *work) {
    if (P3 != NULL) {
        memset(P3, 0, UOV_P3_BYTES);
    }
    memset(work->column, 0, sizeof work->column);
    /*@ loop unroll UOV_V; */
    for (size_t i = 0; i < UOV_V; i++) {
        uint8_t *row = S + i * UOV_M_ROW_BYTES;
        add_p1_times_oil(row, P1 + uov_triangle_at(UOV_V, i, i), i, O);
        if (P3 != NULL) {
            add_to_p3(P3, row, i, O);
        }
        /* Row i of P1^T O, in which the diagonal of P1 comes a second time and cancels. */
        for (size_t k = 0; k <= i; k++) {
            memcpy(work->column + k * UOV_ENTRY_BYTES, P1 + uov_triangle_at(UOV_V, k, i), UOV_ENTRY_BYTES);
        }
        for (size_t j = 0; j < UOV_M; j++) {
            gf_add_combination(row + j * UOV_ENTRY_BYTES, work->column, column(O, j), 0, i + 1,
                               UOV_ENTRY_BYTES);
        }
    }
}
