/* AArch64's data-independent timing bit, without which a CPU may take shortcuts that depend on operands.
 *
 * SECRET_TIMING_IF(condition) is a declaration. Where the CPU has the bit, it sets it until its block is
 * left, by any way, and then restores the caller's value. On other targets it is nothing. */
#ifndef PQOV_SECRET_TIMING_H
#define PQOV_SECRET_TIMING_H

#include "compiler.h"

#if defined(__aarch64__) && defined(GNU_C)
#include "cpu.h"

#include <stdint.h>

/* By number, since an assembler knows the name only from Armv8.4 on. */
#define DIT_REGISTER "s3_3_c4_c2_5"
#define DIT_BIT ((uint64_t)1 << 24)

/* Returns whether it changed the bit. */
static inline int secret_timing_begin(void) {
    uint64_t before = DIT_BIT;
    if (cpu_has(CPU_ARM_DIT)) {
        __asm__ volatile("mrs %0, " DIT_REGISTER : "=r"(before));
    }
    if (before == 0) {
        /* Apple's cores need the barriers, or later instructions may run ahead with the old value. */
        __asm__ volatile("msr " DIT_REGISTER ", %0\n dsb nsh\n isb" : : "r"(DIT_BIT) : "memory");
    }
    return before == 0;
}

static inline void secret_timing_end(const int *changed) {
    if (*changed) {
        __asm__ volatile("msr " DIT_REGISTER ", xzr" : : : "memory");
    }
}

#define SECRET_TIMING_IF(condition)                                                                          \
    __attribute__((cleanup(secret_timing_end), unused)) const int timing_changed =                           \
        (condition) && secret_timing_begin()
#else
#define SECRET_TIMING_IF(condition) ((void)0)
#endif

#define SECRET_TIMING SECRET_TIMING_IF(1)

#endif
