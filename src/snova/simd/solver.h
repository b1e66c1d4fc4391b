/* Vector kernels that solve the linear system, or invert its matrix for a token.
 *
 * The system arrives as packed rows, and is copied into the layout of field/elimination.h, which does the
 * work. That code needs a constant height, so it is compiled for each height that a set can have. */
#ifndef SNOVA_SOLVER_H
#define SNOVA_SOLVER_H

#include "layout.h"

#define MOST_HEIGHT (SNOVA_MOST_EQUATIONS / LANE_BYTES)
#define COMBINATION_BYTES (SNOVA_MOST_EQUATIONS / 2)
#define MOST_COMBINATIONS 1
#include "field/combination.h"
#include "field/elimination.h"

static tableau tableau_of(uint8_t *groups, size_t side) {
    return (tableau){groups, side, DIV_UP(side, LANE_BYTES), 1};
}

/* Calls a function with the tableau u, whose height is that of t as a constant: one of those that the sets
 * need. */
#define AT_HEIGHT(rows, call)                                                                                \
    case rows: {                                                                                             \
        const tableau u = {t.groups, t.side, rows, 1};                                                       \
        call;                                                                                                \
        break;                                                                                               \
    }
#define WITH_CONSTANT_HEIGHT(call)                                                                           \
    switch (t.height) {                                                                                      \
        AT_HEIGHT(5, call)                                                                                   \
        AT_HEIGHT(6, call)                                                                                   \
        AT_HEIGHT(8, call)                                                                                   \
        AT_HEIGHT(10, call)                                                                                  \
    default:                                                                                                 \
        STOP();                                                                                              \
    }

static NO_INLINE uint32_t eliminate_any(tableau t, uint8_t *pivot_rows, int with_unit_columns) {
    uint32_t invertible = 0;
    WITH_CONSTANT_HEIGHT(invertible = eliminate(u, pivot_rows, with_unit_columns))
    return invertible;
}

static NO_INLINE void export_any(uint8_t *packed, uint8_t *neighbour, tableau t, size_t j,
                                 const uint8_t *pivot_rows) {
    WITH_CONSTANT_HEIGHT(export_column(packed, neighbour, u, j, pivot_rows))
}

static NO_INLINE void import_lanes(tableau t, size_t first, snova_view columns, size_t count) {
    for (size_t j = 0; j < count; j++, columns.at += columns.stride) {
        for (size_t h = 0; h < t.height; h++) {
            vec_store_lane(lane_of(t, first + j, h),
                           gf_to_solver(vec_load_lane(columns.at + h * LANE_BYTES)));
        }
    }
}

/* A byte of a packed row is a stored column's, so importing is transposing. That passes through the room
 * after twice the matrix. */
static void import_rows(tableau t, snova_view L, size_t right_side) {
    const snova_view columns = {t.groups + DIV_UP(t.side, VEC_LANES) * GROUP_BYTES(t), SNOVA_STRIDE(t.side)};
    clear_right_side(t, right_side);
    snova_transpose(columns, L, t.side, STORED_COLUMNS(t));
    import_lanes(t, 0, columns, STORED_COLUMNS(t));
}

static uint32_t snova_solve(uint8_t *z, snova_view L, const uint8_t *y, size_t side, uint8_t *work) {
    const tableau t = tableau_of(work, side);
    uint8_t pivot_rows[SNOVA_MOST_EQUATIONS];
    import_rows(t, L, 1);
    import_lanes(t, STORED_COLUMNS(t), (snova_view){(uint8_t *)y, 0}, 1);
    const uint32_t invertible = eliminate_any(t, pivot_rows, 0);
    export_any(z, z, t, STORED_COLUMNS(t), pivot_rows);
    return invertible;
}

/* An inverse is its columns, each padded to the tableau's height, and then the rows of the pivots. */
#define PADDED_COLUMN(t) ((t).height * LANE_BYTES / 2)

static uint32_t snova_invert(uint8_t *inverse, snova_view L, size_t side, uint8_t *work) {
    const tableau t = tableau_of(work, side);
    uint8_t *pivot_rows = inverse + side * PADDED_COLUMN(t);
    memset(inverse, 0, side * PADDED_COLUMN(t));
    import_rows(t, L, STORED_COLUMNS(t));
    const uint32_t invertible = eliminate_any(t, pivot_rows, 1);
    for (size_t j = 0; j < STORED_COLUMNS(t); j++, inverse += 2 * PADDED_COLUMN(t)) {
        export_any(inverse, inverse + PADDED_COLUMN(t), t, STORED_COLUMNS(t) + j, pivot_rows);
    }
    return invertible;
}

static void snova_apply_inverse(uint8_t *z, const uint8_t *inverse, const uint8_t *y, size_t side) {
    uint8_t group[MOST_HEIGHT * VEC_BYTES];
    uint8_t ordered[COMBINATION_BYTES] = {0};
    uint8_t sum[COMBINATION_BYTES] = {0};
    gf_factor factors[SNOVA_MOST_EQUATIONS];
    const tableau t = tableau_of(group, side);
    import_lanes(t, 0, (snova_view){(uint8_t *)y, 0}, 1);
    export_any(ordered, ordered, t, 0, inverse + side * PADDED_COLUMN(t));
    gf_prepare_all(factors, ordered, t.height * LANE_BYTES);
    WITH_CONSTANT_HEIGHT(add_combination(sum, inverse, factors, side, PADDED_COLUMN(u)))
    memcpy(z, sum, STORED_COLUMNS(t));
}

#endif
