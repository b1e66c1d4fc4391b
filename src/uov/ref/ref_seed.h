/* The portable kernels of signing that read O: building the system from a seed, and adding O x.
 *
 * Without S, the matrix of the system is L = u O + vinegar^T P2, where u = vinegar^T (P1 + P1^T). The rows
 * of P1 and P2 come from the key stream, one at a time. The m4 backend runs these too, over its own
 * arithmetic. */
#include "ref_rows.h"

#include <string.h>

/* L = (vinegar^T (P1 + P1^T)) O + vinegar^T P2. */
void uov_system_from_seed(uov_system *system, const uint8_t *vinegar, const uint8_t *O, aes_ctr *stream,
                          uov_seed_work *work, uov_stream_rows *rows) {
    uov_source P = {.stream = stream};
    memset(system, 0, sizeof *system);
    memset(work->sum, 0, sizeof work->sum);
    for (size_t i = 0; i < UOV_V; i++) {
        const uint8_t *row = uov_read_p1_row(P, i, rows);
        uint8_t *entry = work->sum + i * UOV_ENTRY_BYTES;
        gf_add_triangle_row(work->sum, row, vinegar, i, UOV_V);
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

void uov_apply_oil(uint8_t *vinegar, const uint8_t *O, const uint8_t *x, uov_oil_work *work) {
    (void)work;
    gf_add_combination(vinegar, O, x, 0, UOV_M, UOV_VINEGAR_BYTES);
}
