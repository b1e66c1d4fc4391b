/* constant_time SET every|fewest [KEY] runs libpqov on secrets for a checker to follow: Memcheck or
 * MemorySanitizer, to which they are undefined, or else qemu_trace.c, whose digests must not depend on KEY.
 * "every" makes every call in each variant, and "fewest" only those that run different kernels. For SNOVA,
 * SET names one variant. */
#define _POSIX_C_SOURCE 200809L
#include "api_calls.h"
#include "ct.h"
#include "same_time_and_place.h"
#include "trace_marks.h"

#include <unistd.h>

#if defined(PQOV_CHECK_VALGRIND)
#define TAINTS 1

static void classify(void *bytes, size_t len) {
    (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, len);
}

static int is_secret(const uint8_t *byte) {
    uint8_t undefined_bits = 0;
    CHECK(VALGRIND_GET_VBITS(byte, &undefined_bits, 1) == 1);
    return undefined_bits != 0;
}

#elif defined(PQOV_CHECK_MSAN)
#define TAINTS 1
#define classify __msan_poison
#define is_secret(byte) (__msan_test_shadow(byte, 1) == 0)

#else
#define TAINTS 0
#define classify(bytes, len) ((void)(bytes), (void)(len))
#define is_secret(byte) ((void)(byte), 0)
#endif

static uint64_t key_number;
static const api_call *current;
static const call_arguments *arguments;
static unsigned hashes;

int __wrap_pqov_internal_os_random(uint8_t *out, size_t len) {
    check_fill(&key_number, out, len);
    share_pk_seed(out, len);
    classify(out, len);
    return 0;
}

int __real_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len);

/* A trace may show how many attempts were singular, and for which token. Each attempt makes a hash, which
 * goes into its token. */
int __wrap_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len) {
    hashes = 31 * hashes + (unsigned)(uintptr_t)out;
    return __real_pqov_internal_shake256_finish(state, out, len);
}

static void start_trace(void) {
    hashes = 0;
    close(TRACE_START);
}

/* A batch's trace may also show which of its messages had them. Each has as many when signed alone. */
static void count_hashes_by_message(const call_arguments *a) {
    for (size_t k = 0; k < BATCH; k++) {
        const uint8_t *salt = a->bytes[NEW_SIGS] + (k + 1) * a->len[SIG] - PQOV_SALT_BYTES;
        CHECK_OK(pqov_hazmat_sign_with_salt(a->alg, ARG(NEW_SIG), a->bytes[MSG] + k, a->len[MSG] - k, ARG(SK),
                                            salt, PQOV_SALT_BYTES));
        CHECK(memcmp(a->bytes[NEW_SIGS] + k * a->len[SIG], ARG(NEW_SIG)) == 0);
    }
}

static void end_trace(const char *function) {
    close(TRACE_END);
    if (current->run == call_batch && strcmp(function, "pqov_signer_sign_many") == 0) {
        count_hashes_by_message(arguments);
    }
    printf(" %s %s %u\n", current->name, function, hashes);
    fflush(stdout);
}

/* The checker is at work, and nothing was declassified that should not be. */
static void check_still_secret(const pqov_alg *alg, const uint8_t *sk, size_t len) {
    if (is_snova(alg)) {
        CHECK(is_secret(sk + SNOVA_PK_SEED_BYTES) == TAINTS &&
              is_secret(sk + SNOVA_SEED_BYTES - 1) == TAINTS);
        return;
    }
    const size_t ends_of_seed_and_S[] = {0, PQOV_SEED_BYTES - 1, len - 1};
    for (size_t i = 0; i < COUNT_OF(ends_of_seed_and_S); i++) {
        CHECK(is_secret(sk + ends_of_seed_and_S[i]) == TAINTS);
    }
    CHECK(len == PQOV_SEED_BYTES || is_secret(sk + PQOV_SEED_BYTES) == TAINTS);
}

