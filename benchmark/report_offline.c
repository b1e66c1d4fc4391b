/* The report on offline and online signing. */
#include "timer.h"

#include "compiler.h"
#include "peer.h"
#include "reports.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define TOKENS 10000
#define BATCH 32 /* so that every call maps and locks its own pages */
#define COLD_BYTES ((size_t)256 << 20)

/* Pushes the tokens out of the caches, by writing more than those hold. */
static void evict(void) {
    volatile uint8_t *bytes = allocate(COLD_BYTES);
    for (size_t at = 0; at < COLD_BYTES; at += CACHE_LINE) {
        bytes[at] = 1;
    }
    free((void *)bytes);
}

static int make_tokens(void *signer, size_t number) {
    (void)number;
    return pqov_signer_precompute(signer, BATCH);
}

/* The process's resident memory, or 0 where the system does not say. */
static double resident_bytes(void) {
    char line[128] = "";
    char *rest = line;
    FILE *file = fopen("/proc/self/statm", "r");
    if (file != NULL) {
        require(fgets(line, sizeof line, file) != NULL && fclose(file) == 0, "reading the memory in use");
    }
    (void)strtod(line, &rest);
    return strtod(rest, NULL) * (double)sysconf(_SC_PAGESIZE);
}

void report_online(size_t set) {
    static uint64_t latency[TOKENS];
    subject online = subject_new(set * VARIANTS + CLASSIC);
    subject ordinary = subject_new(set * VARIANTS + CLASSIC);

    double before = resident_bytes();
    require(pqov_signer_precompute(online.signer, TOKENS) == PQOV_OK, "precomputing");
    double token_bytes = (resident_bytes() - before) / TOKENS;
    evict();
    for (size_t i = 0; i < TOKENS; i++) {
        uint64_t start = timer_ticks();
        int failed = prepared_sign(&online, i);
        latency[i] = timer_ticks() - start;
        require(!failed, "signing");
    }

    require(pqov_signer_precompute(online.signer, TOKENS) == PQOV_OK, "precomputing");
    evict();
    job jobs[] = {{prepared_sign, &online, 0},
                  peer_job(&ordinary, SIGN),
                  {make_tokens, ordinary.signer, 0},
                  {one_shot[SIGN], &ordinary, 0}};
    time_jobs(jobs, COUNT_OF(jobs));
    require(pqov_signer_tokens_left(online.signer) > 0, "keeping tokens in store");

    printf(before > 0 ? "| %s | %.0f |" : "| %s | |", set_name(online.alg), token_bytes);
    printf(" %.0f |", jobs[0].ticks);
    printf(jobs[1].run == NULL ? " |" : " %.1f |", jobs[1].ticks / jobs[0].ticks);
    printf(" %.2f | %.0f | %.0f |\n", jobs[2].ticks / BATCH / jobs[3].ticks,
           percentile(latency, TOKENS, 0.5) - clock_overhead(),
           percentile(latency, TOKENS, 0.99) - clock_overhead());
    peer_job_free(&jobs[1]);
    subject_free(&ordinary);
    subject_free(&online);
}
