/* residue ALGORITHM... looks for secrets in the dead stack, the registers and the freed blocks after each
 * call of libpqov, whether it succeeds, is refused memory or randomness, or meets a damaged key.
 *
 * Copies are found by searching for any eight bytes of the seed, O, S or a vinegar. Tables made from them,
 * in whatever form, are found by making the call with two keys that share pk_seed: what the two leave
 * behind may differ only by pieces of P3 and of the signature. */
#define _DEFAULT_SOURCE
#include "api_calls.h"
#include "little_endian.h"
#include "same_time_and_place.h"
#include "signer.h"
#include "window_set.h"
#include "wipe.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#define DEAD_STACK_BYTES ((size_t)64 * 1024)
#define MAX_PAGE_BYTES 65536

/* Two keys. The one in use is copied into the buffers of a, so that both runs see the same addresses. */
static call_arguments keys[2], a;
static window_set secret, public;
static volatile size_t key_in_use;
static const api_call *current;
static const char *volatile last_function;
static volatile int watching;
static size_t requests_until_failure, damage_at, damage_len;
static size_t oil_bytes, S_bytes, vinegar_bytes, R_bytes;

/* The heap of a watched call never reuses a block. */
static _Alignas(MAX_PAGE_BYTES) uint8_t heap[16 << 20];
static size_t heap_used;
static struct {
    uint8_t *bytes;
    size_t len;
    int freed, mapped;
} blocks[64];
static size_t block_count;
static uint8_t *signer_pages; /* the first that a call maps */

static int fails(void) {
    return watching && requests_until_failure-- == 0;
}

void *__real_malloc(size_t len);
void *__real_calloc(size_t count, size_t len);
void __real_free(void *block);

void *__wrap_malloc(size_t len) {
    if (!watching) {
        return __real_malloc(len);
    }
    if (fails()) {
        return NULL;
    }
    CHECK(block_count < COUNT_OF(blocks) && heap_used + len <= sizeof heap);
    blocks[block_count].bytes = heap + heap_used;
    blocks[block_count].len = len;
    blocks[block_count].freed = blocks[block_count].mapped = 0;
    heap_used += ROUND_UP(len, 64);
    return blocks[block_count++].bytes;
}

/* A compiler may make this of malloc and an assignment of zeros. */
void *__wrap_calloc(size_t count, size_t len) {
    return watching ? __wrap_malloc(count * len) : __real_calloc(count, len);
}

void __wrap_free(void *block) {
    for (size_t i = 0; watching && i < block_count; i++) {
        blocks[i].freed |= blocks[i].bytes == block;
    }
    if (!watching) {
        __real_free(block);
    }
}

/* The pages that hold tokens, signers and compressed verifiers. */
void *__wrap_mmap(void *at, size_t len, int protection, int flags, int file, off_t offset) {
    (void)at, (void)protection, (void)flags, (void)offset;
    CHECK(watching && file == -1);
    heap_used = ROUND_UP(heap_used, MAX_PAGE_BYTES);
    void *pages = __wrap_malloc(len);
    if (pages == NULL) {
        errno = ENOMEM;
        return MAP_FAILED;
    }
    blocks[block_count - 1].mapped = signer_pages != NULL;
    signer_pages = signer_pages == NULL ? pages : signer_pages;
    return pages;
}

int __wrap_munmap(void *pages, size_t len) {
    (void)len;
    __wrap_free(pages);
    return 0;
}

/* One salt for both keys. Anything else that is drawn is secret, and follows the key. */
int __wrap_pqov_internal_os_random(uint8_t *out, size_t len) {
    const int is_salt = len != PQOV_SEED_BYTES && len != a.len[SEED];
    const volatile uint8_t *from = is_salt ? a.bytes[SALT] : a.bytes[SEED] + a.len[SEED] - len;
    for (size_t i = 0; i < len; i++) {
        out[i] = from[is_salt ? i % PQOV_SALT_BYTES : i];
    }
    wipe_registers(); /* the kernel leaves none of it there */
    return fails() ? -1 : 0;
}

int __real_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len);

static uint8_t vinegars[1 << 16];
static size_t vinegars_len;

