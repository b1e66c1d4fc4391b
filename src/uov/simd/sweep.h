/* Sums of scaled rows: the inner loops of signing and verification.
 *
 * A whole matrix row is contiguous and has one scalar, and the rows of a triangle end in the same column.
 * So a few rows at a time are added into one long sum, with no regard for where entries begin. */
#ifndef UOV_SWEEP_H
#define UOV_SWEEP_H

#include "entries.h"

/* Some rows of one matrix, in order. Byte k of the sum takes base[r][k], from k = start[r] on. */
typedef struct {
    const uint8_t *base[SWEEP_MAX];
    size_t start[SWEEP_MAX];
    const gf_factor *factor[SWEEP_MAX];
    size_t count;
    int is_stored; /* so that the next rows follow these in memory */
} row_batch;

typedef struct {
    uov_source source;
    size_t offset; /* of the matrix in its source */
    size_t columns;
    int triangular;
} row_matrix;

/* Where row i starts in the sum. */
INLINE size_t row_start(row_matrix matrix, size_t i) {
    return matrix.triangular ? i * UOV_ENTRY_BYTES : 0;
}

/* Where in its source column 0 of row i is, or would be. */
INLINE size_t row_offset(row_matrix matrix, size_t i) {
    return matrix.offset +
           (matrix.triangular ? uov_triangle_at(matrix.columns, i, 0) : i * matrix.columns * UOV_ENTRY_BYTES);
}

INLINE const uint8_t *row_base(row_matrix matrix, size_t i) {
    return matrix.source.bytes + row_offset(matrix, i);
}

/* Appends row i. A stream makes it in the batch's next buffer, aligned like the sum. */
INLINE void batch_add(row_batch *batch, row_matrix matrix, size_t i, const gf_factor *factor,
                      uov_stream_rows *rows) {
    size_t r = batch->count++;
    size_t width = matrix.columns * UOV_ENTRY_BYTES;
    size_t start = row_start(matrix, i);
    size_t offset = row_offset(matrix, i) + start;
    uint8_t *place = matrix.source.bytes == NULL ? uov_row_place(&rows->row[r]) + start : NULL;
    batch->base[r] = uov_read(matrix.source, offset, width - start, place) - start;
    batch->start[r] = start;
    batch->factor[r] = factor;
    batch->is_stored = matrix.source.bytes != NULL;
}

/* The last row of a triangle is then shorter than the vector that ends a sweep. */
#define SHORT_ROWS (UOV_ENTRY_BYTES < VEC_BYTES)

INLINE vec row_vector(const uint8_t *bytes, int newest, size_t skip) {
    return SHORT_ROWS && newest && skip != 0 ? vec_load_after(bytes, skip) : vec_load(bytes);
}

/* Adds the vector at from of the first count rows to the one at sum. The newest begins skip bytes into it. */
INLINE void sweep_vector(uint8_t *sum, const uint8_t *const base[], const gf_scalar scalar[], size_t from,
                         size_t skip, size_t count, int equal_factors) {
    vec total = vec_load(sum);
    if (equal_factors) {
        vec rows = row_vector(base[0] + from, count == 1, skip);
        UNROLL
        for (size_t r = 1; r < count; r++) {
            rows = vec_xor(rows, row_vector(base[r] + from, r + 1 == count, skip));
        }
        total = gf_add_product(total, vec_pin(rows), scalar[0]);
    } else {
        gf_sum products = gf_sum_of(total);
        UNROLL
        for (size_t r = 0; r < count; r++) {
            products = gf_sum_add(
                products, gf_split(vec_pin(row_vector(base[r] + from, r + 1 == count, skip))), scalar[r]);
        }
        total = gf_sum_value(products);
    }
    vec_store(sum, total);
}

/* Modes of a sweep. FETCH_AHEAD asks for the rows after the batch: several short rows at a time defeat the
 * hardware's prefetchers, which doubles the time for a key that is not in a cache. */
enum { EQUAL_FACTORS = 1, FETCH_AHEAD = 2 };

/* The stretch of the sum that the first count rows reach and the next one does not. */
INLINE void sweep_stretch(uint8_t *sum, size_t width, const row_batch *batch, size_t count, unsigned mode) {
    const int equal_factors = (mode & EQUAL_FACTORS) != 0;
    const uint8_t *base[SWEEP_MAX];
    gf_scalar scalar[SWEEP_MAX];
    UNROLL
    for (size_t r = 0; r < count; r++) {
        base[r] = batch->base[r];
        scalar[r] = gf_load(batch->factor[equal_factors ? 0 : r]);
    }
    size_t start = batch->start[count - 1];
    size_t at = start - start % VEC_BYTES;
    if (UOV_ENTRY_BYTES % VEC_BYTES != 0 && at < start && (!SHORT_ROWS || at + VEC_BYTES <= width)) {
        /* The newest row begins inside a vector, which the stretch before has done for the others. */
        vec head = vec_load_after(base[count - 1] + at, start - at);
        vec_store(sum + at, gf_add_product(vec_load(sum + at), head, scalar[count - 1]));
        at += VEC_BYTES;
    }
    const int last = count == SWEEP_MAX || count == batch->count;
    size_t end = last ? width - width % VEC_BYTES : batch->start[count];
    if (SHORT_ROWS) {
        end = MIN_OF(end, width - width % VEC_BYTES);
    }
    const int fetches = (mode & FETCH_AHEAD) && count == SWEEP_ROWS && batch->is_stored;
    for (size_t ahead = width; at < end; at += VEC_BYTES, ahead += count * VEC_BYTES) {
        if (fetches) {
            fetch_soon(base[count - 1], ahead, count * VEC_BYTES);
        }
        sweep_vector(sum + at, base, scalar, at, 0, count, equal_factors);
    }
    if (last && width % VEC_BYTES != 0) {
        const size_t skip = SHORT_ROWS && start + VEC_BYTES > width ? start + VEC_BYTES - width : 0;
        sweep_vector(sum + at, base, scalar, width - VEC_BYTES, skip, count, equal_factors);
    }
}

/* Adds the rows, each times its factor, to a sum of PADDED(width) bytes, and empties the batch. */
INLINE void sweep(uint8_t *sum, size_t width, row_batch *batch, unsigned mode) {
    const int equal_factors = (mode & EQUAL_FACTORS) != 0;
    const size_t most = equal_factors ? SWEEP_EQUAL_ROWS : SWEEP_ROWS;
    UNROLL
    for (size_t count = 1; count <= most; count++) {
        if (count <= batch->count) {
            sweep_stretch(sum, width, batch, count, mode);
        }
    }
    batch->count = 0;
}

/* For a function that sweeps. With two rows it is short, and so frequent that its calls would count. */
#if SWEEP_ROWS <= 2
#define SWEEPER INLINE
#else
#define SWEEPER static NO_INLINE
#endif

/* While rows are being added, the sum's last vector stands for the last VEC_BYTES of the width, so that no
 * load passes the end of a key. This moves it into place. */
INLINE void sweep_finish(uint8_t *sum, size_t width) {
    if (width % VEC_BYTES != 0) {
        vec_store(sum + width - VEC_BYTES, vec_load(sum + width - width % VEC_BYTES));
    }
}

#endif
