/* Inlining, unrolling and alignment hints, with plain C11 for compilers that lack them. */
#ifndef PQOV_COMPILER_H
#define PQOV_COMPILER_H

/* clang-cl has the extensions of GNU C without saying so. */
#if defined(__GNUC__) || defined(__clang__)
#define GNU_C
#endif

#ifdef GNU_C
#define NO_INLINE __attribute__((noinline))
#define MUST_CHECK __attribute__((warn_unused_result))
#define MAYBE_UNUSED __attribute__((unused))
#define WEAK __attribute__((weak))
#define STOP() __builtin_trap()
#define PREFETCH(address) __builtin_prefetch(address)
#define ALIGNED_TO(bytes, address) __builtin_assume_aligned(address, bytes)
#else
#include <stdlib.h>
#define STOP() abort()
#define PREFETCH(address) ((void)(address))
#define ALIGNED_TO(bytes, address) (address)
#define NO_INLINE
#define MUST_CHECK
#define MAYBE_UNUSED
#define WEAK
#endif

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define KEEP_LOOPS /* unrolled, instrumented code takes minutes to compile */
#endif
#endif

/* For a loop of at most 16 turns, a number known after inlining. Given a count, clang would unroll too early.
 */
#if defined(__clang__) && !defined(KEEP_LOOPS)
#pragma clang diagnostic ignored "-Wpass-failed"
#define UNROLL _Pragma("clang loop unroll(full)")
#define UNROLL_SOME _Pragma("clang loop unroll_count(8)")
#elif defined(GNU_C) && !defined(KEEP_LOOPS)
#define UNROLL _Pragma("GCC unroll 16")
#define UNROLL_SOME _Pragma("GCC unroll 8")
#else
#define UNROLL
#define UNROLL_SOME
#endif

/* Not forced without optimisation, where every inlined copy would keep stack slots of its own. */
#if defined(GNU_C) && defined(__OPTIMIZE__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

/* The functions between the two may use these instruction sets, such as "avx2,gfni", whatever the flags. */
#define PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define BEGIN_TARGET(features)                                                                               \
    PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#else
#define BEGIN_TARGET(features) PRAGMA(GCC push_options) PRAGMA(GCC target(features))
#define END_TARGET PRAGMA(GCC pop_options)
#endif

#if defined(_WIN32) && defined(__x86_64__) && !defined(__clang__)
/* gcc spills wide vectors with aligned moves, but on Windows aligns the stack to 16 bytes only (its bug
 * 54412). The assembler makes them unaligned ones, which are as fast. */
#define ASSEMBLE_AS(name, other) ".macro " name " operands:vararg\n" other " \\operands\n.endm\n"
__asm__(ASSEMBLE_AS("vmovdqa", "vmovdqu") ASSEMBLE_AS("vmovdqa32", "vmovdqu32")
            ASSEMBLE_AS("vmovdqa64", "vmovdqu64") ASSEMBLE_AS("vmovaps", "vmovups")
                ASSEMBLE_AS("vmovapd", "vmovupd"));
#elif defined(_MSC_VER) && defined(__x86_64__)
/* clang-cl's immintrin.h declares only what the flags allow. Each of these needs some that come before it. */
/* clang-format off */
#include <immintrin.h>
#include <smmintrin.h>
#include <wmmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <avx512fintrin.h>
#include <avx512vlintrin.h>
#include <avx512bwintrin.h>
#include <avx512vlbwintrin.h>
#include <gfniintrin.h>
#include <vaesintrin.h>
/* clang-format on */
#endif

/* a / b and a % b for public numbers. ARMv6-M cannot divide, and its compilers would call their own library.
 */
#ifdef __ARM_ARCH_6M__
static inline unsigned quotient_by_shifts(unsigned a, unsigned b) {
    unsigned quotient = 0;
    for (unsigned bit = 32; bit-- > 0;) {
        if (a >> bit >= b) {
            a -= b << bit;
            quotient |= 1U << bit;
        }
    }
    return quotient;
}
#define PUBLIC_QUOTIENT(a, b) (((b) & ((b)-1)) == 0 ? (a) / (b) : quotient_by_shifts(a, b))
#define PUBLIC_REMAINDER(a, b) ((a)-PUBLIC_QUOTIENT(a, b) * (b))
#else
#define PUBLIC_QUOTIENT(a, b) ((a) / (b))
#define PUBLIC_REMAINDER(a, b) ((a) % (b))
#endif

#define CACHE_LINE 64
#define DIV_UP(a, b) (((a) + (b)-1) / (b))
#define ROUND_UP(a, b) (DIV_UP(a, b) * (b))
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
