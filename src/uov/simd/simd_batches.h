/* Vector kernels for batches, which multiply a prepared matrix by several vectors in one pass.
 *
 * The vectors are vinegars or signatures, and take the place of the columns of O in the product that
 * generates keys. Each slab is multiplied a tile at a time, which leaves one row of n entries for each
 * vector. From there on each vector goes its own way, as it would have after a pass of its own. */
#include "oil_product.h"
#include "simd_prepared.h"

#include "field/keccak_vectors.h"

void uov_permute_states(uint64_t *lanes) {
    keccak_permute_vectors(lanes);
}

static size_t batch_row_bytes(uov_matrix_kind kind) {
    return UOV_BY_ENTRY(kind, BATCH_ROW_BYTES(UOV_COMPRESSED_BYTES), BATCH_ROW_BYTES(UOV_CHECK_BYTES),
                        BATCH_ROW_BYTES(UOV_ENTRY_BYTES));
}

/* Copies a slab out of a public key in wire format. An entry is then a whole number of the pieces. */
static void gather_slab(uint8_t *slab, const uint8_t *pk, size_t at, size_t rows) {
    const size_t margin = MARGIN_OF(UOV_PUBLIC_MATRIX);
    for (size_t i = 0; i < rows; i++, slab += SLAB_BYTES) {
        /* Where the row's column 0 would be if all its columns were stored like the left or the right ones.
         */
        const size_t left = uov_triangle_at(UOV_V, i, 0);
        const size_t right =
            UOV_P1_BYTES - UOV_V_ROW_BYTES +
            (i < UOV_V ? i * UOV_M_ROW_BYTES : UOV_P2_BYTES + uov_triangle_at(UOV_M, i - UOV_V, 0));
        UNROLL
        for (size_t k = 0; k < SLAB_BYTES; k += VEC_LEAST_BYTES) {
            const size_t byte = at + k - margin;
            if (at + k < margin + i * UOV_ENTRY_BYTES) {
                memset(slab + k, 0, VEC_LEAST_BYTES);
            } else {
                memcpy(slab + k, pk + ((byte < UOV_V_ROW_BYTES ? left : right) + byte), VEC_LEAST_BYTES);
            }
        }
    }
}

/* Gives a row of out for each of the tiles' columns, which have so many elements. A matrix in wire format
 * needs room for one slab, which is otherwise NULL. */
static void multiply_slabs(uint8_t *out, const tile_work *tiles, size_t elements, const uint8_t *matrix,
                           uov_matrix_kind kind, uint8_t *room) {
    const int in_wire_format = UOV_VERIFIER_KEEPS_ORDER && room != NULL;
    const uint8_t *slab = in_wire_format ? room : matrix;
    for (size_t at = 0; at < WIDTH_OF(kind); at += SLAB_BYTES) {
        const size_t rows = slab_rows(kind, at);
        if (in_wire_format) {
            gather_slab(room, matrix, at, rows);
        }
        for (size_t k = 0; k < SLAB_BYTES; k += TILE_BYTES) {
            const size_t end = MIN_OF(rows_before(kind, at + k + TILE_BYTES), elements);
            const tile_job job = {slab + k, SLAB_BYTES, out + at + k, batch_row_bytes(kind), 0, end};
            multiply_whole_tile(tiles, &job);
        }
        slab += in_wire_format ? 0 : rows * SLAB_BYTES;
    }
}

void uov_start_batch(uov_batch_work *work, const uint8_t *vectors, size_t stride, size_t count,
                     const uint8_t *matrix, uov_matrix_kind kind) {
    const size_t elements = UOV_ROWS_OF(kind);
    const tile_work tiles = TILES_IN(work->tiles, elements, count);
    prepare_columns(&tiles, vectors, stride, elements, count);
    multiply_slabs(work->rows, &tiles, elements, matrix, kind,
                   kind == UOV_PUBLIC_MATRIX ? work->slab[0] : NULL);
}

