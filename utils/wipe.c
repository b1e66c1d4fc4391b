/* Erasing secrets from memory in ways that the optimiser cannot drop. */
#include "wipe.h"

#include "compiler.h"
#include "cpu.h"

#include <string.h>

/* Must exceed the deepest chain of frames below a caller of wipe_stack. */
#ifndef PQOV_WIPED_STACK_BYTES
#define PQOV_WIPED_STACK_BYTES 9216
#endif

void wipe(void *bytes, size_t len) {
#if defined(PQOV_FIRMWARE) && defined(GNU_C)
    /* The pointer below would be firmware's only static data. */
    memset(bytes, 0, len);
    __asm__ volatile("" : : "r"(bytes) : "memory");
#else
    static void *(*const volatile set)(void *, int, size_t) = memset;
    set(bytes, 0, len);
#endif
}

/* Assembly text or clobbers for each of a run of register numbers. */
#define FROM_0_TO_7(each) each(0) each(1) each(2) each(3) each(4) each(5) each(6) each(7)
#define FROM_0_TO_15(each)                                                                                   \
    FROM_0_TO_7(each) each(8) each(9) each(10) each(11) each(12) each(13) each(14) each(15)
#define FROM_16_TO_31(each)                                                                                  \
    each(16) each(17) each(18) each(19) each(20) each(21) each(22) each(23) each(24) each(25) each(26)       \
        each(27) each(28) each(29) each(30) each(31)

#if defined(__x86_64__) && defined(GNU_C)
#define ZERO_SSE(n) "pxor %%xmm" #n ", %%xmm" #n "\n"
#define ZERO_AVX(n) "vpxor %%xmm" #n ", %%xmm" #n ", %%xmm" #n "\n"
#define ZERO_AVX512(n) "vpxord %%xmm" #n ", %%xmm" #n ", %%xmm" #n "\n"
#define ZERO_MASK(n) "kxorw %%k" #n ", %%k" #n ", %%k" #n "\n"
#define VECTOR(n) "xmm" #n,
#define MASK(n) "k" #n,

/* The C library's memcpy and memcmp use these with any backend. A VEX or EVEX instruction that writes part of
 * a register or a mask zeroes all the rest of it. */
__attribute__((target("avx512f,avx512vl"))) static void wipe_avx512_registers(void) {
    __asm__ volatile(FROM_16_TO_31(ZERO_AVX512) : : : FROM_16_TO_31(VECTOR) "memory");
    __asm__ volatile(FROM_0_TO_7(ZERO_MASK) : : : FROM_0_TO_7(MASK) "memory");
}

NO_INLINE void wipe_other_registers(void) {
    if (cpu_has(CPU_AVX512)) {
        wipe_avx512_registers();
    }
    if (cpu_has(CPU_AVX)) {
        __asm__ volatile(FROM_0_TO_15(ZERO_AVX) : : : FROM_0_TO_15(VECTOR) "memory");
    } else {
        __asm__ volatile(FROM_0_TO_15(ZERO_SSE) : : : FROM_0_TO_15(VECTOR) "memory");
    }
}

#elif defined(__aarch64__) && defined(__ARM_NEON) && defined(GNU_C)
#define ZERO_VECTOR(n) "movi v" #n ".2d, #0\n"
#define ZERO_WORD(n) "mov x" #n ", #0\n"
#define VECTOR(n) "v" #n,
#define WORD(n) "x" #n,

/* The compiler restores the halves of v8 to v15 that belong to the caller. Other systems reserve x18. */
NO_INLINE void wipe_other_registers(void) {
    __asm__ volatile(FROM_0_TO_15(ZERO_VECTOR) FROM_16_TO_31(ZERO_VECTOR)
                     :
                     :
                     : FROM_0_TO_15(VECTOR) FROM_16_TO_31(VECTOR) "memory");
    __asm__ volatile(FROM_0_TO_15(ZERO_WORD) ZERO_WORD(16) ZERO_WORD(17)
                     :
                     :
                     : FROM_0_TO_15(WORD) WORD(16) WORD(17) "memory");
#if defined(__linux__) && !defined(__ANDROID__)
    __asm__ volatile(ZERO_WORD(18) : : : WORD(18) "memory");
#endif
}

#else

void wipe_other_registers(void) {}

#endif

NO_INLINE void wipe_dead_stack(void) {
    unsigned char dead[PQOV_WIPED_STACK_BYTES];
    wipe_other_registers();
    wipe(dead, sizeof dead);
}
