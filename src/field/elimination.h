/* Constant-time Gauss-Jordan elimination on whole columns in vector registers.
 *
 * Each lane holds 16 rows of its own column, a row in each byte. Over GF(16) the two nibbles of a byte belong
 * to neighbouring columns, which count as one stored column.
 *
 * Rows never move. Each step finds the first unused row with a nonzero element by comparing the whole
 * column at once, and keeps that secret row number in a register, where look-ups fetch the row from every
 * other column. At the end the same look-ups put the solution in order.
 *
 * The including file defines SIDE, the number of rows and columns, and COLUMN_BYTES, the distance between
 * packed columns in memory. */
#ifndef UOV_ELIMINATION_H
#define UOV_ELIMINATION_H

#include "combination.h"

#include <string.h>

#define HEIGHT DIV_UP(SIDE, LANE_BYTES)
#define STORED_COLUMNS (SIDE / GF_PER_BYTE) /* also the bytes of a packed column */
#define EACH_HEIGHT(h)                                                                                       \
    UNROLL                                                                                                   \
    for (size_t h = 0; (h) < HEIGHT; (h)++)

typedef uint8_t solve_group[HEIGHT][VEC_BYTES];

typedef struct {
    vec in_vector[HEIGHT];             /* all ones for the vector that holds the pivot row */
    vec index;                         /* of the row in that vector */
    solver_operand multiplier[HEIGHT]; /* what is added to a column, times its element in the pivot row */
} pivot;

INLINE vec row_numbers(size_t h) {
    return vec_or(vec_lane_positions(), vec_splat((uint8_t)(h * LANE_BYTES)));
}

INLINE uint8_t first_byte(vec a) {
    uint8_t bytes[LANE_BYTES];
    vec_store_lane(bytes, a);
    return bytes[0];
}

/* Where the rows from 16 h on of stored column j are. */
INLINE uint8_t *lane_of(solve_group *groups, size_t j, size_t h) {
    return groups[j / VEC_LANES][h] + j % VEC_LANES * LANE_BYTES;
}

/* Each lane's element in the pivot row, all over that lane. */
INLINE vec in_pivot_row(const vec columns[HEIGHT], const pivot *step) {
    vec chosen = columns[0];
    UNROLL
    for (size_t h = 1; h < HEIGHT; h++) {
        chosen = vec_select(step->in_vector[h], columns[h], chosen);
    }
    return vec_lookup(chosen, step->index);
}

/* Chooses the pivot of column p, marks its row as used and returns its number: 255 if there is none. */
INLINE uint8_t find_pivot(pivot *step, solve_group *groups, size_t p, vec used[HEIGHT]) {
    vec column[HEIGHT];
    vec candidates = vec_splat(0);
    vec row = vec_splat(255);
    EACH_HEIGHT(k) {
        const size_t h = HEIGHT - 1 - k;
        column[h] = vec_load_lane(lane_of(groups, p / GF_PER_BYTE, h));
        if (GF_Q == 16) {
            vec pair = gf_from_solver(column[h]);
            column[h] = gf_to_solver(p % 2 ? vec_high_nibbles(pair) : vec_low_nibbles(pair));
        }
        vec unfit = vec_or(used[h], vec_equal(column[h], vec_splat(0)));
        row = vec_min(row, vec_or(row_numbers(h), unfit));
        candidates = k == 0 ? column[h] : vec_select(unfit, candidates, column[h]);
    }
    row = vec_smallest(row);
    step->index = vec_low_nibbles(row);
    EACH_HEIGHT(h) {
        step->in_vector[h] = vec_equal(vec_and(row, vec_splat(0xf0)), vec_splat((uint8_t)(h * LANE_BYTES)));
    }
    /* All 16 candidates are inverted while the search goes on, which shortens the wait for the next step. */
    solver_scalar reciprocal = gf_solver_reciprocal(candidates, step->index);
    EACH_HEIGHT(h) {
        vec is_pivot = vec_equal(row_numbers(h), row);
        used[h] = vec_or(used[h], is_pivot);
        /* With (pivot + 1) / pivot in its place, the pivot row is divided while the others are cleared. */
        vec marked = vec_xor(column[h], vec_and(is_pivot, vec_splat(1)));
        step->multiplier[h] = gf_solver_split(gf_solver_mul(gf_solver_split(marked), reciprocal));
    }
    return first_byte(row);
}

INLINE void update(solve_group group, const pivot *step) {
    vec columns[HEIGHT];
    EACH_HEIGHT(h) {
        columns[h] = vec_load(group[h]);
    }
    solver_scalar scalar = gf_solver_scalar(in_pivot_row(columns, step));
    EACH_HEIGHT(h) {
        vec_store(group[h], vec_xor(columns[h], gf_solver_mul(step->multiplier[h], scalar)));
    }
}

/* Gives unit column p of the right-hand side its one, in the pivot row. */
INLINE void add_unit_column(solve_group *groups, size_t p, uint8_t row) {
    vec one = gf_to_solver(vec_splat((uint8_t)(1 << p % GF_PER_BYTE * 4)));
    EACH_HEIGHT(h) {
        uint8_t *lane = lane_of(groups, STORED_COLUMNS + p / GF_PER_BYTE, h);
        vec_store_lane(lane,
                       vec_xor(vec_load_lane(lane), vec_and(one, vec_equal(row_numbers(h), vec_splat(row)))));
    }
}

