/* Constant-time Gauss-Jordan elimination on whole columns in vector registers.
 *
 * Rows never move. Each step finds the first unused row with a nonzero element by comparing the whole
 * column at once, and keeps that secret row number in a register, where look-ups fetch the row from every
 * other column. At the end the same look-ups put the solution in order. */
#include "gf_vec.h"
#include "kernel.h"

#include <string.h>

#define HEIGHT VECTORS(UOV_M)

/* What one step adds to every later column, times that column's element in the pivot row. */
typedef struct {
    vec multiplier[HEIGHT];
    vec in_vector[HEIGHT]; /* all ones for the vector that holds the pivot row */
    vec index;             /* of the row in its lane, and 128 or more in the other lanes */
} pivot;

INLINE vec row_numbers(size_t w) {
    return vec_add(vec_positions(), vec_splat((uint8_t)(w * VEC_BYTES)));
}

INLINE void load_column(vec column[HEIGHT], const uint8_t *bytes) {
    UNROLL
    for (size_t w = 0; w < HEIGHT; w++) {
        column[w] = vec_load(bytes + w * VEC_BYTES);
    }
}

/* The pivot row's byte of this column, all over its own lane, and zero in any other. */
INLINE vec pivot_row_of(const vec column[HEIGHT], const pivot *step) {
    vec chosen = column[0];
    UNROLL
    for (size_t w = 1; w < HEIGHT; w++) {
        chosen = vec_select(step->in_vector[w], column[w], chosen);
    }
    return vec_lookup(chosen, step->index);
}

/* Chooses the pivot of column p and marks its row as used. Without one, no row is marked. */
INLINE pivot find_pivot(solve_work *work, size_t p, vec used[HEIGHT]) {
    pivot step;
    vec column[HEIGHT];
    vec row = vec_splat(255);

    load_column(column, work->columns[p / UOV_PER_BYTE]);
    UNROLL
    for (size_t w = 0; w < HEIGHT; w++) {
        if (UOV_Q == 16) {
            column[w] = p % 2 ? vec_high_nibbles(column[w]) : vec_low_nibbles(column[w]);
        }
        row = vec_min(row, vec_or(vec_or(row_numbers(w), used[w]), vec_equal(column[w], vec_splat(0))));
    }
    row = vec_smallest(row);

    uint8_t row_bytes[LANE_BYTES];
    vec_store_lane(row_bytes, row);
    work->pivot_rows[p % UOV_PER_BYTE * SOLVE_COLUMNS + p / UOV_PER_BYTE] = row_bytes[0];

    vec lane = vec_lanes(vec_splat(0), vec_splat(LANE_BYTES));
    step.index = vec_add(vec_and(vec_xor(row, lane), vec_splat(VEC_BYTES - 1)),
                         vec_splat(VEC_LANES == 2 ? 128 - LANE_BYTES : 0));
    UNROLL
    for (size_t w = 0; w < HEIGHT; w++) {
        step.in_vector[w] =
            vec_equal(vec_and(row, vec_splat(256 - VEC_BYTES)), vec_splat((uint8_t)(w * VEC_BYTES)));
    }
    vec value = vec_merge_lanes(pivot_row_of(column, &step));
    gf_scalar reciprocal = gf256_reciprocal(value);
    UNROLL
    for (size_t w = 0; w < HEIGHT; w++) {
        vec is_pivot = vec_equal(row_numbers(w), row);
        used[w] = vec_or(used[w], is_pivot);
        /* With (value + 1) / value in its place, the pivot row is divided by value while the others clear. */
        vec marked = vec_xor(column[w], vec_and(is_pivot, vec_splat(1)));
        step.multiplier[w] = UOV_Q == 16 ? gf16_exp(gf16_log(marked), gf16_log_of_reciprocal(value))
                                         : gf_mul(gf_split(marked), reciprocal);
    }
    return step;
}

/* Prepares the pivot row's elements in the columns from first to end - 1 for multiplying. */
INLINE void prepare_pivot_row(solve_work *work, const pivot *step, size_t first, size_t end) {
    for (size_t j = first; j < end; j += LANE_BYTES) {
        vec elements = vec_splat(0);
        for (size_t k = MIN_OF(j + LANE_BYTES, end); k-- > j;) {
            vec column[HEIGHT];
            load_column(column, work->columns[k]);
            elements = vec_push(elements, pivot_row_of(column, step));
        }
        if (UOV_Q == 16) {
            gf_prepare_pairs(work->blocks + (j - first), vec_merge_lanes(elements));
        } else {
            gf_prepare(work->factors + (j - first), vec_merge_lanes(elements));
        }
    }
}

