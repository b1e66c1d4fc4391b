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

INLINE tableau tableau_of(uint8_t *groups, size_t side, size_t systems) {
    return (tableau){groups, side, DIV_UP(side, LANE_BYTES), systems};
}

/* Calls a function with the tableau u, which is t with a constant height: one of those that the sets need. */
#define AT_HEIGHT(rows, call)                                                                                \
    case rows: {                                                                                             \
        const tableau u = {t.groups, t.side, rows, t.systems};                                               \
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

static NO_INLINE uint32_t eliminate_any(uint8_t *groups, size_t side, uint8_t *pivot_rows,
                                        int with_unit_columns) {
    const tableau t = tableau_of(groups, side, 1);
    uint32_t invertible = 0;
    WITH_CONSTANT_HEIGHT(invertible = eliminate(u, pivot_rows, with_unit_columns))
    return invertible;
}

/* Each of these two works on one stored column, which starts here, whatever the number of systems. */
static NO_INLINE void export_any(uint8_t *packed, uint8_t *neighbour, uint8_t *column, size_t side,
                                 const uint8_t *pivot_rows) {
    const tableau t = tableau_of(column, side, 1);
    WITH_CONSTANT_HEIGHT(export_column(packed, neighbour, u, 0, pivot_rows))
}

INLINE void import_lanes(uint8_t *column, size_t height, const uint8_t *elements) {
    for (size_t h = 0; h < height; h++) {
        vec_store_lane(column + h * VEC_BYTES, gf_to_solver(vec_load_lane(elements + h * LANE_BYTES)));
    }
}

/* A byte of a packed row is a stored column's, so importing is transposing. That passes through the solver's
 * work, after the room for twice the matrix. */
INLINE void import_rows(tableau t, snova_view L, uint8_t *work) {
    const snova_view columns = {work + DIV_UP(t.side, VEC_LANES) * GROUP_BYTES(t), SNOVA_STRIDE(t.side)};
    snova_transpose(columns, L, t.side, STORED_COLUMNS(t));
    for (size_t j = 0; j < STORED_COLUMNS(t); j++) {
        import_lanes(lane_of(t, j, 0), t.height, columns.at + j * columns.stride);
    }
}

static uint32_t snova_solve(uint8_t *z, snova_view L, const uint8_t *y, size_t side, uint8_t *work) {
    const tableau t = tableau_of(work, side, 1);
    uint8_t *right_side = lane_of(t, STORED_COLUMNS(t), 0);
    uint8_t pivot_rows[SNOVA_MOST_EQUATIONS];
    clear_right_side(t, 1);
    import_rows(t, L, work);
    import_lanes(right_side, t.height, y);
    const uint32_t invertible = eliminate_any(work, side, pivot_rows, 0);
    export_any(z, z, right_side, side, pivot_rows);
    return invertible;
}

#if VEC_LANES > 1
_Static_assert(VEC_LANES <= SNOVA_MOST_IN_STEP, "the core has room for so many");

static void snova_put_in_step(uint8_t *systems, size_t k, snova_view L, const uint8_t *y, size_t side,
                              uint8_t *work) {
    const tableau t = one_system(tableau_of(systems, side, VEC_LANES), k);
    import_rows(t, L, work);
    import_lanes(lane_of(t, STORED_COLUMNS(t), 0), t.height, y);
}

static uint32_t snova_solve_in_step(uint8_t *z, uint8_t *systems, size_t side) {
    const tableau t = tableau_of(systems, side, VEC_LANES);
    uint8_t pivot_rows[VEC_LANES * SNOVA_MOST_EQUATIONS];
    uint32_t invertible = 0;
    WITH_CONSTANT_HEIGHT(invertible = eliminate_each(u, pivot_rows, 0))
    for (size_t k = 0; k < VEC_LANES; k++, z += STORED_COLUMNS(t)) {
        export_any(z, z, lane_of(one_system(t, k), STORED_COLUMNS(t), 0), side, pivot_rows + k * side);
    }
    return invertible;
}
#endif

/* An inverse is its columns, each padded to the tableau's height, and then the rows of the pivots. */
#define PADDED_COLUMN(t) ((t).height * LANE_BYTES / 2)

static uint32_t snova_invert(uint8_t *inverse, snova_view L, size_t side, uint8_t *work) {
    const tableau t = tableau_of(work, side, 1);
    uint8_t *pivot_rows = inverse + side * PADDED_COLUMN(t);
    memset(inverse, 0, side * PADDED_COLUMN(t));
    clear_right_side(t, STORED_COLUMNS(t));
    import_rows(t, L, work);
    const uint32_t invertible = eliminate_any(work, side, pivot_rows, 1);
    for (size_t j = 0; j < STORED_COLUMNS(t); j++, inverse += 2 * PADDED_COLUMN(t)) {
        export_any(inverse, inverse + PADDED_COLUMN(t), lane_of(t, STORED_COLUMNS(t) + j, 0), side,
                   pivot_rows);
    }
    return invertible;
}

static void snova_apply_inverse(uint8_t *z, const uint8_t *inverse, const uint8_t *y, size_t side) {
    uint8_t group[MOST_HEIGHT * VEC_BYTES];
    uint8_t ordered[COMBINATION_BYTES] = {0};
    uint8_t sum[COMBINATION_BYTES] = {0};
    gf_factor factors[SNOVA_MOST_EQUATIONS];
    const tableau t = tableau_of(group, side, 1);
    import_lanes(group, t.height, y);
    export_any(ordered, ordered, group, side, inverse + side * PADDED_COLUMN(t));
    gf_prepare_all(factors, ordered, t.height * LANE_BYTES);
    WITH_CONSTANT_HEIGHT(add_combination(sum, inverse, factors, side, PADDED_COLUMN(u)))
    memcpy(z, sum, STORED_COLUMNS(t));
}

#endif
