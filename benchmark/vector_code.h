/* Benchmark code that is compiled for each parameter set and vector backend. */
#ifndef PQOV_VECTOR_CODE_H
#define PQOV_VECTOR_CODE_H

#include <stddef.h>
#include <stdint.h>

#define RATE_BUFFER_BYTES 16384 /* in the first-level cache */

/* Short loops that show the most that a backend can do. All but the first take an aligned buffer of
 * RATE_BUFFER_BYTES, and return how many products or permutations they made. */
typedef struct {
    const char *backend;
    unsigned needs; /* CPU features */
    void (*read)(uint8_t *bytes, size_t len, size_t ahead);
    double (*vector_products)(uint8_t *buffer);
    double (*matrix_products)(uint8_t *buffer);
    double (*permutations)(uint8_t *buffer); /* of Keccak, side by side */
} rate_loops;

/* For the backend in use, or NULL if that is ref. Sets are numbered as pqov_alg_at lists them. */
const rate_loops *rate_loops_of(size_t set);

#endif
