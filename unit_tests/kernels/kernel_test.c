/* Each kernel of a backend against ref's, on random and extreme inputs, and the solver against L x = y.
 * An argument gives the number of rounds; the first four have the extreme inputs. */
#include "check.h"
#include "field/gf.h"
#include "kernel_calls.h"
#include "uov/kernels.h"

#include <string.h>

#define E UOV_ENTRY_BYTES

extern const kernel_calls KERNEL_CALLS(ref), KERNEL_CALLS(PQOV_BACKEND_ID);
static const kernel_calls *const backends[2] = {&KERNEL_CALLS(ref), &KERNEL_CALLS(PQOV_BACKEND_ID)};
static uint64_t random_state = 1;

typedef enum { RANDOM, ALL_ONES, FEW_VALUES, ZERO, PATTERNS } pattern;

static uint8_t *input(size_t len, pattern kind) {
    uint8_t *bytes = check_alloc(len);
    check_fill(&random_state, bytes, len);
    for (size_t i = 0; kind != RANDOM && i < len; i++) {
        bytes[i] = kind == ALL_ONES ? 255 : kind == FEW_VALUES ? bytes[i] & 0x81 : 0;
    }
    return bytes;
}

static void check_same_and_free(uint8_t *result[2], size_t len) {
    CHECK(memcmp(result[0], result[1], len) == 0);
    free(result[0]);
    free(result[1]);
}

/* Runs the call once for each backend, with out as len bytes that start as the same rubbish. */
#define COMPARE(len, call)                                                                                   \
    do {                                                                                                     \
        uint8_t *result[2] = {input(len, RANDOM), check_alloc(len)};                                         \
        memcpy(result[1], result[0], len);                                                                   \
        for (size_t side = 0; side < 2; side++) {                                                            \
            uint8_t *out = result[side];                                                                     \
            backends[side]->call;                                                                            \
        }                                                                                                    \
        check_same_and_free(result, len);                                                                    \
    } while (0)

static void test_products(pattern scalars, pattern matrices, int with_derivation) {
    uint8_t *O = input(UOV_O_BYTES, scalars);
    uint8_t *s = input(UOV_VINEGAR_BYTES + E, scalars);
    uint8_t *vinegar = input(UOV_VINEGAR_BYTES, scalars);
    uint8_t *P = input(UOV_P1_BYTES + UOV_P2_BYTES, matrices);
    uint8_t *P3 = input(UOV_P3_BYTES, matrices);
    uint8_t *pk_seed = input(UOV_PK_SEED_BYTES, RANDOM);

    if (with_derivation) {
        COMPARE(UOV_P3_BYTES, derive_public(out, O, matrices == RANDOM ? NULL : P, pk_seed));
        COMPARE(UOV_P3_BYTES + UOV_P2_BYTES,
                derive_secret(matrices == RANDOM ? out : NULL, out + UOV_P3_BYTES, O, P));
    }
    COMPARE(SYSTEM_BYTES, system_from_key(out, vinegar, P));
    COMPARE(SYSTEM_BYTES, system_from_seed(out, vinegar, O, pk_seed));
    COMPARE(UOV_VINEGAR_BYTES, apply_oil(out, O, s + UOV_VINEGAR_BYTES));
    COMPARE(E, evaluate(out, s, P, pk_seed, P3));
    COMPARE(E, evaluate(out, s, NULL, pk_seed, P3));

    uint8_t *inputs[] = {O, s, vinegar, P, P3, pk_seed};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        free(inputs[i]);
    }
}

/* L[k][j], with one element in each byte. */
static uint8_t L[UOV_M][UOV_M];

static uint8_t random_element(void) {
    return (uint8_t)(check_random(&random_state) % UOV_Q);
}

static void add_element(uint8_t *vector, size_t i, uint8_t element) {
    vector[i / UOV_PER_BYTE] ^= (uint8_t)(element << (i % UOV_PER_BYTE * 4));
}

