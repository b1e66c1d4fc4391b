/* The shared vector solver, for a matrix of any side up to MOST_SIDE, which the including file defines.
 *
 * Whatever lies in a column beyond the side is never used, and may be overwritten. */
#ifndef RAINBOW_SIMD_SOLVER_H
#define RAINBOW_SIMD_SOLVER_H

#define MOST_HEIGHT DIV_UP(MOST_SIDE, LANE_BYTES)
#include "field/elimination.h"

typedef uint8_t column[PADDED(MOST_SIDE / GF_PER_BYTE + LANE_BYTES)];

/* The columns are in the order of the pivots' rows. */
typedef struct {
    column columns[MOST_SIDE];
    uint8_t pivot_rows[2 * MOST_HEIGHT * LANE_BYTES];
} inverse;

/* Runs a statement on the tableau t, whose height must be a constant. */
#define AT_HEIGHT(rows, statement)                                                                           \
    if ((rows) <= MOST_HEIGHT && DIV_UP(side, LANE_BYTES) == (rows)) {                                       \
        const tableau t = {groups, side, MIN_OF(rows, MOST_HEIGHT), 1};                                      \
        statement;                                                                                           \
    }
#define WITH_TABLEAU(s)                                                                                      \
    AT_HEIGHT(1, s)                                                                                          \
    AT_HEIGHT(2, s) AT_HEIGHT(3, s) AT_HEIGHT(4, s) AT_HEIGHT(5, s) AT_HEIGHT(6, s) AT_HEIGHT(7, s)

/* Over GF(16) a stored column is two neighbouring ones, which lie stride apart. */
INLINE void import_columns(tableau t, size_t first, size_t count, const uint8_t *packed, size_t stride) {
    for (size_t j = first; j < first + count; j++, packed += GF_PER_BYTE * stride) {
        EACH_HEIGHT(h) {
            vec rows = vec_load_lane(packed + h / GF_PER_BYTE * LANE_BYTES);
            if (GF_Q == 16) {
                vec odd_rows = vec_load_lane(packed + stride + h / 2 * LANE_BYTES);
                vec_swap_nibbles(&rows, &odd_rows);
                rows = vec_zip8(rows, odd_rows, h % 2 != 0);
            }
            vec_store_lane(lane_of(t, j, h), gf_to_solver(rows));
        }
    }
}

INLINE void export_columns(uint8_t *packed, size_t stride, tableau t, size_t first, size_t count,
                           const uint8_t *pivot_rows) {
    for (size_t j = first; j < first + count; j++, packed += GF_PER_BYTE * stride) {
        for (size_t at = 0; at < DIV_UP(t.height, GF_PER_BYTE) * LANE_BYTES; at += LANE_BYTES) {
            vec rows = gather_rows(t, j, vec_load_lane(pivot_rows + at));
            if (GF_Q == 16) {
                vec odd_rows = gather_rows(t, j, vec_load_lane(pivot_rows + STORED_COLUMNS(t) + at));
                vec_swap_nibbles(&rows, &odd_rows);
                vec_store_lane(packed + stride + at, odd_rows);
            }
            vec_store_lane(packed + at, rows);
        }
    }
}

/* With r, solves for it. Without, inverts. */
INLINE uint32_t run_solver(tableau t, uint8_t *out, uint8_t *pivot_rows, const uint8_t *L, size_t stride,
                           const uint8_t *r) {
    const size_t results = r == NULL ? STORED_COLUMNS(t) : 1;
    clear_right_side(t, results);
    import_columns(t, 0, STORED_COLUMNS(t), L, stride);
    import_columns(t, STORED_COLUMNS(t), r != NULL, r, 0);
    const uint32_t invertible = eliminate(t, pivot_rows, r == NULL);
    export_columns(out, r == NULL ? sizeof(column) : 0, t, STORED_COLUMNS(t), results, pivot_rows);
    return invertible;
}

/* These two return all ones if L is invertible. */

static NO_INLINE uint32_t solve_by_elimination(column x, const uint8_t *L, size_t stride, const uint8_t *r,
                                               size_t side) {
    _Alignas(CACHE_LINE) uint8_t groups[SOLVER_BYTES(MOST_SIDE, MOST_SIDE + 1)];
    uint8_t pivot_rows[2 * MOST_HEIGHT * LANE_BYTES] = {0};
    column right;
    memcpy(right, r, side / GF_PER_BYTE);
    WITH_TABLEAU(return run_solver(t, x, pivot_rows, L, stride, right))
    STOP();
}

static NO_INLINE uint32_t invert(inverse *out, const uint8_t *L, size_t stride, size_t side) {
    _Alignas(CACHE_LINE) uint8_t groups[SOLVER_BYTES(MOST_SIDE, 2 * MOST_SIDE)];
    memset(out->pivot_rows, 0, sizeof out->pivot_rows);
    WITH_TABLEAU(return run_solver(t, (uint8_t *)out->columns, out->pivot_rows, L, stride, NULL))
    STOP();
}

static void add_matrix_times(column x, const column *matrix, const column y, size_t side) {
    gf_factor factors[ROUND_UP(MOST_SIDE, GF_PER_BYTE * LANE_BYTES)];
    gf_prepare_all(factors, y, ROUND_UP(side, GF_PER_BYTE * LANE_BYTES));
    for (size_t at = 0; at < side / GF_PER_BYTE; at += VEC_BYTES) {
        gf_sum sum = gf_sum_of(vec_load(x + at));
        for (size_t j = 0; j < side; j++) {
            sum = gf_sum_add(sum, gf_split(vec_load(matrix[j] + at)), gf_load(factors + j));
        }
        vec_store(x + at, gf_sum_value(sum));
    }
}

static void apply_inverse(column x, const inverse *L_inverse, const uint8_t *r, size_t side) {
    uint8_t groups[MOST_HEIGHT * VEC_BYTES];
    column ordered = {0};
    WITH_TABLEAU(import_columns(t, 0, 1, r, 0); export_columns(ordered, 0, t, 0, 1, L_inverse->pivot_rows))
    memset(x, 0, sizeof(column));
    add_matrix_times(x, L_inverse->columns, ordered, side);
}

#endif
