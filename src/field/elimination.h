/* Constant-time Gauss-Jordan elimination on whole columns in vector registers.
 *
 * Each lane holds 16 rows of its own column, a row in each byte. Over GF(16) the two nibbles of a byte belong
 * to neighbouring columns, which count as one stored column.
 *
 * Rows never move. Each step finds the first unused row with a nonzero element by comparing the whole
 * column at once, and keeps that secret row number in a register, where look-ups fetch the row from every
 * other column. At the end the same look-ups put the solution in order.
 *
 * A single system has a different column in each lane, and waits for each pivot. Systems that are solved in
 * step have a lane each instead, so that one search finds the pivots of all of them.
 *
 * The search covers the whole column, since stopping early would change which attempts count as singular.
 *
 * The including file defines MOST_HEIGHT, the height of its largest tableau. */
#ifndef PQOV_ELIMINATION_H
#define PQOV_ELIMINATION_H

#include "gf_vec.h"

#include <string.h>

/* Systems with their right-hand sides, each in SOLVER_BYTES of room. A group has a stored column in each lane
 * of its vectors. The side is below 255. The height, in lanes, must be a constant, and so must the number of
 * systems, which is 1 or VEC_LANES. */
typedef struct {
    uint8_t *groups;
    size_t side, height, systems;
} tableau;

#define GROUP_COLUMNS(t) (VEC_LANES / (t).systems) /* of each system */
#define STORED_COLUMNS(t) ((t).side / GF_PER_BYTE) /* also the bytes of a packed column */
#define GROUP_BYTES(t) ((t).height * VEC_BYTES)
#define EACH_HEIGHT(h)                                                                                       \
    UNROLL                                                                                                   \
    for (size_t h = 0; (h) < t.height; (h)++)

typedef struct {
    /* All ones for the vector that holds the pivot row, and if that is in the second half of the height. */
    vec in_vector[MOST_HEIGHT], in_second_half;
    vec index; /* of the row in that vector */
    /* What is added to a column, times its element in the pivot row. */
    solver_operand multiplier[MOST_HEIGHT];
} pivot;

INLINE vec row_numbers(size_t h) {
    return vec_or(vec_lane_positions(), vec_splat((uint8_t)(h * LANE_BYTES)));
}

/* Where the first system has the rows from 16 h on of stored column j. */
INLINE uint8_t *lane_of(tableau t, size_t j, size_t h) {
    return t.groups + j / GROUP_COLUMNS(t) * GROUP_BYTES(t) + h * VEC_BYTES +
           j % GROUP_COLUMNS(t) * LANE_BYTES;
}

/* A tableau whose first system is number k of t. It serves only for importing and exporting. */
INLINE tableau one_system(tableau t, size_t k) {
    t.groups += k * LANE_BYTES;
    return t;
}

/* The smallest byte of each system's lane, all over its lanes. */
INLINE vec smallest_of_each(tableau t, vec a) {
    if (t.systems == 1) {
        return vec_smallest(a);
    }
    UNROLL
    for (uint8_t distance = 1; distance < LANE_BYTES; distance *= 2) {
        a = vec_min(a, vec_lookup(a, vec_xor(vec_lane_positions(), vec_splat(distance))));
    }
    return a;
}

/* Writes the first byte of each system's lane, stride bytes apart. */
INLINE void store_for_each(tableau t, uint8_t *out, size_t stride, vec a) {
    uint8_t bytes[VEC_BYTES];
    if (t.systems == 1) {
        vec_store_lane(bytes, a);
    } else {
        vec_store(bytes, a);
    }
    UNROLL
    for (size_t k = 0; k < t.systems; k++) {
        out[k * stride] = bytes[k * LANE_BYTES];
    }
}

/* Each lane's element in the pivot row, all over that lane. */
INLINE vec in_pivot_row(tableau t, const vec columns[MOST_HEIGHT], const pivot *step) {
    /* Each half on its own, which shortens the wait. */
    vec halves[2] = {columns[0], columns[t.height / 2]};
    EACH_HEIGHT(h) {
        if (h != 0 && h != t.height / 2) {
            vec *half = halves + (h > t.height / 2);
            *half = vec_select(step->in_vector[h], columns[h], *half);
        }
    }
    return vec_lookup(vec_select(step->in_second_half, halves[1], halves[0]), step->index);
}