/* Whether derive_from_seed has put its label after the seed. */
static int is_derivation(const shake256 *state) {
    return state->lanes[a.len[SEED] / 8] == little_endian_load((const uint8_t *)"libpqov ", 8);
}

int __wrap_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len) {
    const int derives = is_derivation(state);
    const int failed = __real_pqov_internal_shake256_finish(state, out, len);
    const int snova = is_snova(a.alg);
    if (derives) {
        /* Both keys get one salt. Comparing the two finds what is left of the other derived secrets. */
        memset(out, 0, len == sizeof(salt_mask) ? len : 0);
    } else if (!snova && len == UOV_PK_SEED_BYTES + oil_bytes) {
        memset(out, 0x3c, UOV_PK_SEED_BYTES);
    } else if (watching &&
               (snova ? len == R_bytes || len == vinegar_bytes || len == vinegar_bytes + PQOV_SALT_BYTES
                      : len >= vinegar_bytes)) {
        /* A token's vinegar follows its salt, which becomes public. A compressed verifier's R is all secret,
         * and so are the coefficients of SNOVA's T, which take its place here. */
        const size_t salt_bytes = len == R_bytes ? 0 : len - vinegar_bytes;
        memset(out, 0x3c, salt_bytes);
        CHECK(len <= sizeof vinegars - vinegars_len);
        for (size_t i = salt_bytes; i < len; i++) {
            vinegars[vinegars_len++] = ((volatile uint8_t *)out)[i];
        }
    }
    return failed;
}

/* A signer makes its first vinegars side by side. They are there once the batch has been drained. */
static const volatile uint8_t *queued[SCHEME_MAX_BATCH];
static size_t queued_count;

__typeof__(hash_batch_queue) __real_pqov_internal_hash_batch_queue;
__typeof__(hash_batch_drain) __real_pqov_internal_hash_batch_drain;

void __wrap_pqov_internal_hash_batch_queue(hash_batch *batch, const shake256 *start, const uint8_t *in,
                                           size_t in_len, uint8_t *out, size_t out_len,
                                           shake256 *unfinished) {
    if (watching && out_len == vinegar_bytes) {
        CHECK(queued_count < COUNT_OF(queued));
        queued[queued_count++] = out;
    }
    __real_pqov_internal_hash_batch_queue(batch, start, in, in_len, out, out_len, unfinished);
}

void __wrap_pqov_internal_hash_batch_drain(hash_batch *batch) {
    __real_pqov_internal_hash_batch_drain(batch);
    for (; queued_count > 0; queued_count--) {
        CHECK(vinegar_bytes <= sizeof vinegars - vinegars_len);
        for (size_t i = 0; i < vinegar_bytes; i++) {
            vinegars[vinegars_len++] = queued[queued_count - 1][i];
        }
    }
}

/* What the first key left, region after region, for the second to be compared with. */
static uint8_t history[48 << 20];
static size_t history_used;
static int findings;

static void report(const char *what, const char *place, size_t at, size_t len) {
    printf("%s in the %s, at byte %zu of %zu, after %s in %s with %s\n", what, place, at, len, last_function,
           current->name, a.alg->name);
    if (++findings == 20) {
        exit(EXIT_FAILURE);
    }
}

static int is_in_public_window(const uint8_t *bytes, size_t len, size_t at) {
    for (size_t i = at < WINDOW ? 0 : at - WINDOW + 1; i <= at && i + WINDOW <= len; i++) {
        if (has_window(&public, bytes + i)) {
            return 1;
        }
    }
    return 0;
}

static void inspect(const char *place, const uint8_t *bytes, size_t len) {
    const size_t found = find_window(&secret, bytes, len);
    if (found < len) {
        report("a secret", place, found, len);
    }
    CHECK(len <= sizeof history - history_used);
    uint8_t *earlier = history + history_used;
    history_used += len;
    if (key_in_use == 0) {
        memcpy(earlier, bytes, len);
    }
    /* Verifying leaves tables of the signature. */
    for (size_t at = 0; key_in_use == 1 && !(current->traits & VERIFIES) && at < len; at++) {
        if (bytes[at] != earlier[at] && !is_in_public_window(bytes, len, at)) {
            report("something made from a secret", place, at, len);
            break;
        }
    }
}

