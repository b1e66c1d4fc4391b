/* Threads that race to make the library's first calls, and then share a signer, its tokens and a verifier. */
#define _POSIX_C_SOURCE 200809L
#include "fixture.h"

#include <pthread.h>
#include <stdatomic.h>

#define THREADS 4

static atomic_int waiting;
static fixture shared;
static pqov_signer *signer;
static pqov_verifier *verifier, *compressed;

static void *make_first_calls(void *unused) {
    fixture f = fixture_new(pqov_alg_by_name("uov-Ip-r3-pkc-skc"), 1);
    CHECK_OK(fixture_verify(&f, f.sig));
    fixture_free(&f);
    /* The first to sign makes this set's constants, and the others their own. */
    f = fixture_new(pqov_alg_by_name("snova-I-X"), 1);
    CHECK_OK(fixture_verify(&f, f.sig));
    fixture_free(&f);
    return unused;
}

static void *share_objects(void *unused) {
    uint8_t sig[150];
    const size_t sig_len = shared.sig_len;
    for (size_t len = 0; len < 40; len++) {
        /* Too few, so that the signer runs out at times. */
        CHECK(len % 8 != 0 || pqov_signer_precompute(signer, 5) == PQOV_OK);
        CHECK(pqov_signer_tokens_left(signer) <= (size_t)THREADS * 25);
        CHECK_OK(pqov_signer_sign(signer, sig, sig_len, shared.msg, len));
        CHECK_OK(pqov_verifier_verify(verifier, sig, sig_len, shared.msg, len));
        CHECK(pqov_verifier_verify(verifier, sig, sig_len, shared.msg, len + 1) == PQOV_ERR_SIGNATURE);
        CHECK_OK(pqov_verifier_verify(compressed, sig, sig_len, shared.msg, len));
    }
    enum { COUNT = 9 }; /* enough for one pass to serve all */
    uint8_t sigs[COUNT * sizeof sig], valid[COUNT];
    const uint8_t *msgs[COUNT];
    size_t lens[COUNT];
    for (size_t k = 0; k < COUNT; k++) {
        msgs[k] = shared.msg;
        lens[k] = k;
    }
    CHECK_OK(pqov_signer_sign_many(signer, sigs, sizeof sigs, msgs, lens, COUNT));
    CHECK_OK(pqov_verifier_verify_many(verifier, valid, sigs, COUNT * sig_len, msgs, lens, COUNT));
    CHECK_OK(pqov_verifier_verify_many(compressed, valid, sigs, COUNT * sig_len, msgs, lens, COUNT));
    CHECK_OK(pqov_verifier_verify(compressed, sigs + 3 * sig_len, sig_len, shared.msg, 3));
    return unused;
}

static void *(*job)(void *);

static void *start_together(void *unused) {
    waiting--;
    while (waiting > 0) {
        sched_yield();
    }
    return job(unused);
}

static void race(void *(*function)(void *)) {
    pthread_t threads[THREADS];
    job = function;
    waiting = THREADS;
    for (size_t i = 0; i < THREADS; i++) {
        CHECK(pthread_create(&threads[i], NULL, start_together, NULL) == 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
    }
}

static void share(const char *name, unsigned compression) {
    shared = fixture_new(pqov_alg_by_name(name), 2);
    CHECK_OK(pqov_signer_new(&signer, shared.alg, shared.sk, shared.sk_len, PQOV_SIGNER_VERIFY));
    CHECK_OK(pqov_verifier_new(&verifier, shared.alg, shared.pk, shared.pk_len, 0));
    CHECK_OK(pqov_verifier_new(&compressed, shared.alg, shared.pk, shared.pk_len, compression));
    race(share_objects);
    pqov_verifier_free(compressed);
    pqov_verifier_free(verifier);
    pqov_signer_free(signer);
    fixture_free(&shared);
}

int main(void) {
    race(make_first_calls);
    share("uov-Is-pkc-skc", PQOV_VERIFIER_COMPRESS);
    share("snova-I-X-aes", 0);
    print_routines();
    return 0;
}
