/* A fault for kernel_test.c to catch: a solver that takes every system for invertible. */
#include "kernel.h"
#include "kernel_wrap.h"

#define INSTANCE UOV_Q, UOV_N, UOV_M, UOV_BACKEND

uint32_t REAL(INSTANCE, solve)(uint8_t *x, uov_system *system, uov_sign_work *work);

uint32_t WRAPPER(INSTANCE, solve)(uint8_t *x, uov_system *system, uov_sign_work *work) {
    return REAL(INSTANCE, solve)(x, system, work) | UINT32_MAX;
}
