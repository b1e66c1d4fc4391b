/* Every call of libpqov within its limits of stack and heap, and with each allocation and each request for
 * randomness failing in turn. Linked with malloc, free and os_random wrapped. Arguments name algorithms. */
#define _POSIX_C_SOURCE 200809L
#include "fixture.h"

#include <limits.h>
#include <pthread.h>

#define STACK_LIMIT ((size_t)64 * 1024)
#define ONE_SHOT_HEAP_LIMIT ((size_t)256 * 1024)

void *__real_malloc(size_t len);
void __real_free(void *block);
int __real_pqov_internal_os_random(uint8_t *out, size_t len);

static struct {
    void *block;
    size_t len;
} live[16];
static int watching;
static size_t in_use, peak;
static size_t requests_until_failure; /* of either kind */
static pqov_status injected;

static int fails(pqov_status status) {
    if (!watching || requests_until_failure-- != 0) {
        return 0;
    }
    injected = status;
    return 1;
}

static size_t slot_of(const void *block) {
    size_t i = 0;
    while (i < COUNT_OF(live) && live[i].block != block) {
        i++;
    }
    return i;
}

void *__wrap_malloc(size_t len) {
    void *block = fails(PQOV_ERR_MEMORY) ? NULL : __real_malloc(len);
    if (watching && block != NULL) {
        size_t i = slot_of(NULL);
        CHECK(i < COUNT_OF(live));
        live[i].block = block;
        live[i].len = len;
        in_use += len;
        peak = MAX_OF(peak, in_use);
    }
    return block;
}

void __wrap_free(void *block) {
    size_t i = slot_of(block);
    if (block != NULL && i < COUNT_OF(live)) {
        in_use -= live[i].len;
        live[i].block = NULL;
    }
    __real_free(block);
}

int __wrap_pqov_internal_os_random(uint8_t *out, size_t len) {
    return fails(PQOV_ERR_RANDOM) ? -1 : __real_pqov_internal_os_random(out, len);
}

static fixture f;
static fixture out; /* of the classic variant, so large enough for any */

static pqov_status use_signer(void) {
    pqov_signer *signer;
    pqov_status status = pqov_signer_new(&signer, f.alg, f.sk, f.sk_len, PQOV_SIGNER_VERIFY);
    CHECK((status == PQOV_OK) == (signer != NULL));
    status = signer == NULL ? status : pqov_signer_sign(signer, out.sig, out.sig_len, f.msg, sizeof f.msg);
    pqov_signer_free(signer);
    return status;
}

static pqov_status use_verifier(void) {
    pqov_verifier *verifier;
    pqov_status status = pqov_verifier_new(&verifier, f.alg, f.pk, f.pk_len, 0);
    CHECK((status == PQOV_OK) == (verifier != NULL));
    status =
        verifier == NULL ? status : pqov_verifier_verify(verifier, f.sig, f.sig_len, f.msg, sizeof f.msg);
    pqov_verifier_free(verifier);
    return status;
}

static pqov_status use_stream(void) {
    pqov_stream *stream;
    pqov_stream *copy = NULL;
    pqov_status status = pqov_stream_init(&stream);
    status = status != PQOV_OK ? status : pqov_stream_update(stream, f.msg, sizeof f.msg);
    status = status != PQOV_OK ? status : pqov_stream_copy(&copy, stream);
    status = status != PQOV_OK ? status : pqov_verify_final(f.alg, f.sig, f.sig_len, copy, f.pk, f.pk_len);
    status = status != PQOV_OK ? status : pqov_sign_final(f.alg, out.sig, out.sig_len, copy, f.sk, f.sk_len);
    pqov_stream_free(copy);
    pqov_stream_free(stream);
    return status;
}

enum { SIGN, SIGN_WITH_SALT, VERIFY, KEYPAIR, KEYPAIR_FROM_SEED, UNLIMITED, CALLS = UNLIMITED + 8 };