/* Chooses the pivot of column p, marks its row as used and returns its number: 255 if there is none. */
INLINE vec find_pivot(pivot *step, tableau t, size_t p, vec used[MOST_HEIGHT]) {
    vec column[MOST_HEIGHT];
    vec candidates = vec_splat(0);
    vec row = vec_splat(255);
    EACH_HEIGHT(k) {
        const size_t h = t.height - 1 - k;
        const uint8_t *lane = lane_of(t, p / GF_PER_BYTE, h);
        column[h] = t.systems == 1 ? vec_load_lane(lane) : vec_load(lane);
        if (GF_Q == 16) {
            vec pair = gf_from_solver(column[h]);
            column[h] = gf_to_solver(p % 2 ? vec_high_nibbles(pair) : vec_low_nibbles(pair));
        }
        vec unfit = vec_or(used[h], vec_equal(column[h], vec_splat(0)));
        row = vec_min(row, vec_or(row_numbers(h), unfit));
        candidates = k == 0 ? column[h] : vec_select(unfit, candidates, column[h]);
    }
    row = smallest_of_each(t, row);
    step->index = vec_low_nibbles(row);
    EACH_HEIGHT(h) {
        step->in_vector[h] = vec_equal(vec_and(row, vec_splat(0xf0)), vec_splat((uint8_t)(h * LANE_BYTES)));
    }
    const vec middle = vec_splat((uint8_t)(t.height / 2 * LANE_BYTES));
    step->in_second_half = vec_equal(vec_min(row, middle), middle);
    /* All 16 candidates are inverted while the search goes on, which shortens the wait for the next step. */
    solver_scalar reciprocal = gf_solver_reciprocal(candidates, step->index);
    EACH_HEIGHT(h) {
        vec is_pivot = vec_equal(row_numbers(h), row);
        used[h] = vec_or(used[h], is_pivot);
        /* With (pivot + 1) / pivot in its place, the pivot row is divided while the others are cleared. */
        vec marked = vec_xor(column[h], vec_and(is_pivot, vec_splat(1)));
        step->multiplier[h] = gf_solver_split(gf_solver_mul(gf_solver_split(marked), reciprocal));
    }
    return row;
}

INLINE void load_group(vec columns[MOST_HEIGHT], tableau t, size_t g) {
    EACH_HEIGHT(h) {
        columns[h] = vec_load(t.groups + g * GROUP_BYTES(t) + h * VEC_BYTES);
    }
}

/* Clears the pivot's column from count groups, at most SOLVER_RUN. All their scalars come first. */
INLINE void update(tableau t, size_t first, size_t count, const pivot *step) {
    vec columns[MOST_HEIGHT];
    solver_scalar scalars[SOLVER_RUN];
    for (size_t g = 0; g < count; g++) {
        load_group(columns, t, first + g);
        scalars[g] = gf_solver_scalar(in_pivot_row(t, columns, step));
    }
    for (size_t g = 0; g < count; g++) {
        load_group(columns, t, first + g);
        EACH_HEIGHT(h) {
            vec_store(t.groups + (first + g) * GROUP_BYTES(t) + h * VEC_BYTES,
                      vec_xor(columns[h], gf_solver_mul(step->multiplier[h], scalars[g])));
        }
    }
}

/* Gives unit column p of the right-hand side its one, in the pivot row. */
INLINE void add_unit_column(tableau t, size_t p, vec row) {
    vec one = gf_to_solver(vec_splat((uint8_t)(1 << p % GF_PER_BYTE * 4)));
    EACH_HEIGHT(h) {
        uint8_t *lane = lane_of(t, STORED_COLUMNS(t) + p / GF_PER_BYTE, h);
        vec_store_lane(lane, vec_xor(vec_load_lane(lane), vec_and(one, vec_equal(row_numbers(h), row))));
    }
}

/* Eliminates with one right-hand side. A single system may instead have the unit columns in the order of the
 * pivot rows, each of which needs no work before its own step. Each system gets side bytes of pivot_rows. Bit
 * k of the result says whether every column of system k found a pivot. */
INLINE uint32_t eliminate_each(tableau t, uint8_t *pivot_rows, int with_unit_columns) {
    vec used[MOST_HEIGHT];
    EACH_HEIGHT(h) {
        const vec side = vec_splat((uint8_t)t.side);
        used[h] = vec_equal(vec_min(row_numbers(h), side), side);
    }
    for (size_t p = 0; p < t.side; p++) {
        pivot step;
        const vec row = find_pivot(&step, t, p, used);
        store_for_each(t, pivot_rows + p % GF_PER_BYTE * STORED_COLUMNS(t) + p / GF_PER_BYTE, t.side, row);
        if (with_unit_columns) {
            add_unit_column(t, p, row);
        }
        size_t last = (STORED_COLUMNS(t) + (with_unit_columns ? p / GF_PER_BYTE : 0)) / GROUP_COLUMNS(t);
        for (size_t g = (p + 1) / GF_PER_BYTE / GROUP_COLUMNS(t); g <= last; g += SOLVER_RUN) {
            update(t, g, MIN_OF(SOLVER_RUN, last + 1 - g), &step);
        }
    }
    EACH_HEIGHT(h) {
        used[0] = vec_and(used[0], used[h]);
    }
    uint8_t all_used[VEC_LANES];
    uint32_t invertible = 0;
    store_for_each(t, all_used, 1, smallest_of_each(t, used[0]));
    UNROLL
    for (size_t k = 0; k < t.systems; k++) {
        invertible |= (all_used[k] & 1U) << k;
    }
    return invertible;
}

/* The same for a single system. Returns all ones if it is invertible, and zero if not. */
INLINE uint32_t eliminate(tableau t, uint8_t *pivot_rows, int with_unit_columns) {
    return 0 - eliminate_each(t, pivot_rows, with_unit_columns);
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

/* Before importing a single system: zeroes so many stored columns beside it. */
INLINE void clear_right_side(tableau t, size_t stored_columns) {
    const size_t first = STORED_COLUMNS(t) / VEC_LANES;
    memset(t.groups + first * GROUP_BYTES(t), 0,
           (DIV_UP(STORED_COLUMNS(t) + stored_columns, VEC_LANES) - first) * GROUP_BYTES(t));
}

#endif