/* Builds y from a chosen x, so the answer is known without any solver. */
static void check_solver(int invertible) {
    uint8_t *system = input(SYSTEM_BYTES, ZERO);
    uint8_t *x = input(E, RANDOM);
    uint8_t *found = check_alloc(E);
    for (size_t k = 0; k < UOV_M; k++) {
        for (size_t j = 0; j < UOV_M; j++) {
            add_element(system + j * E, k, L[k][j]);
            add_element(system + UOV_M_ROW_BYTES, k, gf_product(UOV_Q, L[k][j], uov_element(x, j)));
        }
    }
    uint32_t (*const solvers[])(uint8_t *, const uint8_t *) = {
        backends[1]->solve, backends[1]->solve_by_inverse, backends[1]->solve_in_step};
    for (size_t i = 0; i < COUNT_OF(solvers) && solvers[i] != NULL; i++) {
        memset(found, 0xa7, E);
        CHECK(solvers[i](found, system) == (invertible ? UINT32_MAX : 0));
        CHECK(!invertible || memcmp(found, x, E) == 0);
    }
    free(found);
    free(x);
    free(system);
}

static void set_shifted_identity(size_t shift) {
    memset(L, 0, sizeof L);
    for (size_t j = 0; j < UOV_M; j++) {
        L[(j + shift) % UOV_M][j] = 1;
    }
}

/* These two keep the rank. */
static void shuffle_rows(void) {
    for (size_t k = 1; k < UOV_M; k++) {
        size_t other = check_random(&random_state) % (k + 1);
        for (size_t j = 0; j < UOV_M; j++) {
            uint8_t element = L[k][j];
            L[k][j] = L[other][j];
            L[other][j] = element;
        }
    }
}

static void mix_rows(void) {
    for (size_t step = 0; step < (size_t)8 * UOV_M; step++) {
        size_t k = step % UOV_M;
        size_t other = (k + 1 + check_random(&random_state) % (UOV_M - 1)) % UOV_M;
        uint8_t scalar = random_element();
        for (size_t j = 0; j < UOV_M; j++) {
            L[k][j] ^= gf_product(UOV_Q, scalar, L[other][j]);
        }
    }
}

static void test_solver(size_t round) {
    memset(L, 0, sizeof L);
    check_solver(0);

    /* Every pivot only in the last row. */
    set_shifted_identity(UOV_M - 1);
    check_solver(1);
    shuffle_rows();
    check_solver(1);
    mix_rows();
    check_solver(1);

    /* Over the first six rounds, every nonzero element is a pivot. */
    for (size_t j = 0; j < UOV_M; j++) {
        memset(L[j], 0, UOV_M);
        L[j][j] = (uint8_t)(1 + (round * UOV_M + j) % (UOV_Q - 1));
    }
    check_solver(1);

    /* Rank m - 1: a zero column, and then one that depends on its neighbour. */
    const size_t columns[] = {0, UOV_M - 1, check_random(&random_state) % UOV_M};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        set_shifted_identity(0);
        L[columns[i]][columns[i]] = 0;
        shuffle_rows();
        check_solver(0);
        mix_rows();
        check_solver(0);
        for (size_t k = 0; k < UOV_M; k++) {
            L[k][columns[i]] = gf_product(UOV_Q, 7, L[k][(columns[i] + 1) % UOV_M]);
        }
        check_solver(0);
    }
}

int main(int argc, char **argv) {
    const size_t rounds = argc > 1 ? strtoul(argv[1], NULL, 10) : 6;
    /* The library does this when it chooses the backend. */
    if (strstr(PQOV_STRING(PQOV_BACKEND_ID), "avx512") != NULL) {
        aes_ctr_allow_512_bits();
    }
    /* FIPS 197, section 4.2, and x^3 x = x + 1. */
    CHECK(gf_product(256, 0x57, 0x83) == 0xc1 && gf_product(16, 8, 2) == 3);
    CHECK(uov_self_test());
    for (size_t round = 0; round < rounds; round++) {
        if (backends[0] != backends[1]) {
            pattern scalars = round < PATTERNS ? (pattern)round : RANDOM;
            test_products(scalars, scalars == ALL_ONES ? ALL_ONES : RANDOM, round < 2 || rounds > 6);
        }
        test_solver(round);
    }
    printf("backend=%s aes=%s\n", PQOV_STRING(PQOV_BACKEND_ID), aes_ctr_routine());
    return 0;
}
