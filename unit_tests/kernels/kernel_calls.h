/* One backend's kernels with their workspaces hidden, so that a test can hold two backends at once. */
#ifndef PQOV_KERNEL_CALLS_H
#define PQOV_KERNEL_CALLS_H

#include "uov/params.h"

#include <stdint.h>

/* A P of NULL stands for the key stream under pk_seed. A system is L followed by y. */
typedef struct {
    void (*derive_public)(uint8_t *P3, const uint8_t *O, const uint8_t *P, const uint8_t *pk_seed);
    void (*derive_secret)(uint8_t *P3, uint8_t *S, const uint8_t *O, const uint8_t *P1);
    void (*system_from_key)(uint8_t *system, const uint8_t *vinegar, const uint8_t *P1_S);
    void (*system_from_seed)(uint8_t *system, const uint8_t *vinegar, const uint8_t *O,
                             const uint8_t *pk_seed);
    uint32_t (*solve)(uint8_t *x, const uint8_t *system);
    uint32_t (*solve_by_inverse)(uint8_t *x, const uint8_t *system);
    uint32_t (*solve_in_step)(uint8_t *x, const uint8_t *system);
    void (*apply_oil)(uint8_t *vinegar, const uint8_t *O, const uint8_t *x);
    void (*evaluate)(uint8_t *value, const uint8_t *s, const uint8_t *P, const uint8_t *pk_seed,
                     const uint8_t *P3);
} kernel_calls;

#define SYSTEM_BYTES (UOV_M_ROW_BYTES + UOV_ENTRY_BYTES)
#define KERNEL_CALLS(backend) UOV_SYMBOL_OF(UOV_Q, UOV_N, UOV_M, backend, kernel_calls)

#endif
