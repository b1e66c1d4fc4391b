/* One backend's kernels with their workspaces hidden. Each call gets a workspace full of rubbish. */
#include "kernel_calls.h"

#include "check.h"

/* The Cortex-M4 backend has no offline signing. */
#ifdef PQOV_NO_HEAP
#include "uov/kernels.h"
#else
#include "uov/parts/prepared_kernels.h"
#endif

#include <string.h>

static union {
    uov_derive_public_work derive_public;
    uov_derive_secret_work derive_secret;
    uov_sign_work sign;
    uov_oil_work oil;
    uov_seed_work seed;
    uov_evaluate_work evaluate;
} work;
static uov_stream_rows rows;
static uov_system system_work;
static aes_ctr stream;

#define DIRTY(object) memset(&(object), 0xa7, sizeof(object))

static uov_source open_source(const uint8_t *P, const uint8_t *pk_seed) {
    aes_ctr_init(&stream, pk_seed);
    DIRTY(rows);
    return (uov_source){P, &stream};
}

static void copy_system(uint8_t *system) {
    memcpy(system, system_work.L, UOV_M_ROW_BYTES);
    memcpy(system + UOV_M_ROW_BYTES, system_work.y, UOV_ENTRY_BYTES);
}

static void derive_public(uint8_t *P3, const uint8_t *O, const uint8_t *P, const uint8_t *pk_seed) {
    uov_derive_public(P3, O, open_source(P, pk_seed), DIRTY(work.derive_public));
    CHECK(aes_ctr_finish(&stream) == 0);
}

static void derive_secret(uint8_t *P3, uint8_t *S, const uint8_t *O, const uint8_t *P1) {
    uov_derive_secret(P3, S, O, P1, DIRTY(work.derive_secret));
}

static void system_from_key(uint8_t *system, const uint8_t *vinegar, const uint8_t *P1_S) {
    uov_system_from_key(DIRTY(system_work), vinegar, P1_S, DIRTY(work.sign));
    copy_system(system);
}

static void system_from_seed(uint8_t *system, const uint8_t *vinegar, const uint8_t *O,
                             const uint8_t *pk_seed) {
    uov_system_from_seed(DIRTY(system_work), vinegar, O, open_source(NULL, pk_seed).stream, DIRTY(work.seed),
                         &rows);
    CHECK(aes_ctr_finish(&stream) == 0);
    copy_system(system);
}

static uov_system *load_system(const uint8_t *system) {
    DIRTY(system_work);
    memcpy(system_work.L, system, UOV_M_ROW_BYTES);
    memcpy(system_work.y, system + UOV_M_ROW_BYTES, UOV_ENTRY_BYTES);
    return &system_work;
}

static uint32_t solve(uint8_t *x, const uint8_t *system) {
    return uov_solve(x, load_system(system), DIRTY(work.sign));
}

#ifdef PQOV_NO_HEAP
#define solve_by_inverse NULL
#else
static uint32_t solve_by_inverse(uint8_t *x, const uint8_t *system) {
    static uov_inverse inverse;
    static uov_invert_work invert_work;
    static uov_apply_inverse_work apply_work;
    uint32_t invertible = uov_invert(DIRTY(inverse), load_system(system), DIRTY(invert_work));
    uov_apply_inverse(x, &inverse, system + UOV_M_ROW_BYTES, DIRTY(apply_work));
    return invertible;
}
#endif

#if !defined(PQOV_NO_HEAP) && UOV_SYSTEMS_IN_STEP > 1
/* The system takes each place in turn, beside those of the last calls, and must always give one result. */
static uint32_t solve_in_step(uint8_t *x, const uint8_t *system) {
    static uint8_t recent[UOV_SYSTEMS_IN_STEP][SYSTEM_BYTES];
    static uov_step_work step_work;
    uint8_t found[UOV_SYSTEMS_IN_STEP][UOV_ENTRY_BYTES];
    uint32_t first = 0;
    memmove(recent[1], recent[0], sizeof recent - SYSTEM_BYTES);
    memcpy(recent[0], system, SYSTEM_BYTES);
    for (size_t place = 0; place < UOV_SYSTEMS_IN_STEP; place++) {
        DIRTY(step_work);
        for (size_t k = 0; k < UOV_SYSTEMS_IN_STEP; k++) {
            uov_put_in_step(&step_work, (place + k) % UOV_SYSTEMS_IN_STEP, load_system(recent[k]));
        }
        const uint32_t invertible = uov_solve_in_step(found, &step_work) >> place & 1;
        if (place == 0) {
            first = invertible;
            memcpy(x, found[0], UOV_ENTRY_BYTES);
        }
        CHECK(invertible == first && (!invertible || memcmp(x, found[place], UOV_ENTRY_BYTES) == 0));
    }
    return 0 - first;
}
#else
#define solve_in_step NULL
#endif

static void apply_oil(uint8_t *vinegar, const uint8_t *O, const uint8_t *x) {
    uov_apply_oil(vinegar, O, x, DIRTY(work.oil));
}

static void evaluate(uint8_t *value, const uint8_t *s, const uint8_t *P, const uint8_t *pk_seed,
                     const uint8_t *P3) {
    uov_source source = open_source(P, pk_seed);
    uov_evaluate_var(value, s, source, P3, DIRTY(work.evaluate), P == NULL ? &rows : NULL);
    CHECK(aes_ctr_finish(&stream) == 0);
}

const kernel_calls KERNEL_CALLS(PQOV_BACKEND_ID) = {derive_public,    derive_secret, system_from_key,
                                                    system_from_seed, solve,         solve_by_inverse,
                                                    solve_in_step,    apply_oil,     evaluate};
