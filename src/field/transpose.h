/* Transposing tiles of 16 by 16 bytes, one in each lane.
 *
 * Four rounds of interleaving do it, in units of 1, 2, 4 and 8 bytes. */
#ifndef PQOV_TRANSPOSE_H
#define PQOV_TRANSPOSE_H

#include "gf_vec.h"

/* Lane k of columns[j] becomes byte j of the 16 rows from row 16 k on. The rows lie stride bytes apart, and
 * only those of the first few lanes are read. */
INLINE void vec_load_columns(vec columns[LANE_BYTES], const uint8_t *rows, size_t stride, size_t lanes) {
    /* In halves, so that 16 registers are enough. */
    vec halfway[2][8];
    UNROLL
    for (size_t half = 0; half < 2; half++) {
        vec a[8];
        vec b[8];
        UNROLL
        for (size_t i = 0; i < 8; i++) {
            a[i] = vec_load_lanes(rows + (8 * half + i) * stride, LANE_BYTES * stride, lanes);
        }
        UNROLL
        for (size_t i = 0; i < 8; i++) {
            b[i] = vec_zip8(a[i & 6], a[i | 1], i % 2 != 0);
        }
        UNROLL
        for (size_t i = 0; i < 8; i++) {
            a[i] = vec_zip16(b[(i & 4) | (i >> 1 & 1)], b[(i & 4) | 2 | (i >> 1 & 1)], i % 2 != 0);
        }
        UNROLL
        for (size_t i = 0; i < 8; i++) {
            halfway[half][i] = vec_zip32(a[i >> 1], a[4 + (i >> 1)], i % 2 != 0);
        }
    }
    UNROLL
    for (size_t j = 0; j < LANE_BYTES; j++) {
        columns[j] = vec_zip64(halfway[0][j >> 1], halfway[1][j >> 1], j % 2 != 0);
    }
}

#endif
