/* Inlining, unrolling and alignment hints, with plain C11 for compilers that lack them. */
#ifndef UOV_COMPILER_H
#define UOV_COMPILER_H

#ifdef __GNUC__
#define NO_INLINE __attribute__((noinline))
#define MUST_CHECK __attribute__((warn_unused_result))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#define NO_INLINE
#define MUST_CHECK
#endif

/* For a loop of at most 16 turns, a number known after inlining. Given a count, clang would unroll too early.
 */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed"
#define UNROLL _Pragma("clang loop unroll(full)")
#elif defined(__GNUC__)
#define UNROLL _Pragma("GCC unroll 16")
#else
#define UNROLL
#endif

/* Not forced without optimisation, where every inlined copy would keep stack slots of its own. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

#define CACHE_LINE 64
#define DIV_UP(a, b) (((a) + (b)-1) / (b))
#define ROUND_UP(a, b) (DIV_UP(a, b) * (b))
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
