/* Benchmark code that is compiled for each parameter set and vector backend. */
#ifndef PQOV_VECTOR_CODE_H
#define PQOV_VECTOR_CODE_H

#include <stddef.h>
#include <stdint.h>

#define RATE_BUFFER_BYTES 16384 /* in the first-level cache */

/* Short loops that show the most that a backend can do. The products take a buffer of RATE_BUFFER_BYTES
 * and return how many field products they made. */
typedef struct {
    const char *backend;
    unsigned needs; /* CPU features */
    void (*read)(uint8_t *bytes, size_t len);
    double (*vector_products)(uint8_t *buffer);
    double (*matrix_products)(uint8_t *buffer);
} rate_loops;

/* Each of the library's kernels, followed by the same step with block inversion. */
enum { SOLVE, SOLVE_BY_BLOCKS, INVERT, FACTOR_BY_BLOCKS, APPLY_INVERSE, APPLY_FACTORS, SOLVER_STEPS };

typedef struct {
    /* Whether block inversion agrees with the solver on random systems. Leaves one that both can solve. */
    int (*check)(void);
    /* Runs one of the steps, each after those before it. Returns 0 on success. */
    int (*run)(int step);
} solver_steps;

typedef struct {
    const rate_loops *rates;
    const solver_steps *solvers;
} vector_code;

/* For the backend in use, or NULL if that is ref. Sets are numbered as pqov_alg_at lists them. */
const vector_code *vector_code_of(size_t set);

#endif
