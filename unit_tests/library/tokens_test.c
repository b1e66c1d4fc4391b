/* Offline signing: no vinegar may repeat, across threads, refills, failures and forks. The vinegar of each
 * signature is recovered with the secret key. Linked with the calls on pages, getpid, the clock,
 * os_random and shake256_finish wrapped. Arguments name algorithms for the basic test; the first, snova-I-X
 * or one with an expanded secret key, also gets all the others. */
#define _GNU_SOURCE
#include "vinegars.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MOST_SIGNATURES 4096

static int ignore_advice, freeze_pid, freeze_clock, fail_randomness, refuse_sharing, repeat_randomness,
    fork_after_randomness, fork_while_hashing;
static size_t mappings_until_failure = SIZE_MAX;
static pid_t forked;

/* As from a signal handler: both processes go on with the call that they are in. */
static void fork_if(int *wanted) {
    if (*wanted) {
        *wanted = 0;
        forked = fork();
    }
}

int __real_madvise(void *pages, size_t len, int advice);
int __real_mlock(const void *pages, size_t len);
int __real_munmap(void *pages, size_t len);
pid_t __real_getpid(void);
void *__real_mmap(void *at, size_t len, int protection, int flags, int file, off_t offset);
int __real_pqov_internal_os_random(uint8_t *out, size_t len);

/* Bytes of private pages that were ever mapped, unmapped, kept out of core dumps, and locked. */
static atomic_size_t mapped, unmapped, undumped, locked;

int __wrap_madvise(void *pages, size_t len, int advice) {
    undumped += advice == MADV_DONTDUMP ? len : 0;
    return ignore_advice ? 0 : __real_madvise(pages, len, advice);
}

int __wrap_mlock(const void *pages, size_t len) {
    locked += len;
    return __real_mlock(pages, len);
}

int __wrap_munmap(void *pages, size_t len) {
    unmapped += len;
    return __real_munmap(pages, len);
}

pid_t __wrap_getpid(void) {
    return freeze_pid ? 1 : __real_getpid();
}

int __real_clock_gettime(clockid_t clock, struct timespec *now);

int __wrap_clock_gettime(clockid_t clock, struct timespec *now) {
    *now = (struct timespec){.tv_sec = 1};
    return freeze_clock ? 0 : __real_clock_gettime(clock, now);
}

void *__wrap_mmap(void *at, size_t len, int protection, int flags, int file, off_t offset) {
    if (refuse_sharing && (flags & MAP_SHARED)) {
        errno = ENOSYS;
        return MAP_FAILED;
    }
    if (mappings_until_failure != SIZE_MAX && mappings_until_failure-- == 0) {
        errno = ENOMEM;
        return MAP_FAILED;
    }
    mapped += flags & MAP_PRIVATE ? len : 0;
    return __real_mmap(at, len, protection, flags, file, offset);
}

int __wrap_pqov_internal_os_random(uint8_t *out, size_t len) {
    memset(out, 7, len);
    int result = fail_randomness ? -1 : repeat_randomness ? 0 : __real_pqov_internal_os_random(out, len);
    fork_if(&fork_after_randomness);
    return result;
}

int __real_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len);

int __wrap_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len) {
    fork_if(&fork_while_hashing);
    return __real_pqov_internal_shake256_finish(state, out, len);
}

static fixture f;
static pqov_signer *signer;
static secret_oil oil;

/* Shared with children. */
static struct {
    atomic_size_t count;
    uint8_t vinegars[MOST_SIGNATURES][PREFIX_BYTES];
} * seen;

static void open_signer(const char *name) {
    f = fixture_new(pqov_alg_by_name(name), 5);
    expand_oil(&oil, &f);
    CHECK_OK(pqov_signer_new(&signer, f.alg, f.sk, f.sk_len, 0));
    seen->count = 0;
}

static void close_signer(void) {
    pqov_signer_free(signer);
    fixture_free(&f);
}

/* Verifies a signature and notes its vinegar. Returns whether it came from a token. */
static int record(const uint8_t *sig) {
    size_t index = seen->count++;
    CHECK(index < MOST_SIGNATURES);
    CHECK_OK(fixture_verify(&f, sig));
    recover_vinegar(seen->vinegars[index], &oil, sig);
    return !is_ordinary(seen->vinegars[index], &oil, sig);
}

