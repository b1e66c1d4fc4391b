/* Vector kernels that build the linear system of a signature, and that apply O.
 *
 * Both halves of the system are sums of the key's rows, each times one element of the vinegar. The sum
 * over S is L, with one entry for each column. The sum over P1 is a row of entries, which is multiplied by
 * the vinegar once more to give y. Keys are in wire format. */
#include "sweep.h"
#include "uov/kernels.h"

#include <string.h>

SWEEPER void sweep_rows(uint8_t *sum, size_t width, row_batch *batch) {
    sweep(sum, width, batch, SIGN_FETCHES_AHEAD ? FETCH_AHEAD : 0);
}

/* sum = vinegar^T matrix. For P1, u becomes P1 vinegar unless it is NULL. */
INLINE void vinegar_times(uint8_t *sum, uint8_t *u, row_matrix matrix, const gf_factor *vinegar,
                          uov_stream_rows *rows) {
    const size_t width = matrix.columns * UOV_ENTRY_BYTES;
    row_batch batch = {.count = 0};

    memset(sum, 0, PADDED(width));
    for (size_t i = 0; i < UOV_V; i++) {
        batch_add(&batch, matrix, i, vinegar + i, rows);
        if (u != NULL) {
            size_t start = i * UOV_ENTRY_BYTES;
            add_combination(u + start, batch.base[batch.count - 1] + start, vinegar + i, UOV_V - i,
                            UOV_ENTRY_BYTES);
        }
        if (batch.count == SWEEP_ROWS || i == UOV_V - 1) {
            sweep_rows(sum, width, &batch);
        }
    }
    sweep_finish(sum, width);
}

/* y, and vinegar^T P2 or vinegar^T S in L. Leaves vinegar^T P1 in the workspace. */
INLINE void start_system(uov_system *system, uint8_t *u, const uint8_t *vinegar, uov_source source,
                         product_work *work, uov_stream_rows *rows) {
    gf_prepare_all(work->factors, vinegar, UOV_V);
    vinegar_times(work->sum, u, (row_matrix){source, 0, UOV_V, 1}, work->factors, rows);
    memset(system->y, 0, UOV_ENTRY_BYTES);
    add_combination(system->y, work->sum, work->factors, UOV_V, UOV_ENTRY_BYTES);
    vinegar_times(system->L, NULL, (row_matrix){source, UOV_P1_BYTES, UOV_M, 0}, work->factors, rows);
}

void uov_system_from_key(uov_system *system, const uint8_t *vinegar, const uint8_t *P1_S,
                         uov_sign_work *work) {
    start_system(system, NULL, vinegar, (uov_source){.bytes = P1_S}, &work->product, NULL);
}

/* For count columns from j on. */
INLINE void add_u_times_oil(uov_system *system, const uint8_t *O, size_t j, size_t count,
                            uov_seed_work *work) {
    gf_prepare_all(work->oil, O + j * UOV_VINEGAR_BYTES, count * UOV_V);
    add_combinations(system->L + j * UOV_ENTRY_BYTES, count, work->u, work->oil, UOV_V, UOV_V,
                     UOV_ENTRY_BYTES);
}

/* L = u O + vinegar^T P2, with u = vinegar^T (P1 + P1^T). */
void uov_system_from_seed(uov_system *system, const uint8_t *vinegar, const uint8_t *O, aes_ctr *stream,
                          uov_seed_work *work, uov_stream_rows *rows) {
    memset(work->u, 0, sizeof work->u);
    start_system(system, work->u, vinegar, (uov_source){.stream = stream}, &work->product, rows);
    for (size_t at = 0; at < UOV_V_ROW_BYTES; at += UOV_ENTRY_BYTES) {
        entry_add(work->u + at, work->u + at, work->product.sum + at);
    }
    const size_t rest = UOV_M % COMBINATIONS;
    for (size_t j = 0; j < UOV_M - rest; j += COMBINATIONS) {
        add_u_times_oil(system, O, j, COMBINATIONS, work);
    }
    if (rest != 0) {
        add_u_times_oil(system, O, UOV_M - rest, rest, work);
    }
}

void uov_apply_oil(uint8_t *vinegar, const uint8_t *O, const uint8_t *x, uov_oil_work *work) {
    gf_prepare_all(work->factors, x, UOV_M);
    add_combination(vinegar, O, work->factors, UOV_M, UOV_VINEGAR_BYTES);
}