/* A signal brings every register into memory, and its handler leaves the stack of the call alone. */
static _Alignas(64) uint8_t signal_stack[256 * 1024];
static uint8_t *volatile stack_top;
static pid_t own_pid;

static int has_used_its_tokens(void) {
    return strcmp(last_function, "pqov_signer_sign") == 0 ||
           (strcmp(last_function, "pqov_signer_sign_many") == 0 &&
            !all_bytes_are(a.bytes[NEW_SIGS], a.len[NEW_SIGS], 0));
}

static void inspect_everything(int signal, siginfo_t *info, void *context) {
    (void)signal;
    const uint8_t *frame = MIN_OF((uint8_t *)info, (uint8_t *)context);
    add_windows(&secret, vinegars, vinegars_len);
    vinegars_len = 0;
    add_windows(&public, a.bytes[NEW_SIG], a.len[NEW_SIG]);
    add_windows(&public, a.bytes[NEW_SIGS], a.len[NEW_SIGS]);
    const size_t len = (size_t)(signal_stack + sizeof signal_stack - frame);
    static uint8_t registers[sizeof signal_stack];
    memcpy(registers, frame, len);
#ifdef __x86_64__
    /* XSAVE's header says which registers are in use, which a switch of tasks can change. */
    memset(registers + ((uint8_t *)((ucontext_t *)context)->uc_mcontext.fpregs - frame) + 512, 0, 8);
#endif
    inspect("registers", registers, len);
    inspect("stack", stack_top - DEAD_STACK_BYTES, DEAD_STACK_BYTES);
    for (size_t i = 0; i < block_count; i++) {
        if (blocks[i].freed) {
            inspect("heap", blocks[i].bytes, blocks[i].len);
            blocks[i].freed = blocks[i].mapped = 0;
        }
        if (blocks[i].mapped && has_used_its_tokens()) {
            inspect("pages of a used token", blocks[i].bytes, blocks[i].len);
        }
    }
}

/* While it is not NULL, the first touch of this page raises a signal, whose frame is on the call's stack. */
static uint8_t *trap;
static volatile int trap_sprung;

static void spring_trap(int number) {
    (void)number;
    CHECK(trap != NULL && !trap_sprung && mprotect(trap, MAX_PAGE_BYTES, PROT_READ | PROT_WRITE) == 0);
    trap_sprung = 1;
}

static void after_call(const char *function) {
    last_function = function;
    kill(own_pid, SIGUSR1);
}

static NO_INLINE void clear_dead_stack(void) {
    uint8_t dead[DEAD_STACK_BYTES + 4096];
    wipe(dead, sizeof dead);
}

/* Below the caller's own frame, which may hold the number of the key. */
static NO_INLINE void note_stack_top(void) {
    stack_top = __builtin_frame_address(0);
}

static NO_INLINE void use_key(void) {
    for (size_t i = 0; i < FIRST_OUTPUT; i++) {
        /* Two compressed verifiers of one key, which differ in nothing but their secrets. */
        const size_t key = current->traits & COMPRESSES && i != SEED ? 0 : key_in_use;
        memcpy(a.bytes[i], keys[key].bytes[i], a.len[i]);
    }
    memset(a.bytes[SK] + damage_at, 0, damage_len);
    arguments_clear_outputs(&a);
    memset(heap, 0, heap_used);
    memset(signal_stack, 0, sizeof signal_stack);
    heap_used = block_count = history_used = 0;
    signer_pages = NULL;
}

static NO_INLINE pqov_status watch_call(size_t requests) {
    use_key();
    trap_sprung = 0;
    CHECK(trap == NULL || mprotect(trap, MAX_PAGE_BYTES, PROT_NONE) == 0);
    wipe_registers();
    note_stack_top();
    clear_dead_stack();
    requests_until_failure = requests;
    watching = 1;
    const pqov_status status = current->run(&a);
    watching = 0;
    return status;
}