/* Eliminates with one right-hand side, or with the unit columns in the order of the pivot rows, each of which
 * needs no work before its own step. Returns all ones if every column found a pivot. */
INLINE uint32_t eliminate(solve_group *groups, uint8_t *pivot_rows, int with_unit_columns) {
    vec used[HEIGHT];
    EACH_HEIGHT(h) {
        used[h] = vec_top_bits(vec_add(row_numbers(h), vec_splat(128 - SIDE)));
    }
    for (size_t p = 0; p < SIDE; p++) {
        pivot step;
        uint8_t row = find_pivot(&step, groups, p, used);
        pivot_rows[p % GF_PER_BYTE * STORED_COLUMNS + p / GF_PER_BYTE] = row;
        if (with_unit_columns) {
            add_unit_column(groups, p, row);
        }
        size_t last = (STORED_COLUMNS + (with_unit_columns ? p / GF_PER_BYTE : 0)) / VEC_LANES;
        for (size_t g = (p + 1) / GF_PER_BYTE / VEC_LANES; g <= last; g++) {
            update(groups[g], &step);
        }
    }
    EACH_HEIGHT(h) {
        used[0] = vec_and(used[0], used[h]);
    }
    return 0 - (uint32_t)(first_byte(vec_smallest(used[0])) & 1);
}

/* Stores a packed column as column j, or over GF(16) two, with the even rows first and then the odd ones.
 * Reads whole lanes, which may pass the column's end. */
INLINE void import_column(solve_group *groups, size_t j, const uint8_t *packed, const uint8_t *neighbour) {
    UNROLL
    for (size_t h = 0; h < HEIGHT / GF_PER_BYTE; h++) {
        vec even = vec_load_lane(packed + h * LANE_BYTES);
        if (GF_Q == 16) {
            vec odd = vec_load_lane(neighbour + h * LANE_BYTES);
            vec_swap_nibbles(&even, &odd);
            vec_store_lane(lane_of(groups, j, HEIGHT / 2 + h), gf_to_solver(odd));
        }
        vec_store_lane(lane_of(groups, j, h), gf_to_solver(even));
    }
}

INLINE void import_matrix(solve_group *groups, const uint8_t *matrix) {
    for (size_t j = 0; j < STORED_COLUMNS; j++, matrix += GF_PER_BYTE * COLUMN_BYTES) {
        import_column(groups, j, matrix, matrix + COLUMN_BYTES);
    }
}

/* The bytes of column j in the rows that these numbers name. */
INLINE vec gather_rows(solve_group *groups, size_t j, vec rows) {
    vec gathered = vec_splat(0);
    EACH_HEIGHT(h) {
        vec here = vec_equal(vec_high_nibbles(rows), vec_splat((uint8_t)h));
        vec found = vec_lookup(vec_load_lane(lane_of(groups, j, h)), vec_low_nibbles(rows));
        gathered = vec_or(gathered, vec_and(here, found));
    }
    return gf_from_solver(gathered);
}

/* Packs column j with the rows in the order of the pivots. Over GF(16) its second column goes to neighbour,
 * which may equal packed to drop it. */
INLINE void export_column(uint8_t *packed, uint8_t *neighbour, solve_group *groups, size_t j,
                          const uint8_t *pivot_rows) {
    UNROLL
    for (size_t h = 0; h < HEIGHT / GF_PER_BYTE; h++) {
        size_t at = MIN_OF((h + 1) * LANE_BYTES, STORED_COLUMNS) - LANE_BYTES;
        vec even = gather_rows(groups, j, vec_load_lane(pivot_rows + at));
        if (GF_Q == 16) {
            vec odd = gather_rows(groups, j, vec_load_lane(pivot_rows + STORED_COLUMNS + at));
            vec_swap_nibbles(&even, &odd);
            vec_store_lane(neighbour + at, odd);
        }
        vec_store_lane(packed + at, even);
    }
}

/* The inverse of a matrix, with its columns in the order of pivot_rows. groups has room for twice the matrix.
 */
INLINE uint32_t invert(uint8_t *inverse, uint8_t *pivot_rows, const uint8_t *matrix, solve_group *groups) {
    const size_t zeroed = STORED_COLUMNS / VEC_LANES;
    memset(groups[zeroed], 0, (DIV_UP(2 * STORED_COLUMNS, VEC_LANES) - zeroed) * sizeof *groups);
    import_matrix(groups, matrix);
    uint32_t invertible = eliminate(groups, pivot_rows, 1);
    for (size_t j = 0; j < STORED_COLUMNS; j++, inverse += GF_PER_BYTE * COLUMN_BYTES) {
        export_column(inverse, inverse + COLUMN_BYTES, groups, STORED_COLUMNS + j, pivot_rows);
    }
    return invertible;
}

/* x += inverse y. y is padded to whole vectors, and overwritten. */
INLINE void add_inverse_times(uint8_t *x, const uint8_t *inverse, const uint8_t *pivot_rows, uint8_t *y,
                              solve_group *group, gf_factor *factors) {
    import_column(group, 0, y, y);
    export_column(y, y, group, 0, pivot_rows);
    gf_prepare_all(factors, y, SIDE);
    add_combination(x, inverse, factors, SIDE, COLUMN_BYTES);
}

#endif
