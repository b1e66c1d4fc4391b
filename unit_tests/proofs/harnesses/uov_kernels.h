/* Each kernel of uov/kernels.h, with every argument that its contract allows. The including file has a
 * backend. */
#include "any.h"
#include "contracts/kernels.h"

ANY_BYTES(any_P1, UOV_P1_BYTES);
ANY_BYTES(any_P1_P2, P1_P2_BYTES);
ANY_BYTES(any_P3, UOV_P3_BYTES);
ANY_BYTES(any_O, UOV_O_BYTES);
ANY_BYTES(any_s, UOV_N / UOV_PER_BYTE);
ANY_BYTES(any_vinegar, UOV_VINEGAR_BYTES);
ANY_BYTES(any_entry, UOV_ENTRY_BYTES);

/* Only the routine reads the key, and its contract stands in for it. */
static const aes_ctr read_only_stream = {.routine = &AES_ROUTINE};
#define ANY_STREAM ((aes_ctr *)&read_only_stream)

static uov_system *any_system(void) {
    uov_system *system = NEW(uov_system);
    fill(system->L, UOV_M_ROW_BYTES + PADDING);
    fill(system->y, UOV_ENTRY_BYTES + PADDING);
    return system;
}

static void in_triangle(size_t side) {
    for (size_t i = 0; i < side; i++) {
        (void)uov_triangle_at(side, i, i);
        if (i > 0) {
            (void)uov_triangle_at(side, i, any_below(i));
        }
        if (i + 1 < side) {
            (void)uov_triangle_at(side, i, i + 1 + any_below(side - i - 1));
        }
    }
}

void prove_triangles(void) {
    in_triangle(UOV_V);
    in_triangle(UOV_M);
    Frama_C_show_each_end();
}

void prove_evaluation(void) {
    uov_evaluate_var(allocated(UOV_ENTRY_BYTES), any_s, (uov_source){.bytes = any_P1_P2}, any_P3,
                     NEW(uov_evaluate_work), NULL);
    uov_evaluate_var(allocated(UOV_ENTRY_BYTES), any_s, (uov_source){.stream = ANY_STREAM}, any_P3,
                     NEW(uov_evaluate_work), NEW(uov_stream_rows));
    Frama_C_show_each_end();
}

void prove_systems(void) {
    uov_system_from_key(NEW(uov_system), any_vinegar, any_P1_P2, NEW(uov_sign_work));
    uov_system_from_seed(NEW(uov_system), any_vinegar, any_O, ANY_STREAM, NEW(uov_seed_work),
                         NEW(uov_stream_rows));
    (void)uov_solve(allocated(UOV_ENTRY_BYTES), any_system(), NEW(uov_sign_work));
    uov_apply_oil(filled(UOV_VINEGAR_BYTES), any_O, any_entry, NEW(uov_oil_work));
    Frama_C_show_each_end();
}

void prove_public_derivation(void) {
    uov_derive_public(allocated(UOV_P3_BYTES), any_O, (uov_source){.stream = ANY_STREAM},
                      NEW(uov_derive_public_work));
    Frama_C_show_each_end();
}

void prove_secret_derivation(void) {
    uov_derive_secret(allocated(UOV_P3_BYTES), filled(UOV_P2_BYTES), any_O, any_P1,
                      NEW(uov_derive_secret_work));
    uov_derive_secret(NULL, filled(UOV_P2_BYTES), any_O, any_P1, NEW(uov_derive_secret_work));
    Frama_C_show_each_end();
}
