/* A fault for kernel_test.c to catch: a solver that takes every system for invertible. */
#include "uov/kernels.h"

uint32_t PQOV_JOIN(__real_, uov_solve)(uint8_t *x, uov_system *system, uov_sign_work *work);

uint32_t PQOV_JOIN(__wrap_, uov_solve)(uint8_t *x, uov_system *system, uov_sign_work *work) {
    return PQOV_JOIN(__real_, uov_solve)(x, system, work) | UINT32_MAX;
}
