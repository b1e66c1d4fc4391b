/* The vector kernel that evaluates a public key in wire format at a signature s.
 *
 * It adds up the rows of the key, each times its element of s, and multiplies that one row by s again. The
 * signature is public. So rows whose element is zero are not generated, and over GF(16) rows
 * with equal elements can be added before they are multiplied. */
#include "sweep.h"
#include "uov/kernels.h"

#include <string.h>

/* Two matrices of one width: v rows, and below them any more. */
typedef struct {
    row_matrix upper, lower;
    size_t rows;
} stacked_rows;

INLINE void add_row(row_batch *batch, stacked_rows matrix, size_t i, const gf_factor *factors,
                    uov_stream_rows *rows) {
    if (i < UOV_V) {
        batch_add(batch, matrix.upper, i, factors + i, rows);
    } else {
        batch_add(batch, matrix.lower, i - UOV_V, factors + i, rows);
    }
}

SWEEPER void sweep_singles(uint8_t *sum, size_t width, row_batch *batch) {
    sweep(sum, width, batch, VERIFY_FETCHES_AHEAD ? FETCH_AHEAD : 0);
}

INLINE void sum_in_order_var(uint8_t *sum, size_t width, stacked_rows matrix, const uint8_t *s,
                             const gf_factor *factors, uov_stream_rows *rows) {
    row_batch batch = {.count = 0};
    for (size_t i = 0; i < matrix.rows; i++) {
        /* Leaving out a stored row would cost more, in mispredicted branches, than it saves. */
        if (matrix.upper.source.bytes != NULL || uov_element(s, i) != 0) {
            add_row(&batch, matrix, i, factors, rows);
        }
        if (batch.count == SWEEP_ROWS || i + 1 == matrix.rows) {
            sweep_singles(sum, width, &batch);
        }
    }
}

/* The rows of each value of GF(16), in order. Reading a batch past a value's last row finds some other row.
 */
typedef struct {
    uint8_t rows[16][ROUND_UP(UOV_N + SWEEP_MAX, 16)];
    uint8_t in_vinegar[16], in_all[16];
} rows_by_value;

#define GROUPS_ROWS (SWEEP_EQUAL_ROWS > 1 && UOV_N < 256)

static void group_rows_var(rows_by_value *groups, const uint8_t *s) {
    uint32_t counts[16] = {0};
    for (size_t at = 0; at < UOV_N / 2; at++) {
        for (size_t value = 0; at == UOV_V / 2 && value < 16; value++) {
            groups->in_vinegar[value] = (uint8_t)counts[value];
        }
        groups->rows[s[at] & 15][counts[s[at] & 15]++] = (uint8_t)(2 * at);
        groups->rows[s[at] >> 4][counts[s[at] >> 4]++] = (uint8_t)(2 * at + 1);
    }
    for (size_t value = 0; value < 16; value++) {
        groups->in_all[value] = (uint8_t)counts[value];
        memset(groups->rows[value] + counts[value], 0, SWEEP_MAX);
    }
}

static NO_INLINE void sweep_equals(uint8_t *sum, size_t width, row_batch *batch) {
    sweep(sum, width, batch, EQUAL_FACTORS);
}

/* Without a branch on the count or on a row, since either would be mispredicted. */
INLINE void fill_from_memory(row_batch *batch, stacked_rows matrix, const uint8_t *numbers) {
    UNROLL
    for (size_t r = 0; r < SWEEP_EQUAL_ROWS; r++) {
        const size_t i = MIN_OF(numbers[r], matrix.rows - 1);
        const size_t below = 0 - (size_t)(i >= UOV_V);
        const size_t lower_i = (i - UOV_V) & below;
        const uint8_t *const bases[2] = {row_base(matrix.upper, i & ~below), row_base(matrix.lower, lower_i)};
        batch->base[r] = bases[below & 1];
        batch->start[r] = row_start(matrix.upper, i & ~below) + row_start(matrix.lower, lower_i);
        fetch_soon(batch->base[r], batch->start[r], VERIFY_FETCHES_AHEAD ? CACHE_LINE : 0);
    }
}

INLINE void sum_by_value_var(uint8_t *sum, size_t width, stacked_rows matrix, const rows_by_value *groups,
                             const gf_factor *factors, uov_stream_rows *rows) {
    row_batch batch = {.count = 0};
    for (size_t value = 1; value < 16; value++) {
        const uint8_t *numbers = groups->rows[value];
        size_t left = matrix.rows == UOV_V ? groups->in_vinegar[value] : groups->in_all[value];
        for (size_t count; left > 0; left -= count, numbers += count) {
            count = MIN_OF(left, SWEEP_EQUAL_ROWS);
            if (matrix.upper.source.bytes != NULL) {
                fill_from_memory(&batch, matrix, numbers);
                batch.factor[0] = factors + numbers[0];
                batch.count = count;
            }
            while (batch.count < count) {
                add_row(&batch, matrix, numbers[batch.count], factors, rows);
            }
            sweep_equals(sum, width, &batch);
        }
    }
}

/* value += the form whose matrix has these rows, and the columns from first on. */
INLINE void add_form_var(uint8_t *value, stacked_rows matrix, size_t first, const uint8_t *s,
                         const rows_by_value *groups, uov_evaluate_work *work, uov_stream_rows *rows) {
    const size_t width = matrix.upper.columns * UOV_ENTRY_BYTES;
    memset(work->sum, 0, PADDED(width));
    if (GROUPS_ROWS) {
        sum_by_value_var(work->sum, width, matrix, groups, work->factors, rows);
    } else {
        sum_in_order_var(work->sum, width, matrix, s, work->factors, rows);
    }
    sweep_finish(work->sum, width);
    add_combination(value, work->sum, work->factors + first, matrix.upper.columns, UOV_ENTRY_BYTES);
}

void uov_evaluate_var(uint8_t value[UOV_ENTRY_BYTES], const uint8_t *s, uov_source P, const uint8_t *P3,
                      uov_evaluate_work *work, uov_stream_rows *rows) {
    const row_matrix P1_rows = {P, 0, UOV_V, 1};
    const row_matrix P2_rows = {P, UOV_P1_BYTES, UOV_M, 0};
    const row_matrix P3_rows = {{.bytes = P3}, 0, UOV_M, 1};
    rows_by_value room;
    const rows_by_value *groups = GROUPS_ROWS ? &room : NULL;

    if (GROUPS_ROWS) {
        group_rows_var(&room, s);
    }
    gf_prepare_all(work->factors, s, UOV_N);
    memset(value, 0, UOV_ENTRY_BYTES);
    add_form_var(value, (stacked_rows){P1_rows, P1_rows, UOV_V}, 0, s, groups, work, rows);
    add_form_var(value, (stacked_rows){P2_rows, P3_rows, UOV_N}, UOV_V, s, groups, work, rows);
}
