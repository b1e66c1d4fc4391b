/* What the CPU and the operating system support. Compiled for the baseline instruction set. */
#ifndef PQOV_CPU_H
#define PQOV_CPU_H

#include "namespace.h"

#define cpu_has PQOV_SYMBOL(cpu_has)
#define cpu_missing PQOV_SYMBOL(cpu_missing)

enum {
    CPU_AVX2 = 1 << 0, /* with the 256-bit registers saved by the operating system */
    CPU_BMI2 = 1 << 1, /* with BMI1 */
    CPU_AESNI = 1 << 2,
    CPU_VAES = 1 << 3,
    CPU_GFNI = 1 << 4,
    CPU_NEON = 1 << 5,
    CPU_ARM_AES = 1 << 6,
    CPU_ARM_SHA3 = 1 << 7,
    CPU_ARM_DIT = 1 << 12, /* the bit for data-independent timing */
    CPU_SSSE3 = 1 << 10,
    CPU_AVX = 1 << 8,    /* only tells which registers there are to wipe */
    CPU_AVX512 = 1 << 9, /* F and VL, with the 512-bit registers and the masks saved */
    CPU_AVX512BW = 1 << 11,
    CPU_PREFETCHW = 1 << 13
};

#ifdef PQOV_FIRMWARE
static inline int cpu_has(unsigned features) {
    return features == 0;
}
#else
/* Whether all of these features are there. Cheap after the first call, and safe from any thread. */
int cpu_has(unsigned features);

/* The name of one of these features that is not there, such as "AVX2", or NULL. */
const char *cpu_missing(unsigned features);
#endif

#endif
