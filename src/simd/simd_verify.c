/* The vector kernel that evaluates a public key.
 *
 * The signature is public, so rows whose scalar is zero are neither read nor generated, and rows with equal
 * scalars are added before they are multiplied. */
#include "kernel.h"
#include "sweep.h"

#include <string.h>

#define NO_ROW UINT16_MAX

/* The rows with a nonzero scalar: those that share it with no other, and chains of those that do. */
typedef struct {
    uint16_t single[UOV_N];
    uint16_t chain[UOV_N];
    uint16_t next[UOV_N];
    size_t singles, chains;
} row_groups;

static void group_rows_var(row_groups *groups, const uint8_t *scalars, size_t count) {
    uint16_t first[UOV_Q];
    size_t singles = 0;
    size_t chains = 0;

    memset(first, 255, sizeof first);
    for (size_t i = count; SWEEP_EQUAL_ROWS > 1 && i-- > 0;) {
        groups->next[i] = first[uov_element(scalars, i)];
        first[uov_element(scalars, i)] = (uint16_t)i;
    }
    /* Without branches, which would be mispredicted. */
    for (size_t i = 0; i < count; i++) {
        uint8_t scalar = uov_element(scalars, i);
        int leads = (scalar != 0) & (SWEEP_EQUAL_ROWS == 1 || first[scalar] == i);
        int alone = SWEEP_EQUAL_ROWS == 1 || groups->next[i] == NO_ROW;
        groups->single[singles] = groups->chain[chains] = (uint16_t)i;
        singles += (size_t)(leads & alone);
        chains += (size_t)(leads & !alone);
    }
    groups->singles = singles;
    groups->chains = chains;
}

static NO_INLINE void sweep_singles(uint8_t *sum, size_t width, row_batch *batch) {
    sweep(sum, width, batch, VERIFY_FETCHES_AHEAD ? FETCH_AHEAD : 0);
}

static NO_INLINE void sweep_chain(uint8_t *sum, size_t width, row_batch *batch) {
    sweep(sum, width, batch, EQUAL_FACTORS);
}

/* Row i of the upper matrix or, past its v rows, a row of the lower one. */
INLINE void add_row(row_batch *batch, row_matrix upper, row_matrix lower, size_t i, const gf_factor *factors,
                    uov_stream_rows *rows) {
    if (i < UOV_V) {
        batch_add(batch, upper, i, factors + i, rows);
    } else {
        batch_add(batch, lower, i - UOV_V, factors + i, rows);
    }
}

/* sum = the first count elements of s times two matrices of one width, one above the other. */
INLINE void sum_rows_var(uint8_t *sum, row_matrix upper, row_matrix lower, const uint8_t *s, size_t count,
                         const gf_factor *factors, uov_stream_rows *rows) {
    const size_t width = upper.columns * UOV_ENTRY_BYTES;
    row_batch batch = {.count = 0};
    row_groups groups;

    memset(sum, 0, PADDED(width));
    group_rows_var(&groups, s, count);
    for (size_t k = 0; k < groups.singles; k++) {
        add_row(&batch, upper, lower, groups.single[k], factors, rows);
        if (batch.count == SWEEP_ROWS || k + 1 == groups.singles) {
            sweep_singles(sum, width, &batch);
        }
    }
    for (size_t k = 0; SWEEP_EQUAL_ROWS > 1 && k < groups.chains; k++) {
        for (size_t i = groups.chain[k]; i != NO_ROW; i = groups.next[i]) {
            add_row(&batch, upper, lower, i, factors, rows);
            if (VERIFY_FETCHES_AHEAD) {
                fetch_soon(batch.base[batch.count - 1], batch.start[batch.count - 1], 4 * CACHE_LINE);
            }
            if (batch.count == SWEEP_EQUAL_ROWS || groups.next[i] == NO_ROW) {
                sweep_chain(sum, width, &batch);
            }
        }
    }
    sweep_finish(sum, width);
}

void uov_evaluate_var(uint8_t value[UOV_ENTRY_BYTES], const uint8_t *s, uov_source P, const uint8_t *P3,
                      uov_evaluate_work *work, uov_stream_rows *rows) {
    const row_matrix P1_rows = {P, 0, UOV_V, 1};
    const row_matrix P2_rows = {P, UOV_P1_BYTES, UOV_M, 0};
    const row_matrix P3_rows = {{.bytes = P3}, 0, UOV_M, 1};

    gf_prepare_all(work->factors, s, UOV_N);
    memset(value, 0, UOV_ENTRY_BYTES);
    sum_rows_var(work->sum, P1_rows, P1_rows, s, UOV_V, work->factors, rows);
    add_combination(value, work->sum, work->factors, UOV_V, UOV_ENTRY_BYTES);
    sum_rows_var(work->sum, P2_rows, P3_rows, s, UOV_N, work->factors, rows);
    add_combination(value, work->sum, work->factors + UOV_V, UOV_M, UOV_ENTRY_BYTES);
}