/* Entry j of row k of the square, plus entry k of row j of O^T C P2. */
static uint32_t unfolded_entry(const uov_derive_check_work *work, size_t j, size_t k) {
    uint32_t of_P1, of_P2;
    _Static_assert(sizeof of_P1 == UOV_CHECK_BYTES, "an entry is one word");
    memcpy(&of_P1, work->square[k] + j * UOV_CHECK_BYTES, sizeof of_P1);
    memcpy(&of_P2, work->rows[j] + MARGIN_OF(UOV_CHECK_MATRIX) + (UOV_V + k) * UOV_CHECK_BYTES, sizeof of_P2);
    return of_P1 ^ of_P2;
}

/* The rows are O^T C P1 beside O^T C P2. O^T times the transpose of the first gives the square. */
void uov_derive_check(uint8_t *matrix, const uint8_t *O, uov_derive_check_work *work) {
    const size_t len = UOV_CHECK_BYTES;
    const tile_work tiles = TILES_IN(work->tiles, UOV_V, UOV_M);
    prepare_columns(&tiles, O, UOV_VINEGAR_BYTES, UOV_V, UOV_M);
    multiply_slabs((uint8_t *)work->rows, &tiles, UOV_V, matrix, UOV_CHECK_MATRIX, NULL);

    memset(work->transposed, 0, sizeof work->transposed);
    for (size_t i = 0; i < UOV_V; i++) {
        for (size_t j = 0; j < UOV_M; j++) {
            memcpy(work->transposed[i] + j * len, work->rows[j] + MARGIN_OF(UOV_CHECK_MATRIX) + i * len, len);
        }
    }
    for (size_t at = 0; at < CHECK_SQUARE_BYTES; at += TILE_BYTES) {
        const tile_job job = {(uint8_t *)work->transposed + at,
                              CHECK_SQUARE_BYTES,
                              (uint8_t *)work->square + at,
                              CHECK_SQUARE_BYTES,
                              0,
                              UOV_V};
        multiply_whole_tile(&tiles, &job);
    }

    uint8_t *P3_row = work->row + UOV_ROW_MARGIN + UOV_V * len;
    memset(work->row, 0, sizeof work->row);
    for (size_t j = 0; j < UOV_M; j++) {
        for (size_t k = j; k < UOV_M; k++) {
            const uint32_t entry = unfolded_entry(work, j, k) ^ (k == j ? 0 : unfolded_entry(work, k, j));
            memcpy(P3_row + k * len, &entry, len);
        }
        uov_prepare_row(matrix, UOV_CHECK_MATRIX, UOV_V + j, work->row + UOV_ROW_MARGIN);
        memset(P3_row + j * len, 0, len);
    }
}

static const uint8_t *row_of(const uov_batch_work *work, size_t index, uov_matrix_kind kind) {
    return work->rows + index * batch_row_bytes(kind) + MARGIN_OF(kind);
}

void uov_system_from_batch(uov_system *system, const uint8_t *vinegar, size_t index, uov_batch_work *work) {
    prepare_factors(work->factors, vinegar, UOV_V);
    finish_system(system, row_of(work, index, UOV_SECRET_MATRIX), work->factors);
}

void uov_evaluate_in_batch(uint8_t *value, const uint8_t *s, const uint8_t *t, const uint8_t *C, size_t index,
                           uov_matrix_kind kind, uov_batch_work *work) {
    const uint8_t *entries = row_of(work, index, kind);
    if (kind == UOV_CHECK_MATRIX) {
        finish_check(value, entries, s, t, C);
        return;
    }
    prepare_factors(work->factors, s, UOV_N);
    if (kind == UOV_COMPRESSED_MATRIX) {
        finish_compressed(value, entries, work->factors, t, C);
    } else {
        memcpy(value, t, UOV_ENTRY_BYTES);
        add_combination(value, entries, work->factors, UOV_N, UOV_ENTRY_BYTES);
    }
}
