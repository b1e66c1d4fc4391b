/* Times several jobs in interleaved rounds, so that a noisy moment hits them all alike. */
#ifndef PQOV_ROUNDS_H
#define PQOV_ROUNDS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    /* One timed call. number differs from call to call. Returns 0, or the benchmark stops. */
    int (*run)(void *context, size_t number);
    void *context;
    double ticks; /* the result: the lowest of the rounds' medians, less the cost of reading the clock */
} job;

/* Many short rounds, since only the quietest counts. */
#define ROUNDS 41
#define MOST_CALLS 41
#define MOST_TIMED_CALLS (ROUNDS * MOST_CALLS)

/* A job that takes KNOWN_CYCLES core cycles, to turn the ticks of the others into cycles. */
#define KNOWN_CYCLES 30000
int run_known_cycles(void *context, size_t number);

/* Jobs without a function are passed over. */
void time_jobs(job *jobs, size_t count);

/* The ticks of a single job. */
double time_one(int (*run)(void *, size_t), void *context);

/* What reading the clock twice costs. */
double clock_overhead(void);

double ticks_per_second(void);

/* Sorts the samples and returns the one at this fraction of them. */
double percentile(uint64_t *samples, size_t count, double fraction);

/* These stop the benchmark with a message rather than fail. */
_Noreturn void give_up(const char *what);

static inline void require(int condition, const char *what) {
    if (!condition) {
        give_up(what);
    }
}

void *allocate(size_t len);

#endif