/* A verifier cuts P3 into pieces, some shorter than a window. So the windows of its own layout count too. */
static void add_prepared_public_keys(const pqov_alg *alg, size_t P3_bytes) {
    const size_t len = ROUND_UP(alg_operations(alg)->verifier_bytes(0), CACHE_LINE);
    uint8_t *prepared[2];
    for (size_t k = 0; k < 2; k++) {
        prepared[k] = aligned_alloc(CACHE_LINE, len);
        CHECK(prepared[k] != NULL);
        CHECK_OK(alg_operations(alg)->prepare_verifier(memset(prepared[k], 0, len), alg->variant,
                                                       keys[k].bytes[PK], NULL));
    }
    for (size_t at = 0, added = 0; at + WINDOW <= len; at++) {
        if (memcmp(prepared[0] + at, prepared[1] + at, WINDOW) != 0) {
            CHECK(added++ < 2 * P3_bytes);
            add_windows(&public, prepared[1] + at, WINDOW);
        }
    }
    free(prepared[0]);
    free(prepared[1]);
}

static void make_keys(const pqov_alg *alg) {
    const set_dimensions set = dimensions_of(alg);
    const size_t P3_bytes = UOV_TRIANGLE(set.m) * set.entry_bytes;
    vinegar_bytes = UOV_PACKED(set.q, set.v);
    R_bytes = UOV_COMPRESSED_BYTES * (set.m - set.m / set.entry_bytes * UOV_COMPRESSED_BYTES);
    oil_bytes = set.m * vinegar_bytes;
    S_bytes = set.m * oil_bytes;
    secret = window_set_new(2 * (S_bytes + oil_bytes));
    public = window_set_new(4 * P3_bytes);
    for (size_t k = 0; k < 2; k++) {
        keys[k] = arguments_empty(alg);
        const call_arguments *key = &keys[k];
        const uint8_t *sk = key->bytes[CLASSIC_SK];
        arguments_fill(key, 1 + k);
        CHECK_OK(call_convert_secret_key(key));
        add_windows(&secret, sk, PQOV_SEED_BYTES + oil_bytes);
        add_windows(&secret, sk + key->len[CLASSIC_SK] - S_bytes, S_bytes);
        add_windows(&public, key->bytes[PK] + key->len[PK] - P3_bytes, P3_bytes);
    }
    add_prepared_public_keys(alg, P3_bytes);
    CHECK(memcmp(keys[0].bytes[PK], keys[1].bytes[PK], alg->pk_bytes - P3_bytes) == 0);
}

static void make_snova_keys(const pqov_alg *alg) {
    const snova_dimensions set = snova_dimensions_of(alg);
    vinegar_bytes = vinegar_bytes_of(alg);
    R_bytes = set.v * set.o * set.l / 2;
    secret = window_set_new(1 << 17);
    public = window_set_new(1 << 17);
    for (size_t k = 0; k < 2; k++) {
        keys[k] = arguments_empty(alg);
        arguments_fill(&keys[k], 1 + k);
        add_windows(&secret, keys[k].bytes[SK] + SNOVA_PK_SEED_BYTES, SNOVA_SK_SEED_BYTES);
        add_windows(&public, keys[k].bytes[PK], alg->pk_bytes);
        add_windows(&public, keys[k].bytes[SK] + SNOVA_SEED_BYTES, alg->sk_bytes - SNOVA_SEED_BYTES);
    }
}

/* Each request fails in turn, and then none. */
static void test_call(void) {
    static volatile pqov_status status;
    status = PQOV_ERR_MEMORY;
    for (size_t requests = 0; status == PQOV_ERR_MEMORY || status == PQOV_ERR_RANDOM; requests++) {
        for (key_in_use = 0; key_in_use < 2; key_in_use++) {
            status = watch_call(requests);
        }
    }
    CHECK_OK(status);
}

/* With len bytes of the expanded key zero, from offset at. */
static void test_damaged_key(const api_call *call, size_t at, size_t len, pqov_status expected) {
    current = call;
    damage_at = at;
    damage_len = len;
    for (key_in_use = 0; key_in_use < 2; key_in_use++) {
        CHECK(watch_call(SIZE_MAX) == expected);
    }
    damage_at = damage_len = 0;
}

