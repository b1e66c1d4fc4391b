/* Constant-time Gauss-Jordan elimination on whole columns in vector registers.
 *
 * Each lane holds 16 rows of its own column, a row in each byte. Over GF(16) the two nibbles of a byte belong
 * to neighbouring columns, which count as one stored column.
 *
 * Rows never move. Each step finds the first unused row with a nonzero element by comparing the whole
 * column at once, and keeps that secret row number in a register, where look-ups fetch the row from every
 * other column. At the end the same look-ups put the solution in order.
 *
 * The loop is bound by arithmetic and not by memory, so taking two pivots in each pass is no faster, and
 * with AVX2 taking the systems of a batch in step gains at most 4%. The search
 * covers the whole column, since stopping early would change which attempts count as singular.
 *
 * The including file defines MOST_HEIGHT, the height of its largest tableau. */
#ifndef PQOV_ELIMINATION_H
#define PQOV_ELIMINATION_H

#include "gf_vec.h"

#include <string.h>

/* A system with its right-hand sides, in SOLVER_BYTES of room. A group has a stored column in each lane of
 * its vectors. The height, in lanes, must be a constant; the side is below 255. */
typedef struct {
    uint8_t *groups;
    size_t side, height;
} tableau;

#define STORED_COLUMNS(t) ((t).side / GF_PER_BYTE) /* also the bytes of a packed column */
#define GROUP_BYTES(t) ((t).height * VEC_BYTES)
#define EACH_HEIGHT(h)                                                                                       \
    UNROLL                                                                                                   \
    for (size_t h = 0; (h) < t.height; (h)++)

typedef struct {
    vec in_vector[MOST_HEIGHT]; /* all ones for the vector that holds the pivot row */
    vec index;                  /* of the row in that vector */
    solver_operand
        multiplier[MOST_HEIGHT]; /* what is added to a column, times its element in the pivot row */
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
INLINE uint8_t *lane_of(tableau t, size_t j, size_t h) {
    return t.groups + j / VEC_LANES * GROUP_BYTES(t) + h * VEC_BYTES + j % VEC_LANES * LANE_BYTES;
}

/* Each lane's element in the pivot row, all over that lane. */
INLINE vec in_pivot_row(tableau t, const vec columns[MOST_HEIGHT], const pivot *step) {
    vec chosen = columns[0];
    UNROLL
    for (size_t h = 1; h < t.height; h++) {
        chosen = vec_select(step->in_vector[h], columns[h], chosen);
    }
    return vec_lookup(chosen, step->index);
}

/* Chooses the pivot of column p, marks its row as used and returns its number: 255 if there is none. */
INLINE uint8_t find_pivot(pivot *step, tableau t, size_t p, vec used[MOST_HEIGHT]) {
    vec column[MOST_HEIGHT];
    vec candidates = vec_splat(0);
    vec row = vec_splat(255);
    EACH_HEIGHT(k) {
        const size_t h = t.height - 1 - k;
        column[h] = vec_load_lane(lane_of(t, p / GF_PER_BYTE, h));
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

INLINE void update(tableau t, uint8_t *group, const pivot *step) {
    vec columns[MOST_HEIGHT];
    EACH_HEIGHT(h) {
        columns[h] = vec_load(group + h * VEC_BYTES);
    }
    solver_scalar scalar = gf_solver_scalar(in_pivot_row(t, columns, step));
    EACH_HEIGHT(h) {
        vec_store(group + h * VEC_BYTES, vec_xor(columns[h], gf_solver_mul(step->multiplier[h], scalar)));
    }
}

/* Gives unit column p of the right-hand side its one, in the pivot row. */
INLINE void add_unit_column(tableau t, size_t p, uint8_t row) {
    vec one = gf_to_solver(vec_splat((uint8_t)(1 << p % GF_PER_BYTE * 4)));
    EACH_HEIGHT(h) {
        uint8_t *lane = lane_of(t, STORED_COLUMNS(t) + p / GF_PER_BYTE, h);
        vec_store_lane(lane,
                       vec_xor(vec_load_lane(lane), vec_and(one, vec_equal(row_numbers(h), vec_splat(row)))));
    }
}

/* Eliminates with one right-hand side, or with the unit columns in the order of the pivot rows, each of which
 * needs no work before its own step. Returns all ones if every column found a pivot. */
INLINE uint32_t eliminate(tableau t, uint8_t *pivot_rows, int with_unit_columns) {
    vec used[MOST_HEIGHT];
    EACH_HEIGHT(h) {
        const vec side = vec_splat((uint8_t)t.side);
        used[h] = vec_equal(vec_min(row_numbers(h), side), side);
    }
    for (size_t p = 0; p < t.side; p++) {
        pivot step;
        uint8_t row = find_pivot(&step, t, p, used);
        pivot_rows[p % GF_PER_BYTE * STORED_COLUMNS(t) + p / GF_PER_BYTE] = row;
        if (with_unit_columns) {
            add_unit_column(t, p, row);
        }
        size_t last = (STORED_COLUMNS(t) + (with_unit_columns ? p / GF_PER_BYTE : 0)) / VEC_LANES;
        for (size_t g = (p + 1) / GF_PER_BYTE / VEC_LANES; g <= last; g++) {
            update(t, t.groups + g * GROUP_BYTES(t), &step);
        }
    }
    EACH_HEIGHT(h) {
        used[0] = vec_and(used[0], used[h]);
    }
    return 0 - (uint32_t)(first_byte(vec_smallest(used[0])) & 1);
}

/* The bytes of column j in the rows that these numbers name. */
INLINE vec gather_rows(tableau t, size_t j, vec rows) {
    vec gathered = vec_splat(0);
    EACH_HEIGHT(h) {
        vec here = vec_equal(vec_high_nibbles(rows), vec_splat((uint8_t)h));
        vec found = vec_lookup(vec_load_lane(lane_of(t, j, h)), vec_low_nibbles(rows));
        gathered = vec_or(gathered, vec_and(here, found));
    }
    return gf_from_solver(gathered);
}

/* Packs column j with the rows in the order of the pivots. Over GF(16) its second column goes to neighbour,
 * which may equal packed to drop it. */
INLINE void export_column(uint8_t *packed, uint8_t *neighbour, tableau t, size_t j,
                          const uint8_t *pivot_rows) {
    UNROLL
    for (size_t h = 0; h < DIV_UP(t.height, GF_PER_BYTE); h++) {
        size_t at = MIN_OF((h + 1) * LANE_BYTES, STORED_COLUMNS(t)) - LANE_BYTES;
        vec even = gather_rows(t, j, vec_load_lane(pivot_rows + at));
        if (GF_Q == 16) {
            vec odd = gather_rows(t, j, vec_load_lane(pivot_rows + STORED_COLUMNS(t) + at));
            vec_swap_nibbles(&even, &odd);
            vec_store_lane(neighbour + at, odd);
        }
        vec_store_lane(packed + at, even);
    }
}

/* Before importing a matrix: zeroes so many stored columns beside it. */
INLINE void clear_right_side(tableau t, size_t stored_columns) {
    const size_t first = STORED_COLUMNS(t) / VEC_LANES;
    memset(t.groups + first * GROUP_BYTES(t), 0,
           (DIV_UP(STORED_COLUMNS(t) + stored_columns, VEC_LANES) - first) * GROUP_BYTES(t));
}

#endif
