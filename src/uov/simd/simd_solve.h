/* Vector kernels that solve the linear system, or invert its matrix for a token.
 *
 * The system arrives as m packed columns and a right-hand side. It is copied into the layout of
 * field/elimination.h, which does the work. An inverse is kept as packed columns, with the order of its
 * pivots. */
#include "entries.h"
#include "field/self_test.h"
#include "uov/parts/prepared_kernels.h"

#define SIDE UOV_M
#define COLUMN_BYTES UOV_ENTRY_BYTES
#include "field/packed_system.h"

INLINE void import_system(tableau t, const uov_system *system) {
    import_matrix(t, system->L);
    import_column(t, STORED_COLUMNS(t), system->y, system->y);
}

uint32_t uov_solve(uint8_t x[UOV_ENTRY_BYTES], uov_system *system, uov_sign_work *work) {
    const tableau t = tableau_in(work->solve.groups);

    clear_right_side(t, 1);
    import_system(t, system);
    uint32_t invertible = eliminate(t, work->solve.pivot_rows, 0);
    export_column(x, x, t, STORED_COLUMNS(t), work->solve.pivot_rows);
    return invertible;
}

#if UOV_SYSTEMS_IN_STEP > 1
INLINE tableau in_step(uov_step_work *work) {
    return (tableau){work->groups, SIDE, MOST_HEIGHT, UOV_SYSTEMS_IN_STEP};
}

void uov_put_in_step(uov_step_work *work, size_t k, const uov_system *system) {
    import_system(one_system(in_step(work), k), system);
}

uint32_t uov_solve_in_step(uint8_t x[UOV_SYSTEMS_IN_STEP][UOV_ENTRY_BYTES], uov_step_work *work) {
    const tableau t = in_step(work);
    const uint32_t invertible = eliminate_each(t, work->pivot_rows, 0);
    for (size_t k = 0; k < UOV_SYSTEMS_IN_STEP; k++) {
        export_column(x[k], x[k], one_system(t, k), STORED_COLUMNS(t), work->pivot_rows + k * SIDE);
    }
    return invertible;
}
#endif

uint32_t uov_invert(uov_inverse *inverse, const uov_system *system, uov_invert_work *work) {
    return invert_matrix(inverse->columns, inverse->pivot_rows, system->L, work->groups);
}

void uov_apply_inverse(uint8_t x[UOV_ENTRY_BYTES], const uov_inverse *inverse,
                       const uint8_t y[UOV_ENTRY_BYTES], uov_apply_inverse_work *work) {
    memset(work->y, 0, sizeof work->y);
    memcpy(work->y, y, UOV_ENTRY_BYTES);
    memset(x, 0, UOV_ENTRY_BYTES);
    add_inverse_times(x, inverse->columns, inverse->pivot_rows, work->y, work->group, work->factors);
}

int uov_self_test(void) {
    return gf_self_test();
}
