/* Elimination for a matrix of packed columns. The including file defines SIDE, the number of rows and
 * columns, and COLUMN_BYTES, the distance between columns in memory. */
#ifndef PQOV_PACKED_SYSTEM_H
#define PQOV_PACKED_SYSTEM_H

#define MOST_HEIGHT DIV_UP(SIDE, LANE_BYTES)

#include "combination.h"
#include "elimination.h"

INLINE tableau tableau_in(uint8_t *groups) {
    return (tableau){groups, SIDE, MOST_HEIGHT, 1};
}

/* Stores a packed column as column j, or over GF(16) two, with the even rows first and then the odd ones.
 * Reads whole lanes, which may pass the column's end. */
INLINE void import_column(tableau t, size_t j, const uint8_t *packed, const uint8_t *neighbour) {
    UNROLL
    for (size_t h = 0; h < t.height / GF_PER_BYTE; h++) {
        vec even = vec_load_lane(packed + h * LANE_BYTES);
        if (GF_Q == 16) {
            vec odd = vec_load_lane(neighbour + h * LANE_BYTES);
            vec_swap_nibbles(&even, &odd);
            vec_store_lane(lane_of(t, j, t.height / 2 + h), gf_to_solver(odd));
        }
        vec_store_lane(lane_of(t, j, h), gf_to_solver(even));
    }
}

INLINE void import_matrix(tableau t, const uint8_t *matrix) {
    for (size_t j = 0; j < STORED_COLUMNS(t); j++, matrix += GF_PER_BYTE * COLUMN_BYTES) {
        import_column(t, j, matrix, matrix + COLUMN_BYTES);
    }
}

/* The inverse of a matrix, with its columns in the order of pivot_rows. groups has room for twice the matrix.
 */
INLINE uint32_t invert_matrix(uint8_t *inverse, uint8_t *pivot_rows, const uint8_t *matrix, uint8_t *groups) {
    const tableau t = tableau_in(groups);
    clear_right_side(t, STORED_COLUMNS(t));
    import_matrix(t, matrix);
    const uint32_t invertible = eliminate(t, pivot_rows, 1);
    for (size_t j = 0; j < STORED_COLUMNS(t); j++, inverse += GF_PER_BYTE * COLUMN_BYTES) {
        export_column(inverse, inverse + COLUMN_BYTES, t, STORED_COLUMNS(t) + j, pivot_rows);
    }
    return invertible;
}

/* x += inverse y. y is padded to whole vectors, and overwritten. */
INLINE void add_inverse_times(uint8_t *x, const uint8_t *inverse, const uint8_t *pivot_rows, uint8_t *y,
                              uint8_t *group, gf_factor *factors) {
    const tableau t = tableau_in(group);
    import_column(t, 0, y, y);
    export_column(y, y, t, 0, pivot_rows);
    gf_prepare_all(factors, y, SIDE);
    add_combination(x, inverse, factors, SIDE, COLUMN_BYTES);
}

#endif