static pqov_status call(int which) {
    switch (which) {
    case SIGN:
        return pqov_sign(f.alg, out.sig, out.sig_len, f.msg, sizeof f.msg, f.sk, f.sk_len);
    case SIGN_WITH_SALT:
        return pqov_hazmat_sign_with_salt(f.alg, out.sig, out.sig_len, NULL, 0, f.sk, f.sk_len, f.msg,
                                          PQOV_SALT_BYTES);
    case VERIFY:
        return fixture_verify(&f, f.sig);
    case KEYPAIR:
        return pqov_keypair(f.alg, out.pk, out.pk_len, out.sk, out.sk_len);
    case KEYPAIR_FROM_SEED:
        return pqov_keypair_from_seed(f.alg, out.pk, out.pk_len, out.sk, out.sk_len, f.seed, sizeof f.seed);
    case UNLIMITED:
        return pqov_check_secret_key(f.alg, f.sk, f.sk_len);
    case UNLIMITED + 1:
        return pqov_check_keypair(f.alg, f.pk, f.pk_len, f.sk, f.sk_len);
    case UNLIMITED + 2:
        return pqov_public_key_from_secret(f.alg, out.pk, out.pk_len, f.sk, f.sk_len);
    case UNLIMITED + 3:
        return pqov_convert_secret_key(out.alg, out.sk, out.sk_len, f.alg, f.sk, f.sk_len);
    case UNLIMITED + 4:
        return pqov_convert_public_key(out.alg, out.pk, out.pk_len, f.alg, f.pk, f.pk_len);
    case UNLIMITED + 5:
        return use_signer();
    case UNLIMITED + 6:
        return use_verifier();
    default:
        return use_stream();
    }
}

/* Returns whether the call made more than this many requests, so that one failed. */
static int call_failing_after(int which, size_t requests) {
    memset(out.pk, 0, out.pk_len);
    memset(out.sk, 0, out.sk_len);
    memset(out.sig, 0, out.sig_len);
    requests_until_failure = requests;
    injected = PQOV_OK;
    peak = 0;
    watching = 1;
    pqov_status status = call(which);
    watching = 0;

    CHECK(status == injected && in_use == 0);
    CHECK(which >= UNLIMITED || peak <= (which < KEYPAIR ? ONE_SHOT_HEAP_LIMIT : out.pk_len));
    CHECK(status == PQOV_OK ||
          (all_bytes_are(out.pk, out.pk_len, 0) && all_bytes_are(out.sk, out.sk_len, 0) &&
           all_bytes_are(out.sig, out.sig_len, 0)));
    return status != PQOV_OK;
}

static void *test_algorithm(void *name) {
    const pqov_alg *alg = pqov_alg_by_name(name);
    size_t index = 0;
    f = fixture_new(alg, 1);
    while (pqov_alg_at(index) != alg) {
        index++;
    }
    out = fixture_empty(pqov_alg_at(index - index % 3));
    for (int which = 0; which < CALLS; which++) {
        size_t requests = 0;
        while (call_failing_after(which, requests)) {
            requests++;
        }
        /* Or the wrappers are not in place. */
        CHECK(which >= UNLIMITED || requests >= (which == SIGN || which == KEYPAIR ? 2U : 1U));
    }
    fixture_free(&out);
    fixture_free(&f);
    return NULL;
}

/* Where threads cannot be as small as the limit, paint shows how much of a larger stack was used. */
static void run_on_small_stack(char *name) {
    const size_t len = MAX_OF(STACK_LIMIT, (size_t)PTHREAD_STACK_MIN);
    uint8_t *stack = len > STACK_LIMIT ? aligned_alloc(STACK_LIMIT, len) : NULL;
    pthread_attr_t attributes;
    pthread_t thread;

    CHECK(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, len) == 0);
    if (len > STACK_LIMIT) {
        CHECK(stack != NULL && pthread_attr_setstack(&attributes, memset(stack, 0xc3, len), len) == 0);
    }
    CHECK(pthread_create(&thread, &attributes, test_algorithm, name) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(stack == NULL || all_bytes_are(stack, len - STACK_LIMIT, 0xc3));
    CHECK(pthread_attr_destroy(&attributes) == 0);
    free(stack);
}

int main(int argc, char **argv) {
    CHECK(argc > 1);
    for (int i = 1; i < argc; i++) {
        run_on_small_stack(argv[i]);
    }
    print_routines();
    return 0;
}