/* Without S every system is singular. */
static void test_damaged_keys(void) {
    static const api_call checks[] = {API_CALL(check_secret_key, 0), API_CALL(check_keypair, 0),
                                      API_CALL(public_key_from_secret, 0), API_CALL(convert_secret_key, 0),
                                      API_CALL(signer, 0)};
    static const api_call solving = API_CALL(sign, 0);
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        test_damaged_key(&checks[i], PQOV_SEED_BYTES + oil_bytes, S_bytes / 2, PQOV_ERR_SECRET_KEY);
    }
    test_damaged_key(&solving, a.len[SK] - S_bytes, S_bytes, PQOV_ERR_SECRET_KEY);
}

/* Zeroes most of O or T once the signer has been made and, if it is to have tokens, has them. */
static const char *damage_after;

static void damage_signer(const char *function) {
    after_call(function);
    if (strcmp(function, damage_after) == 0) {
        pqov_signer *signer = (pqov_signer *)signer_pages;
        memset(signer->key + 128, 0, signer->code->online_bytes - 128);
    }
}

/* A signature that is withheld is as secret as the key. */
static void test_damaged_signers(void) {
    static const api_call calls[] = {API_CALL(signer, 0), API_CALL(batch, 0), API_CALL(unused_token, 0),
                                     API_CALL(token, 0)};
    a.after = damage_signer;
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        damage_after = calls[i].run == call_token ? "pqov_signer_precompute" : "pqov_signer_new";
        test_damaged_key(&calls[i], 0, 0, PQOV_ERR_FAULT);
    }
    a.after = after_call;
}

static void test_wrong_binding(void) {
    static const api_call checks[] = {API_CALL(check_secret_key, 0), API_CALL(sign, 0), API_CALL(signer, 0)};
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        test_damaged_key(&checks[i], SNOVA_SEED_BYTES, SNOVA_KEY_HASH_BYTES, PQOV_ERR_SECRET_KEY);
    }
}

/* A signal arrives while an expanded key is being copied into or out of this buffer. */
static void test_interrupted_copy(const api_call *call, uint8_t *key) {
    current = call;
    trap = key + MAX_PAGE_BYTES - (uintptr_t)key % MAX_PAGE_BYTES;
    /* The first key goes twice, since the kernel repeats the last fault's address in later frames. */
    static volatile size_t turn;
    for (turn = 0; turn < 3; turn++) {
        key_in_use = turn / 2;
        CHECK(watch_call(SIZE_MAX) == PQOV_OK && trap_sprung);
    }
    trap = NULL;
}

static void test_algorithm(const pqov_alg *alg) {
    a = arguments_empty(alg);
    a.after = after_call;
    (is_snova(alg) ? make_snova_keys : make_keys)(alg);
    FOR_EACH_CALL(call, alg) {
        current = call;
        test_call();
    }
    test_damaged_signers();
    if (is_snova(alg) && alg->sk_bytes > SNOVA_SEED_BYTES) {
        test_wrong_binding();
    }
    if (!is_snova(alg) && alg->variant == UOV_PKC) {
        static const api_call copying[] = {API_CALL(signer, 0), API_CALL(convert_secret_key, 0)};
        test_damaged_keys();
        test_interrupted_copy(&copying[0], a.bytes[SK]);
        test_interrupted_copy(&copying[1], a.bytes[CLASSIC_SK]);
    }
    arguments_free(&keys[0]);
    arguments_free(&keys[1]);
    arguments_free(&a);
    free(secret.slots);
    free(public.slots);
}

int main(int argc, char **argv) {
    const stack_t stack = {.ss_sp = signal_stack, .ss_size = sizeof signal_stack};
    const struct sigaction action = {.sa_sigaction = inspect_everything, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    CHECK(argc > 1 && sigaltstack(&stack, NULL) == 0 && sigaction(SIGUSR1, &action, NULL) == 0);
    CHECK(sigaction(SIGSEGV, &(struct sigaction){.sa_handler = spring_trap}, NULL) == 0);
    own_pid = getpid();
    for (int i = 1; i < argc; i++) {
        test_algorithm(pqov_alg_by_name(argv[i]));
    }
    CHECK(last_function != NULL);
    print_routines();
    return findings != 0;
}
