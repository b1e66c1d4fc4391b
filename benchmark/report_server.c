/* Reports on what a server does: prepared keys, several threads, and many keys in turn. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): sched_setaffinity */
#include "timer.h"

#include "compiler.h"
#include "floors.h"
#include "peer.h"
#include "reports.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define KEYS 256
#define CALLS_A_THREAD 1500
#define THREAD_ROUNDS 15

void report_prepared(size_t set) {
    static const struct {
        const char *name;
        prepared_use use;
    } rows[] = {{"sign, signer", {.which = SIGN}},
                {"sign, batch", {.which = SIGN, .in_batch = 1}},
                {"verify, verifier", {.which = VERIFY}},
                {"verify, compressed", {.which = VERIFY, .is_compressed = 1}},
                {"verify, batch", {.which = VERIFY, .in_batch = 1}},
                {"verify, compressed batch", {.which = VERIFY, .is_compressed = 1, .in_batch = 1}}};
    subject s = subject_new(set * VARIANTS + CLASSIC);
    job jobs[] = {{prepared_sign, &s, 0},     {sign_batch, &s, 0},   {prepared_verify, &s, 0},
                  {compressed_verify, &s, 0}, {verify_batch, &s, 0}, {compressed_verify_batch, &s, 0},
                  peer_job(&s, SIGN),         peer_job(&s, VERIFY)};
    job *peers = jobs + COUNT_OF(rows);
    const rates r = time_jobs_and_rates(jobs, COUNT_OF(jobs), set);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const prepared_use use = rows[i].use;
        print_operation(s.alg, rows[i].name, jobs[i].ticks / (use.in_batch ? BATCH_MESSAGES : 1),
                        peers[use.which - SIGN].ticks, r.aes > 0 ? prepared_floor_ticks(set, &r, use) : 0);
    }
    peer_job_free(&peers[0]);
    peer_job_free(&peers[1]);
    subject_free(&s);
}

void report_preparing(size_t set) {
    subject s = subject_new(set * VARIANTS + PKC_SKC);
    job jobs[] = {{make_signer, &s, 0},      {make_verifier, &s, 0},    {make_compressed, &s, 0},
                  {one_shot[KEYGEN], &s, 0}, {one_shot[VERIFY], &s, 0}, {prepared_verify, &s, 0},
                  {compressed_verify, &s, 0}};
    time_jobs(jobs, COUNT_OF(jobs));
    const double plain = jobs[1].ticks;
    const double compressed = jobs[2].ticks;
    printf("| %s | %.0f | %.0f | %.0f | %.2f | %.0f | %.0f |\n", set_name(s.alg), jobs[0].ticks, plain,
           compressed, compressed / jobs[3].ticks, compressed / (jobs[4].ticks - jobs[6].ticks) + 0.5,
           (compressed - plain) / (jobs[5].ticks - jobs[6].ticks) + 0.5);
    subject_free(&s);
}

typedef struct {
    job call;
    size_t number;
    atomic_size_t *late; /* threads that have yet to start */
    uint64_t began, ended;
} worker;

/* A round is too short for the system to move apart two threads that start on one processor. */
static void keep_to_processor(size_t number) {
#ifdef __linux__
    cpu_set_t allowed;
    require(sched_getaffinity(0, sizeof allowed, &allowed) == 0, "listing the processors");
    for (size_t cpu = 0, seen = 0; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, &allowed) && seen++ != number) {
            CPU_CLR(cpu, &allowed);
        }
    }
    require(CPU_COUNT(&allowed) == 0 || sched_setaffinity(0, sizeof allowed, &allowed) == 0,
            "pinning a thread");
#else
    (void)number;
#endif
}

static void *work(void *context) {
    worker *w = context;
    keep_to_processor(w->number);
    for (--*w->late; *w->late > 0;) {
    }
    w->began = timer_ticks();
    for (size_t i = 0; i < CALLS_A_THREAD; i++) {
        require(w->call.run(w->call.context, i) == 0, "a call in a thread");
    }
    w->ended = timer_ticks();
    return NULL;
}

static double calls_a_tick(const job calls[2], size_t threads, int with_tokens) {
    pthread_t thread[2];
    worker workers[2];
    atomic_size_t late = threads;
    uint64_t began = UINT64_MAX;
    uint64_t ended = 0;
    for (size_t i = 0; with_tokens && i < threads; i++) {
        const subject *s = calls[i].context;
        require(pqov_signer_precompute(s->signer, CALLS_A_THREAD) == PQOV_OK, "precomputing");
    }
    for (size_t i = 0; i < threads; i++) {
        workers[i] = (worker){calls[i], i, &late, 0, 0};
        require(pthread_create(&thread[i], NULL, work, &workers[i]) == 0, "starting a thread");
    }
    for (size_t i = 0; i < threads; i++) {
        require(pthread_join(thread[i], NULL) == 0, "joining a thread");
        began = MIN_OF(began, workers[i].began);
        ended = MAX_OF(ended, workers[i].ended);
    }
    return (double)(threads * CALLS_A_THREAD) / (double)(ended - began);
}

