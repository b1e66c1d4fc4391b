/* The finest clock that needs no privileges. Include it before any system header. */
#ifndef PQOV_TIMER_H
#define PQOV_TIMER_H

#if !defined(__APPLE__) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): clock_gettime under -std=c11 */
#endif

#include <stdint.h>
#include <time.h>

#if defined(__x86_64__) && defined(__GNUC__)
#define TIMER_NAME "TSC ticks (rdtsc)"

/* The fences keep the work being timed from overlapping the reading. */
static inline uint64_t timer_ticks(void) {
    uint32_t low = 0;
    uint32_t high = 0;
    __asm__ volatile("lfence\n\trdtsc\n\tlfence" : "=a"(low), "=d"(high) : : "memory");
    return (uint64_t)high << 32 | low;
}

#elif defined(PQOV_BOARD_TIMER)
#include "board.h"
#define TIMER_NAME "emulated nanoseconds (instructions under -icount shift=0)"

static inline uint64_t timer_ticks(void) {
    return board_nanoseconds();
}

#elif defined(__APPLE__)
#define TIMER_NAME "nanoseconds (CLOCK_UPTIME_RAW)"

/* CLOCK_MONOTONIC counts only whole microseconds on macOS. */
static inline uint64_t timer_ticks(void) {
    return clock_gettime_nsec_np(CLOCK_UPTIME_RAW);
}

#elif defined(__unix__)
#define TIMER_NAME "nanoseconds (CLOCK_MONOTONIC)"

static inline uint64_t timer_ticks(void) {
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

#else
#define TIMER_NAME "ticks of clock()"

static inline uint64_t timer_ticks(void) {
    return (uint64_t)clock();
}

#endif

/* A line for a benchmark's banner, or nothing. */
#if defined(__GNUC__) && !defined(__OPTIMIZE__)
#define TIMER_WARNING "warning: built without optimisation, so these times are many times too long\n"
#else
#define TIMER_WARNING ""
#endif

/* The unit of timer_ticks, and the clock behind it. */
static inline const char *timer_name(void) {
    return TIMER_NAME;
}

#endif