/* Returns how many of the signatures came from tokens. */
static size_t sign(size_t count) {
    size_t from_tokens = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t sig[512];
        CHECK_OK(pqov_signer_sign(signer, sig, sizeof sig, f.msg, sizeof f.msg));
        from_tokens += (size_t)record(sig);
    }
    return from_tokens;
}

static int any_vinegar_repeats(void) {
    for (size_t i = 0; i < seen->count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (memcmp(seen->vinegars[i], seen->vinegars[j], PREFIX_BYTES) == 0) {
                return 1;
            }
        }
    }
    return 0;
}

static void test_basics(void) {
    pqov_stream *stream;
    CHECK(pqov_signer_tokens_left(signer) == 0 && sign(1) == 0);
    CHECK_OK(pqov_signer_precompute(signer, 0));
    CHECK_OK(pqov_signer_precompute(signer, 2));
    CHECK_OK(pqov_signer_precompute(signer, 2));
    CHECK(pqov_signer_tokens_left(signer) == 4 && sign(1) == 1 && pqov_signer_tokens_left(signer) == 3);

    CHECK_OK(pqov_stream_init(&stream));
    CHECK_OK(pqov_stream_update(stream, f.msg, 100));
    CHECK_OK(pqov_stream_update(stream, f.msg + 100, sizeof f.msg - 100));
    CHECK_OK(pqov_signer_sign_final(signer, f.sig, f.sig_len, stream));
    CHECK(record(f.sig) && sign(3) == 2 && pqov_signer_tokens_left(signer) == 0);
    pqov_stream_free(stream);
}

static void test_errors(void) {
    CHECK(pqov_signer_precompute(NULL, 1) == PQOV_ERR_NULL && pqov_signer_tokens_left(NULL) == 0);
    refuse_sharing = 1;
    CHECK(pqov_signer_precompute(signer, 1) == PQOV_ERR_UNSUPPORTED && sign(1) == 0);
    refuse_sharing = 0;

    CHECK(PQOV_MAX_TOKENS >= 1000000 && pqov_signer_precompute(signer, SIZE_MAX) == PQOV_ERR_TOKEN_LIMIT);
    CHECK_OK(pqov_signer_precompute(signer, 3));
    CHECK(pqov_signer_precompute(signer, PQOV_MAX_TOKENS - 2) == PQOV_ERR_TOKEN_LIMIT);
    CHECK(pqov_signer_sign(signer, f.sig, f.sig_len - 1, f.msg, 1) == PQOV_ERR_LENGTH);
    CHECK(pqov_signer_tokens_left(signer) == 3);

    fail_randomness = 1;
    CHECK(pqov_signer_precompute(signer, 1) == PQOV_ERR_RANDOM);
    fail_randomness = 0;
    CHECK(pqov_signer_tokens_left(signer) == 3 && sign(4) == 3);
}

/* Fails after some pages are mapped, and so tells whether count is within the limit without making tokens. */
static pqov_status refill_without_memory(size_t count) {
    mappings_until_failure = 3;
    const pqov_status status = pqov_signer_precompute(signer, count);
    mappings_until_failure = SIZE_MAX;
    return status;
}

static void test_pages(void) {
    const size_t count = 600; /* more than one mapping holds */
    mapped = undumped = locked = 0;
    CHECK_OK(pqov_signer_precompute(signer, count));
    CHECK(mapped > count * 2000 && undumped == mapped && locked == mapped);

    mapped = unmapped = 0;
    CHECK(refill_without_memory(PQOV_MAX_TOKENS - count) == PQOV_ERR_MEMORY);
    CHECK(mapped > 0 && unmapped == mapped && pqov_signer_tokens_left(signer) == count);

    /* Neither the refill that failed nor a token that was used counts against the limit. */
    CHECK(sign(2) == 2);
    CHECK(refill_without_memory(PQOV_MAX_TOKENS - count + 2) == PQOV_ERR_MEMORY);
    CHECK(refill_without_memory(PQOV_MAX_TOKENS - count + 3) == PQOV_ERR_TOKEN_LIMIT);
}

