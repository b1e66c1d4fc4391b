/* The vector kernel that evaluates a public key.
 *
 * The signature is public, so rows whose scalar is zero are neither read nor generated, and rows with equal
 * scalars are added before they are multiplied. */
#include "kernel.h"
#include "sweep.h"

#include <string.h>

#define NO_ROW 255
_Static_assert(UOV_V < NO_ROW, "row numbers are bytes");

/* The rows with a nonzero scalar: those that share it with no other, and chains of those that do. */
typedef struct {
    uint8_t single[UOV_V];
    uint8_t chain[UOV_V];
    uint8_t next[UOV_V];
    size_t singles, chains;
} row_groups;

static void group_rows_var(row_groups *groups, const uint8_t *scalars, size_t count) {
    uint8_t first[UOV_Q];
    size_t singles = 0;
    size_t chains = 0;

    memset(first, NO_ROW, sizeof first);
    for (size_t i = count; SWEEP_EQUAL_ROWS > 1 && i-- > 0;) {
        groups->next[i] = first[uov_element(scalars, i)];
        first[uov_element(scalars, i)] = (uint8_t)i;
    }
    /* Without branches, which would be mispredicted. */
    for (size_t i = 0; i < count; i++) {
        uint8_t scalar = uov_element(scalars, i);
        int leads = (scalar != 0) & (SWEEP_EQUAL_ROWS == 1 || first[scalar] == i);
        int alone = SWEEP_EQUAL_ROWS == 1 || groups->next[i] == NO_ROW;
        groups->single[singles] = groups->chain[chains] = (uint8_t)i;
        singles += (size_t)(leads & alone);
        chains += (size_t)(leads & !alone);
    }
    groups->singles = singles;
    groups->chains = chains;
}

static NO_INLINE void sweep_singles(uint8_t *sum, size_t width, row_batch *batch) {
    sweep(sum, width, batch, 0);
}

static NO_INLINE void sweep_chain(uint8_t *sum, size_t width, row_batch *batch) {
    sweep(sum, width, batch, 1);
}

INLINE void add_rows_var(uint8_t *sum, row_matrix matrix, const row_groups *groups, const gf_factor *factors,
                         uov_stream_rows *rows) {
    const size_t width = matrix.columns * UOV_ENTRY_BYTES;
    row_batch batch = {.count = 0};

    for (size_t k = 0; k < groups->singles; k++) {
        batch_add(&batch, matrix, groups->single[k], factors + groups->single[k], rows);
        if (batch.count == SWEEP_ROWS || k + 1 == groups->singles) {
            sweep_singles(sum, width, &batch);
        }
    }
    for (size_t k = 0; k < groups->chains; k++) {
        for (size_t i = groups->chain[k]; i != NO_ROW; i = groups->next[i]) {
            batch_add(&batch, matrix, i, factors + i, rows);
            if (batch.count == SWEEP_EQUAL_ROWS || groups->next[i] == NO_ROW) {
                sweep_chain(sum, width, &batch);
            }
        }
    }
}

void uov_evaluate_var(uint8_t value[UOV_ENTRY_BYTES], const uint8_t *s, uov_source P, const uint8_t *P3,
                      uov_evaluate_work *work, uov_stream_rows *rows) {
    const gf_factor *a = work->factors;
    const gf_factor *b = work->factors + UOV_V;
    row_groups groups = {.singles = 0};

    gf_prepare_all(work->factors, s, UOV_N);
    memset(work->sum, 0, sizeof work->sum);
    memset(work->oil_sum, 0, sizeof work->oil_sum);

    group_rows_var(&groups, s, UOV_V);
    add_rows_var(work->sum, (row_matrix){P, 0, UOV_V, 1}, &groups, a, rows);
    sweep_finish(work->sum, UOV_V_ROW_BYTES);
    memset(value, 0, UOV_ENTRY_BYTES);
    add_combination(value, work->sum, a, UOV_V, UOV_ENTRY_BYTES);

    add_rows_var(work->oil_sum, (row_matrix){P, UOV_P1_BYTES, UOV_M, 0}, &groups, a, rows);
    group_rows_var(&groups, s + UOV_VINEGAR_BYTES, UOV_M);
    add_rows_var(work->oil_sum, (row_matrix){{.bytes = P3}, 0, UOV_M, 1}, &groups, b, rows);
    sweep_finish(work->oil_sum, UOV_M_ROW_BYTES);
    add_combination(value, work->oil_sum, b, UOV_M, UOV_ENTRY_BYTES);
}