INLINE void update_columns(solve_work *work, const pivot *step, size_t first, size_t end) {
    gf_operand operand[HEIGHT];
    UNROLL
    for (size_t w = 0; w < HEIGHT; w++) {
        operand[w] = gf_split(step->multiplier[w]);
    }
    for (size_t j = first; j < end; j++) {
        vec block = gf_load_block(work->blocks + (j - first));
        gf_scalar scalar = gf_load(work->factors + (j - first));
        UNROLL
        for (size_t w = 0; w < HEIGHT; w++) {
            uint8_t *bytes = work->columns[j] + w * VEC_BYTES;
            vec product = UOV_Q == 16 ? gf_mul_block(step->multiplier[w], block) : gf_mul(operand[w], scalar);
            vec_store(bytes, vec_xor(vec_load(bytes), product));
        }
    }
}

/* Eliminates across the first end stored columns. Returns all ones if every row found a pivot. */
INLINE uint32_t eliminate(solve_work *work, size_t end) {
    vec used[HEIGHT];
    UNROLL
    for (size_t w = 0; w < HEIGHT; w++) {
        used[w] = vec_top_bits(vec_add(row_numbers(w), vec_splat(128 - UOV_M)));
    }
    memset(work->pivot_rows, 0, sizeof work->pivot_rows);
    for (size_t p = 0; p < UOV_M; p++) {
        pivot step = find_pivot(work, p, used);
        size_t first = (p + 1) / UOV_PER_BYTE;
        prepare_pivot_row(work, &step, first, end);
        update_columns(work, &step, first, end);
    }
    UNROLL
    for (size_t w = 1; w < HEIGHT; w++) {
        used[0] = vec_and(used[0], used[w]);
    }
    uint8_t all_used[LANE_BYTES];
    vec_store_lane(all_used, vec_smallest(used[0]));
    return 0 - (uint32_t)(all_used[0] & 1);
}

/* Stores a column, or over GF(16) two: there the even rows come first, and then the odd ones.
 * Reads whole vectors, which may pass the end of the entry. */
INLINE void import_column(uint8_t *column, const uint8_t *entry, const uint8_t *neighbour) {
    UNROLL
    for (size_t at = 0; at < UOV_ENTRY_BYTES; at += VEC_BYTES) {
        vec even = vec_load(entry + at);
        if (UOV_Q == 16) {
            vec odd = vec_load(neighbour + at);
            vec_swap_nibbles(&even, &odd);
            vec_store(column + UOV_ENTRY_BYTES + at, odd);
        }
        vec_store(column + at, even);
    }
}

/* The bytes of the column in the rows that these numbers name. */
INLINE vec gather_rows(const uint8_t *column, vec rows) {
    vec gathered = vec_splat(0);
    UNROLL
    for (size_t at = 0; at < UOV_M; at += LANE_BYTES) {
        vec here = vec_equal(vec_high_nibbles(rows), vec_splat((uint8_t)(at / LANE_BYTES)));
        gathered =
            vec_or(gathered, vec_and(here, vec_lookup(vec_load_lane(column + at), vec_low_nibbles(rows))));
    }
    return gathered;
}

/* Writes the unknowns that a stored right-hand side has become: one entry, or over GF(16) two. */
INLINE void export_column(uint8_t *entry, uint8_t *neighbour, const uint8_t *column,
                          const uint8_t *pivot_rows) {
    UNROLL
    for (size_t w = 0; w < VECTORS(UOV_ENTRY_BYTES); w++) {
        size_t at = vec_offset(w, UOV_ENTRY_BYTES);
        vec even = gather_rows(column, vec_load(pivot_rows + at));
        if (UOV_Q == 16) {
            vec odd = gather_rows(column, vec_load(pivot_rows + UOV_ENTRY_BYTES + at));
            vec_swap_nibbles(&even, &odd);
            vec_store(neighbour + at, odd);
        }
        vec_store(entry + at, even);
    }
}

INLINE void import_matrix(uint8_t (*columns)[PADDED(UOV_M)], const uint8_t *matrix) {
    for (size_t j = 0; j < SOLVE_COLUMNS; j++, matrix += UOV_PER_BYTE * UOV_ENTRY_BYTES) {
        import_column(columns[j], matrix, matrix + UOV_ENTRY_BYTES);
    }
}

uint32_t uov_solve(uint8_t x[UOV_ENTRY_BYTES], uov_system *system, uov_sign_work *work) {
    solve_work *solve = &work->solve;

    import_matrix(solve->columns, system->L);
    import_column(solve->columns[SOLVE_COLUMNS], system->y, system->y);
    uint32_t invertible = eliminate(solve, SOLVE_COLUMNS + 1);
    export_column(x, system->y, solve->columns[SOLVE_COLUMNS], solve->pivot_rows);
    return invertible;
}