static atomic_size_t tokens_made, tokens_used;
static atomic_int stop;

static void *sign_some(void *unused) {
    tokens_used += sign(40);
    return unused;
}

static void *refill_some(void *unused) {
    for (size_t count = 1; count <= 8; count++) {
        CHECK_OK(pqov_signer_precompute(signer, count));
        tokens_made += count;
    }
    return unused;
}

static void test_threads(void) {
    pthread_t threads[5];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        CHECK(pthread_create(&threads[i], NULL, i < 2 ? refill_some : sign_some, NULL) == 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
    }
    size_t left = pqov_signer_tokens_left(signer);
    CHECK(tokens_used + left == tokens_made && sign(left + 1) == left);
}

/* Without the C library's fork handlers. */
static pid_t bare_fork(void) {
#ifdef __s390x__
    return (pid_t)syscall(SYS_clone, 0, SIGCHLD, 0, 0, 0);
#else
    return (pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
#endif
}

static void in_child(pid_t (*start)(void), void (*body)(void)) {
    int status;
    pid_t child = start();
    if (child == 0) {
        alarm(120);
        body();
        _exit(0);
    }
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

static void has_no_tokens(void) {
    CHECK(pqov_signer_tokens_left(signer) == 0 && sign(1) == 0);
}

static void makes_its_own_tokens(void) {
    has_no_tokens();
#ifdef PQOV_COVERAGE
    void __gcov_dump(void); /* _exit would lose what the child has run */
    __gcov_dump();
#endif
    CHECK_OK(pqov_signer_precompute(signer, 2));
    in_child(bare_fork, has_no_tokens);
    CHECK(pqov_signer_tokens_left(signer) == 2 && sign(3) == 2);
    pqov_signer_free(signer);
}

static void test_forks(void) {
    CHECK_OK(pqov_signer_precompute(signer, 3));
    in_child(fork, makes_its_own_tokens);
    in_child(bare_fork, makes_its_own_tokens);
    CHECK(pqov_signer_tokens_left(signer) == 3 && sign(3) == 3);
}

static uint8_t *probe;

static void copies_probe_out(void) {
    seen->vinegars[MOST_SIGNATURES - 1][0] = *probe;
}

/* qemu-user accepts the advice and ignores it. */
static int kernel_wipes(void) {
    probe = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(probe != MAP_FAILED);
    *probe = 1;
    (void)madvise(probe, 1, MADV_WIPEONFORK);
    in_child(fork, copies_probe_out);
    CHECK(munmap(probe, 1) == 0);
    return seen->vinegars[MOST_SIGNATURES - 1][0] == 0;
}

static void test_forks_without_wiping(void) {
    ignore_advice = 1;
    test_forks();
    ignore_advice = 0;
}

static void test_forks_that_keep_the_id(void) {
    freeze_pid = 1;
    CHECK_OK(pqov_signer_precompute(signer, 2));
    if (kernel_wipes()) {
        in_child(bare_fork, has_no_tokens);
        CHECK(sign(2) == 2);
    }
    freeze_pid = 0;
}

static void has_grandchild_with_first_id(void) {
    freeze_pid = 0;
    has_no_tokens();
    freeze_pid = 1;
    in_child(bare_fork, has_no_tokens);
}

static void test_reused_id(void) {
    ignore_advice = freeze_pid = 1;
    CHECK_OK(pqov_signer_precompute(signer, 2));
    in_child(bare_fork, has_grandchild_with_first_id);
    CHECK(sign(2) == 2);
    ignore_advice = freeze_pid = 0;
}

static void test_forks_inside_calls(void) {
    int status;
    fork_after_randomness = 1;
    CHECK_OK(pqov_signer_precompute(signer, 3));
    if (forked == 0) {
        has_no_tokens();
        _exit(0);
    }
    CHECK(waitpid(forked, &status, 0) == forked && status == 0 && sign(2) == 2);

    /* The child's token is wiped under it, or else gives the very signature that the parent makes. */
    fork_while_hashing = 1;
    CHECK_OK(pqov_signer_sign(signer, f.sig, f.sig_len, f.msg, sizeof f.msg));
    CHECK_OK(fixture_verify(&f, f.sig));
    if (forked == 0) {
        _exit(0);
    }
    CHECK(waitpid(forked, &status, 0) == forked && status == 0 && record(f.sig));
}

static void claims_two_tokens(void) {
    CHECK(sign(2) == 2);
}

static void is_refused_tokens(void) {
    CHECK(sign(2) == 0);
}

/* Even a child that cannot be told from its parent shares no token with it. */
static void test_forks_that_look_alike(void) {
    ignore_advice = freeze_pid = 1;
    CHECK_OK(pqov_signer_precompute(signer, 8));
    in_child(bare_fork, claims_two_tokens);
    in_child(bare_fork, is_refused_tokens);
    CHECK(sign(3) == 0 && pqov_signer_tokens_left(signer) == 0);
    CHECK_OK(pqov_signer_precompute(signer, 1));
    CHECK(sign(2) == 1);
    ignore_advice = freeze_pid = 0;
}

static void *refill_until_stopped(void *unused) {
    while (!stop) {
        CHECK_OK(pqov_signer_precompute(signer, 4));
    }
    return unused;
}

/* After a bare fork of a threaded process, another thread may hold malloc's lock for good. So this child only
 * asks, and does so with the signer that is being refilled. */
static void looks_for_tokens(void) {
    CHECK(pqov_signer_tokens_left(signer) == 0);
}

static void test_forks_during_refill(void) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, refill_until_stopped, NULL) == 0);
    for (size_t i = 0; i < 6; i++) {
        while (pqov_signer_tokens_left(signer) == 0) {
            sched_yield();
        }
        in_child(fork, makes_its_own_tokens);
        in_child(bare_fork, looks_for_tokens);
        CHECK(sign(1) == 1);
    }
    stop = 1;
    CHECK(pthread_join(thread, NULL) == 0);
}

