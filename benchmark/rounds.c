/* Times several jobs in interleaved rounds, so that a noisy moment hits them all alike. */
#include "timer.h"

#include "ct.h"
#include "rounds.h"

#include <stdio.h>
#include <stdlib.h>

#define FEWEST_CALLS 3
#define ROUND_SECONDS 0.002

void give_up(const char *what) {
    fprintf(stderr, "benchmark: %s failed\n", what);
    exit(EXIT_FAILURE);
}

void *allocate(size_t len) {
    void *block = calloc(1, len);
    require(block != NULL, "an allocation");
    return block;
}

static int ascending(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

double percentile(uint64_t *samples, size_t count, double fraction) {
    qsort(samples, count, sizeof *samples, ascending);
    return (double)samples[(size_t)(fraction * (double)count)];
}

static double seconds(void) {
    struct timespec now;
    require(clock_gettime(CLOCK_MONOTONIC, &now) == 0, "reading the clock");
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double ticks_per_second(void) {
    static double rate;
    if (rate == 0) {
        double start = seconds();
        uint64_t first = timer_ticks();
        while (seconds() < start + 0.05) {
        }
        rate = (double)(timer_ticks() - first) / (seconds() - start);
    }
    return rate;
}

double clock_overhead(void) {
    uint64_t samples[MOST_CALLS];
    for (size_t i = 0; i < MOST_CALLS; i++) {
        uint64_t start = timer_ticks();
        samples[i] = timer_ticks() - start;
    }
    return percentile(samples, MOST_CALLS, 0.5);
}

static double median_of_round(const job *timed, size_t number) {
    const double budget = ROUND_SECONDS * ticks_per_second();
    uint64_t samples[MOST_CALLS];
    size_t calls = 0;
    for (double spent = 0; calls < FEWEST_CALLS || (calls < MOST_CALLS && spent < budget); calls++) {
        uint64_t start = timer_ticks();
        int failed = timed->run(timed->context, number++);
        samples[calls] = timer_ticks() - start;
        spent += (double)samples[calls];
        require(!failed, "a timed call");
    }
    return percentile(samples, calls, 0.5) - clock_overhead();
}

void time_jobs(job *jobs, size_t count) {
    for (size_t round = 0; round < ROUNDS; round++) {
        for (job *timed = jobs; timed < jobs + count; timed++) {
            double median = timed->run == NULL ? 0 : median_of_round(timed, round * MOST_CALLS);
            timed->ticks = round == 0 || median < timed->ticks ? median : timed->ticks;
        }
    }
}

double time_one(int (*run)(void *, size_t), void *context) {
    job only = {run, context, 0};
    time_jobs(&only, 1);
    return only.ticks;
}

/* A multiplication takes three cycles on current x86-64 CPUs. */
int run_known_cycles(void *context, size_t number) {
    (void)context;
    for (size_t i = 0; i < KNOWN_CYCLES / 3; i++) {
        number = ct_barrier(number * number);
    }
    static volatile size_t result;
    result = result + number;
    return 0;
}
