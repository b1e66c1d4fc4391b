/* Block inversion, after Shim, Lee and Koo (TCHES 2022), on the library's vector kernels.
 *
 * With L = (A B; C D), only A and the Schur complement D + C A^-1 B are inverted. It fails when A is
 * singular, even if L is not. An odd m gets one more row and column, of the identity. */
#include "uov/parts/prepared_kernels.h"
#include "uov/simd/entries.h"
#include "uov/simd/simd_solve.h" /* the shared library hides its own copy */
#include "vector_code.h"

#define SIDE DIV_UP(UOV_M, 2)
#define COLUMN_BYTES MAX_OF(SIDE / UOV_PER_BYTE, VEC_LEAST_BYTES)
#include "field/packed_system.h"

#define HALF_BYTES (SIDE / UOV_PER_BYTE)

typedef uint8_t half_vector[PADDED(COLUMN_BYTES)];
typedef uint8_t half_matrix[SIDE * COLUMN_BYTES + VEC_BYTES];

typedef struct {
    half_matrix columns;
    uint8_t pivot_rows[SIDE];
} half_inverse;

static struct {
    half_inverse A, schur;
    half_matrix C, A_inverse_B;
} factors;

static _Alignas(CACHE_LINE) uint8_t groups[SOLVER_BYTES(SIDE, 2 * SIDE)];
static gf_factor scalars[SIDE];

static void split_column(uint8_t *top, uint8_t *bottom, const uint8_t *column) {
    memcpy(top, column, HALF_BYTES);
    bottom[HALF_BYTES - 1] = 0;
    memcpy(bottom, column + HALF_BYTES, UOV_ENTRY_BYTES - HALF_BYTES);
}

static NO_INLINE uint32_t invert_half(half_inverse *inverse, const uint8_t *matrix) {
    return invert_matrix(inverse->columns, inverse->pivot_rows, matrix, groups);
}

static void add_half_inverse_times(uint8_t *x, const half_inverse *inverse, uint8_t *y) {
    add_inverse_times(x, inverse->columns, inverse->pivot_rows, y, groups, scalars);
}

static void add_matrix_times(uint8_t *x, const uint8_t *matrix, const uint8_t *y) {
    gf_prepare_all(scalars, y, SIDE);
    add_combination(x, matrix, scalars, SIDE, COLUMN_BYTES);
}

static uint32_t factor(const uint8_t *L) {
    static half_matrix A;
    static half_matrix B;
    static half_matrix D;
    for (size_t j = 0; j < UOV_M; j++) {
        size_t at = j % SIDE * COLUMN_BYTES;
        split_column((j < SIDE ? A : B) + at, (j < SIDE ? factors.C : D) + at, L + j * UOV_ENTRY_BYTES);
    }
    if (UOV_M % 2 != 0) {
        /* B's last column stays zero, and so the products leave this one alone. */
        D[(SIDE - 1) * COLUMN_BYTES + SIDE - 1] = 1;
    }
    uint32_t invertible = invert_half(&factors.A, A);

    /* In two passes, so that each column's work is independent of the one before. */
    memset(factors.A_inverse_B, 0, sizeof factors.A_inverse_B);
    for (size_t at = 0; at < SIDE * COLUMN_BYTES; at += COLUMN_BYTES) {
        add_half_inverse_times(factors.A_inverse_B + at, &factors.A, B + at);
    }
    for (size_t at = 0; at < SIDE * COLUMN_BYTES; at += COLUMN_BYTES) {
        add_matrix_times(D + at, factors.C, factors.A_inverse_B + at);
    }
    return invertible & invert_half(&factors.schur, D);
}

static void apply_factors(uint8_t *x, const uint8_t *y) {
    half_vector y1 = {0};
    half_vector y2 = {0};
    half_vector x1 = {0};
    half_vector x2 = {0};
    split_column(y1, y2, y);
    add_half_inverse_times(x1, &factors.A, y1);
    add_matrix_times(y2, factors.C, x1);
    add_half_inverse_times(x2, &factors.schur, y2);
    add_matrix_times(x1, factors.A_inverse_B, x2);
    memcpy(x, x1, HALF_BYTES);
    memcpy(x + HALF_BYTES, x2, UOV_ENTRY_BYTES - HALF_BYTES);
}

/* The vector solver leaves the system as it is, so one serves for every call. */
static uov_system chosen;
static uint8_t x[UOV_ENTRY_BYTES];

static int run(int step) {
    static uov_inverse inverse;
    static union {
        uov_sign_work solve;
        uov_invert_work invert;
        uov_apply_inverse_work apply;
    } work;
    uint32_t invertible = 1;

    if (step == SOLVE) {
        invertible = uov_solve(x, &chosen, &work.solve);
    } else if (step == INVERT) {
        invertible = uov_invert(&inverse, &chosen, &work.invert);
    } else if (step == APPLY_INVERSE) {
        uov_apply_inverse(x, &inverse, chosen.y, &work.apply);
    } else {
        invertible = step == APPLY_FACTORS ? 1 : factor(chosen.L);
        if (step != FACTOR_BY_BLOCKS) {
            apply_factors(x, chosen.y);
        }
    }
    return !invertible;
}

static int check(void) {
    static const uint8_t key[AES_KEY_BYTES] = {0};
    uint8_t expected[UOV_ENTRY_BYTES];
    size_t agreed = 0;
    int right = 1;
    aes_ctr stream;

    aes_ctr_init(&stream, key);
    for (size_t trial = 0; right && agreed < 100; trial++) {
        aes_ctr_bytes(&stream, (uint8_t *)&chosen, trial * sizeof chosen, sizeof chosen);
        if (trial == 0) {
            memset(chosen.L, 0, HALF_BYTES); /* a singular A, which must be refused */
        }
        int singular = run(SOLVE);
        memcpy(expected, x, sizeof x);
        memset(x, 0, sizeof x);
        int refused = run(SOLVE_BY_BLOCKS);
        right = refused ? trial < 150 : trial != 0 && !singular && memcmp(expected, x, sizeof x) == 0;
        agreed += !refused;
    }
    return aes_ctr_finish(&stream) == 0 && right;
}

const solver_steps UOV_INSTANCE(solver_steps) = {check, run};
