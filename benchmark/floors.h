/* The least time that an operation could take, from rates measured on this CPU. */
#ifndef PQOV_FLOORS_H
#define PQOV_FLOORS_H

#include "rounds.h"
#include "subject.h"

typedef struct {
    double read_sk, read_pk;                 /* bytes a tick, for an expanded key of this set */
    double read_compressed;                  /* the same for a compressed one */
    double aes;                              /* bytes a tick */
    double vector_products, matrix_products; /* field products a tick */
    double keccak, randomness;               /* ticks for a permutation, and for a request */
    double keccak_side_by_side;              /* ticks for each of a vector's permutations */
} rates;

/* Times the jobs, and in the same rounds the rates. Those are zero for the ref backend, which has no vector
 * loops. Sets are numbered as pqov_alg_at lists them. */
rates time_jobs_and_rates(job *jobs, size_t count, size_t set);

double floor_ticks(size_t set, const rates *r, operation which, variant encoding);

/* Of signing or verifying one message with a prepared key, alone or in a batch. */
typedef struct {
    operation which;
    int is_compressed, in_batch;
} prepared_use;

double prepared_floor_ticks(size_t set, const rates *r, prepared_use use);

/* The field products in an operation, by the textbook method. */
double field_products(size_t set, operation which, variant encoding);

#endif