static void signs_with_a_new_token(void) {
    CHECK_OK(pqov_signer_precompute(signer, 1));
    CHECK(sign(1) == 1);
}

static void another_signer_signs_with_a_new_token(void) {
    pqov_signer_free(signer);
    CHECK_OK(pqov_signer_new(&signer, f.alg, f.sk, f.sk_len, 0));
    signs_with_a_new_token();
}

static void two_children_sign(void) {
    in_child(fork, another_signer_signs_with_a_new_token);
    in_child(fork, another_signer_signs_with_a_new_token);
}

static void test_stuck_randomness(void) {
    repeat_randomness = freeze_clock = freeze_pid = 1;
    signs_with_a_new_token();
    signs_with_a_new_token();
    another_signer_signs_with_a_new_token();

    /* Processes differ by their ids alone, and by the time alone. */
    freeze_pid = 0;
    two_children_sign();
    freeze_pid = 1, freeze_clock = 0;
    two_children_sign();
    CHECK(!any_vinegar_repeats());

    /* What assurance.md assumes never to happen, to show that a repeat would be seen. */
    freeze_clock = 1;
    two_children_sign();
    CHECK(any_vinegar_repeats());
    seen->count = 0;
    repeat_randomness = freeze_clock = freeze_pid = 0;
}

static void run(void (*test)(void), const char *name) {
    open_signer(name);
    test();
    CHECK(!any_vinegar_repeats());
    close_signer();
}

int main(int argc, char **argv) {
    static void (*const others[])(void) = {test_errors,
                                           test_pages,
                                           test_threads,
                                           test_forks,
                                           test_forks_without_wiping,
                                           test_forks_that_keep_the_id,
                                           test_reused_id,
                                           test_forks_inside_calls,
                                           test_forks_that_look_alike,
                                           test_forks_during_refill,
                                           test_stuck_randomness};
    seen = mmap(NULL, sizeof *seen, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(argc > 1 && seen != MAP_FAILED);
    for (int i = 1; i < argc; i++) {
        run(test_basics, argv[i]);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        run(others[i], argv[1]);
    }
    print_routines();
    return 0;
}