/* The median, over pairs of rounds, of two threads over one. Tokens come last, since they change how a signer
 * signs. With a signer for each thread nothing is shared, which shows what the machine allows. */
void report_threads(size_t set) {
    enum { FIRST_WITH_TOKENS = 3 };
    subject s = subject_new(set * VARIANTS + CLASSIC);
    subject other = subject_new(set * VARIANTS + CLASSIC);
    const job calls[][2] = {{{prepared_sign, &s, 0}, {prepared_sign, &s, 0}},
                            {{prepared_verify, &s, 0}, {prepared_verify, &s, 0}},
                            {{compressed_verify, &s, 0}, {compressed_verify, &s, 0}},
                            {{prepared_sign, &s, 0}, {prepared_sign, &s, 0}},
                            {{prepared_sign, &s, 0}, {prepared_sign, &other, 0}}};
    printf("| %s |", set_name(s.alg));
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        uint64_t percent[THREAD_ROUNDS];
        for (size_t round = 0; round < THREAD_ROUNDS; round++) {
            const double one = calls_a_tick(calls[i], 1, i >= FIRST_WITH_TOKENS);
            percent[round] = (uint64_t)(100 * calls_a_tick(calls[i], 2, i >= FIRST_WITH_TOKENS) / one);
        }
        printf(" %.2f |", percentile(percent, THREAD_ROUNDS, 0.5) / 100);
    }
    printf("\n");
    subject_free(&s);
    subject_free(&other);
}

typedef struct {
    subject keys[KEYS]; /* each with a signature of message 0 */
    job verifications[KEYS];
} key_ring;

static int verify_with_next_key(void *context, size_t number) {
    static size_t next; /* one for both libraries, so that neither finds a key that the other has just read */
    key_ring *ring = context;
    const job *call = &ring->verifications[next++ % KEYS];
    (void)number;
    return call->run(call->context, 0);
}

static void report_ring(size_t index, int (*verify)(void *, size_t)) {
    key_ring *rings = allocate(2 * sizeof *rings);
    subject maker = subject_new(index);
    message m = message_number(0);
    for (size_t i = 0; i < KEYS; i++) {
        subject *key = &rings[0].keys[i];
        *key = (subject){.alg = maker.alg, .pk_len = maker.pk_len, .sig_len = maker.sig_len};
        key->pk = allocate(key->pk_len);
        key->signatures = allocate(key->sig_len);
        require(pqov_keypair(key->alg, key->pk, key->pk_len, maker.sk, maker.sk_len) == PQOV_OK &&
                    pqov_sign(key->alg, key->signatures, key->sig_len, m.bytes, sizeof m, maker.sk,
                              maker.sk_len) == PQOV_OK,
                "making many keys");
        require(verify != compressed_verify ||
                    pqov_verifier_new(&key->compressed, key->alg, key->pk, key->pk_len,
                                      PQOV_VERIFIER_COMPRESS) == PQOV_OK,
                "compressing many keys");
        rings[0].verifications[i] = (job){verify, key, 0};
        rings[1].verifications[i] = peer_job(key, VERIFY);
    }
    job jobs[2] = {{verify_with_next_key, &rings[0], 0},
                   {rings[1].verifications[0].run == NULL ? NULL : verify_with_next_key, &rings[1], 0}};
    time_jobs(jobs, 2);
    printf(jobs[1].run == NULL ? " %.0f | |" : " %.0f | %.2f |", jobs[0].ticks,
           jobs[1].ticks / jobs[0].ticks);
    for (size_t i = 0; i < KEYS; i++) {
        peer_job_free(&rings[1].verifications[i]);
        subject_free(&rings[0].keys[i]);
    }
    subject_free(&maker);
    free(rings);
}

void report_many_keys(size_t set) {
    printf("| %s |", set_name(pqov_alg_at(set * VARIANTS)));
    report_ring(set * VARIANTS + CLASSIC, one_shot[VERIFY]);
    report_ring(set * VARIANTS + PKC_SKC, one_shot[VERIFY]);
    report_ring(set * VARIANTS + CLASSIC, compressed_verify);
    printf("\n");
}