static void run(call_arguments *a, const char *name) {
    for (current = api_calls; strcmp(current->name, name) != 0;) {
        CHECK(++current < api_calls + COUNT_OF(api_calls));
    }
    if (!has_call(a->alg, current) || (!TAINTS && current->traits & VERIFIES)) {
        return;
    }
    /* Traces may differ by a public key and a signature, so those are then the same for every KEY. */
    if (!TAINTS && current->traits & COMPRESSES) {
        arguments_fill(a, 0);
    }
    arguments = a;
    a->before = TAINTS ? NULL : start_trace;
    a->after = TAINTS ? NULL : end_trace;
    classify(a->bytes[SEED], a->len[SEED]);
    classify(a->bytes[SK], a->len[SK]);
    classify(a->bytes[MSG], a->len[MSG]);
    CHECK_OK(current->run(a));
    check_still_secret(a->alg, ARG(SK));
    if (current->traits & SIGNS) {
        CHECK_OK(pqov_verify(a->alg, ARG(NEW_SIG), ARG(MSG), ARG(PK)));
        memcpy(a->bytes[SIG], ARG(NEW_SIG));
    }
}

static void generate(call_arguments *a) {
    run(a, "keypair");
    check_still_secret(a->alg, ARG(NEW_SK));
    memcpy(a->bytes[PK], ARG(NEW_PK));
    memcpy(a->bytes[SK], ARG(NEW_SK));
}

static void run_every_call(call_arguments *a) {
    generate(a);
    check_fill(&key_number, ARG(SEED));
    share_pk_seed(ARG(SEED));
    for (size_t i = 1; i < COUNT_OF(api_calls); i++) {
        run(a, api_calls[i].name);
    }
}

/* Derives P3 alone, S alone, and both. */
static void run_fewest_calls(call_arguments *classic, call_arguments *pkc, call_arguments *a) {
    generate(a);
    run(a, "convert_secret_key");
    run(a, "convert_public_key");
    check_still_secret(a->alg, ARG(CLASSIC_SK));
    memcpy(classic->bytes[PK], ARG(CLASSIC_PK));
    memcpy(classic->bytes[SK], ARG(CLASSIC_SK));
    memcpy(pkc->bytes[PK], ARG(PK));
    memcpy(pkc->bytes[SK], ARG(CLASSIC_SK));
    run(classic, "check_keypair");
    run(classic, "sign");
    run(classic, "token");
    run(classic, "batch");
    run(pkc, "sign");
    run(a, "sign");
    run(a, "compressed_verifier");
}

static void run_fewest_snova_calls(call_arguments *a) {
    generate(a);
    run(a, "sign");
    run(a, "token");
    run(a, "signer");
    run(a, "batch");
}

int main(int argc, char **argv) {
    call_arguments a[3];
    CHECK(argc >= 3);
    key_number = argc > 3 ? strtoull(argv[3], NULL, 10) << 32 : 0;
    const pqov_alg *classic = pqov_alg_by_name(argv[1]);
    CHECK(classic != NULL);
    if (is_snova(classic)) {
        a[0] = arguments_empty(classic);
        (strcmp(argv[2], "every") == 0 ? run_every_call : run_fewest_snova_calls)(&a[0]);
        arguments_free(&a[0]);
        print_routines();
        return 0;
    }
    for (uov_variant variant = UOV_CLASSIC; variant <= UOV_PKC_SKC; variant++) {
        a[variant] = arguments_empty(alg_with_variant(classic, variant));
        if (strcmp(argv[2], "every") == 0) {
            run_every_call(&a[variant]);
        }
    }
    if (strcmp(argv[2], "every") != 0) {
        run_fewest_calls(&a[UOV_CLASSIC], &a[UOV_PKC], &a[UOV_PKC_SKC]);
    }
    for (size_t i = 0; i < COUNT_OF(a); i++) {
        arguments_free(&a[i]);
    }
    print_routines();
    return 0;
}
