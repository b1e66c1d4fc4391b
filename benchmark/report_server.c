/* Reports on what a server does: prepared keys, several threads, and many keys in turn. */
#include "timer.h"

#include "compiler.h"
#include "peer.h"
#include "reports.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define KEYS 256
#define THROUGHPUT_SECONDS 0.25

static int make_signer(void *context, size_t number) {
    const subject *s = context;
    pqov_signer *signer;
    pqov_status status = pqov_signer_new(&signer, s->alg, s->sk, s->sk_len, 0);
    (void)number;
    pqov_signer_free(signer);
    return status;
}

static int make_verifier(void *context, size_t number) {
    const subject *s = context;
    pqov_verifier *verifier;
    pqov_status status = pqov_verifier_new(&verifier, s->alg, s->pk, s->pk_len, 0);
    (void)number;
    pqov_verifier_free(verifier);
    return status;
}

void report_prepared(size_t set) {
    subject expanded = subject_new(set * VARIANTS + CLASSIC);
    subject compact = subject_new(set * VARIANTS + PKC_SKC);
    job jobs[] = {{make_signer, &expanded, 0},  {make_signer, &compact, 0},
                  {prepared_sign, &compact, 0}, {make_verifier, &expanded, 0},
                  {make_verifier, &compact, 0}, {prepared_verify, &compact, 0}};
    time_jobs(jobs, COUNT_OF(jobs));
    for (size_t row = 0; row < 2; row++) {
        printf("| %s | %s | %zu | %.0f | %.0f | %.0f |\n", set_name(expanded.alg),
               row ? "verifier" : "signer", row ? expanded.pk_len : expanded.sk_len, jobs[3 * row].ticks,
               jobs[3 * row + 1].ticks, jobs[3 * row + 2].ticks);
    }
    subject_free(&compact);
    subject_free(&expanded);
}

typedef struct {
    job call;
    uint64_t until;
    size_t calls;
} worker;

static void *work(void *context) {
    worker *w = context;
    size_t calls = 0;
    for (; timer_ticks() < w->until; calls++) {
        require(w->call.run(w->call.context, calls) == 0, "a call in a thread");
    }
    w->calls = calls;
    return NULL;
}

static double calls_per_second(job call, size_t threads) {
    pthread_t thread[2];
    worker workers[2];
    uint64_t until = timer_ticks() + (uint64_t)(THROUGHPUT_SECONDS * ticks_per_second());
    size_t calls = 0;
    for (size_t i = 0; i < threads; i++) {
        workers[i] = (worker){call, until, 0};
        require(pthread_create(&thread[i], NULL, work, &workers[i]) == 0, "starting a thread");
    }
    for (size_t i = 0; i < threads; i++) {
        require(pthread_join(thread[i], NULL) == 0, "joining a thread");
        calls += workers[i].calls;
    }
    return (double)calls / THROUGHPUT_SECONDS;
}

void report_threads(size_t set) {
    subject s = subject_new(set * VARIANTS + CLASSIC);
    printf("| %s |", set_name(s.alg));
    for (operation which = SIGN; which <= VERIFY; which++) {
        job call = {one_shot[which], &s, 0};
        double alone = calls_per_second(call, 1);
        printf(" %.0f | %.0f |", alone, calls_per_second(call, 2));
    }
    printf("\n");
    subject_free(&s);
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

static void report_ring(size_t index) {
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
        rings[0].verifications[i] = (job){one_shot[VERIFY], key, 0};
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
    report_ring(set * VARIANTS + CLASSIC);
    report_ring(set * VARIANTS + PKC_SKC);
    printf("\n");
}
