/* The NIST API of one instance with its buffers against unreadable pages, overlapping or of wrong lengths,
 * and with each allocation, OpenSSL's too, and each request for randomness failing in turn. */
#define _DEFAULT_SOURCE
#include "ct.h"
#include "guarded.h"
#include "nist_layout.h"
#include "randombytes.h"
#include "shake256.h"

#if defined(PQOV_SHAKE_OPENSSL) || defined(PQOV_AES_OPENSSL)
#include "openssl_heap.h"

#include <openssl/err.h>
#define WITH_OPENSSL
#endif

#define MSG_BYTES 200
#define SM_BYTES (MSG_BYTES + CRYPTO_BYTES)

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], msg[MSG_BYTES],
    sm[SM_BYTES + CRYPTO_BYTES];
static const uint8_t *const sig = sm + SIGNATURE_AT(MSG_BYTES);
static unsigned long long len;

static size_t requests_until_failure = SIZE_MAX;
static int failed;
static long live_blocks;

static int fails(void) {
    const int now = requests_until_failure-- == 0;
    failed |= now;
    return now;
}

/* Always the same bytes, and secret ones for Memcheck. */
int randombytes(unsigned char *out, unsigned long long count) {
    uint64_t state = 9;
    check_fill(&state, out, (size_t)count);
#ifdef PQOV_CHECK_VALGRIND
    (void)VALGRIND_MAKE_MEM_UNDEFINED(out, count);
#endif
    return fails() ? -1 : 0;
}

void *__real_malloc(size_t size);
void __real_free(void *block);

void *__wrap_malloc(size_t size) {
    void *block = fails() ? NULL : __real_malloc(size);
    live_blocks += block != NULL;
    return block;
}

void __wrap_free(void *block) {
    live_blocks -= block != NULL;
    __real_free(block);
}

/* OpenSSL keeps the text of an error on the heap. */
static long blocks_in_use(void) {
#ifdef WITH_OPENSSL
    OPENSSL_thread_stop();
#endif
    return live_blocks;
}

enum { KEYPAIR, SIGN, SIGNATURE, OPEN, VERIFY, CALLS };

typedef struct {
    const uint8_t *pk, *sk, *msg, *sm, *sig;
    uint8_t *out, *out_sk;
} buffers;

static const struct {
    const uint8_t *bytes;
    size_t len;
} expected[CALLS] = {{pk, sizeof pk},
                     {sm, SM_BYTES},
                     {sm + SIGNATURE_AT(MSG_BYTES), CRYPTO_BYTES},
                     {msg, MSG_BYTES},
                     {msg, 0}};

static int call(int which, const buffers *b) {
    len = expected[which].len;
    switch (which) {
    case KEYPAIR:
        return crypto_sign_keypair(b->out, b->out_sk);
    case SIGN:
        return crypto_sign(b->out, &len, b->msg, MSG_BYTES, b->sk);
    case SIGNATURE:
        return crypto_sign_signature(b->out, &len, b->msg, MSG_BYTES, b->sk);
    case OPEN:
        return crypto_sign_open(b->out, &len, b->sm, SM_BYTES, b->pk);
    default:
        return crypto_sign_verify(b->sig, CRYPTO_BYTES, b->msg, MSG_BYTES, b->pk);
    }
}

static int is_right(int which, const buffers *b) {
    return len == expected[which].len && memcmp(b->out, expected[which].bytes, expected[which].len) == 0;
}

static guarded rooms[7];

static buffers place(int which, size_t placement) {
    return (buffers){guarded_input(rooms[0], placement, pk, sizeof pk),
                     guarded_input(rooms[1], placement, sk, sizeof sk),
                     guarded_input(rooms[2], placement, msg, MSG_BYTES),
                     guarded_input(rooms[3], placement, sm, SM_BYTES),
                     guarded_input(rooms[4], placement, sig, CRYPTO_BYTES),
                     guarded_output(rooms[5], placement, expected[which].len),
                     guarded_output(rooms[6], placement, sizeof sk)};
}

static int is_untouched_or_zero(const uint8_t *bytes, size_t size) {
    return size == 0 || all_bytes_are(bytes, size, FILLER) || all_bytes_are(bytes, size, 0);
}

static void test_call(int which) {
    for (size_t placement = 0; placement < 4; placement++) {
        const buffers b = place(which, placement);
        CHECK(call(which, &b) == 0 && is_right(which, &b));
        CHECK(nothing_written_outside(rooms[5], b.out, expected[which].len));
        CHECK(nothing_written_outside(rooms[6], b.out_sk, sizeof sk));
    }
    size_t refusals = 0;
    failed = 1;
    for (size_t requests = 0; failed; requests++) {
        const buffers b = place(which, 1);
        const long blocks = blocks_in_use();
        failed = 0;
        requests_until_failure = requests;
        const int status = call(which, &b);
        requests_until_failure = SIZE_MAX;
        /* OpenSSL can do without some of its blocks. */
        CHECK(status == 0 ? is_right(which, &b) : failed && status == -1 && (which == KEYPAIR || len == 0));
        CHECK(status == 0 || (is_untouched_or_zero(b.out, expected[which].len) &&
                              is_untouched_or_zero(b.out_sk, sizeof sk)));
        CHECK(blocks_in_use() == blocks);
        refusals += status != 0;
    }
    CHECK(refusals >= (which < OPEN));
}

static void test_lengths(void) {
    for (size_t size = 0; size <= (size_t)2 * CRYPTO_BYTES; size++) {
        const uint8_t *bytes = guarded_input(rooms[3], 1, sig, size);
        CHECK(crypto_sign_verify(bytes, size, msg, MSG_BYTES, pk) == (size == CRYPTO_BYTES ? 0 : -1));
        if (size <= CRYPTO_BYTES) {
            len = 1;
            CHECK(crypto_sign_open(guarded_output(rooms[5], 1, 0), &len, bytes, size, pk) == -1 && len == 0);
        }
    }
    uint8_t alone[CRYPTO_BYTES];
    CHECK(crypto_sign(alone, &len, NULL, 0, sk) == 0 && len == CRYPTO_BYTES);
    CHECK(crypto_sign_verify(alone, len, NULL, 0, pk) == 0);
    CHECK(crypto_sign_open(NULL, &len, alone, len, pk) == 0 && len == 0);
}

static void test_overlaps(void) {
    static uint8_t both[3 * SM_BYTES + sizeof pk + sizeof sk];
    uint8_t *const in = both + SM_BYTES;
    const ptrdiff_t shifts[] = {1 - CRYPTO_BYTES, -1, 0, 1, MSG_BYTES - 1, CRYPTO_BYTES, SM_BYTES - 1};
    for (int which = SIGN; which <= OPEN; which++) {
        for (size_t i = 0; i < COUNT_OF(shifts); i++) {
            const buffers b = {pk, sk, in + MESSAGE_AT, memcpy(in, sm, SM_BYTES), NULL, in + shifts[i], NULL};
            CHECK(call(which, &b) == 0 && is_right(which, &b));
        }
    }
    for (int which = SIGN; which <= OPEN; which++) {
        const uint8_t *key = which == OPEN ? memcpy(in, pk, sizeof pk) : memcpy(in, sk, sizeof sk);
        const buffers b = {key, key, msg, sm, NULL, in, NULL};
        CHECK(call(which, &b) == 0 && is_right(which, &b));
    }
    CHECK(crypto_sign_keypair(both, both + sizeof pk - 1) == -1);
    CHECK(crypto_sign_keypair(both + sizeof sk - 1, both) == -1);
    CHECK(crypto_sign_keypair(both + sizeof sk, both) == 0);
}

static uint8_t *changes_after_hash;

int __real_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t size);

int __wrap_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t size) {
    if (changes_after_hash != NULL) {
        *changes_after_hash ^= 1;
        changes_after_hash = NULL;
    }
    return __real_pqov_internal_shake256_finish(state, out, size);
}

/* As in external flash: the message that is handed over must be the one that was verified. */
static void test_changing_message(void) {
    uint8_t opened[MSG_BYTES];
    for (size_t at = MESSAGE_AT; at < MESSAGE_AT + MSG_BYTES; at += MSG_BYTES - 1) {
        changes_after_hash = sm + at;
        CHECK(crypto_sign_open(opened, &len, sm, SM_BYTES, pk) == -1 && len == 0);
        CHECK(all_bytes_are(opened, sizeof opened, 0));
        sm[at] ^= 1;
    }
}

/* A process's first signature makes SNOVA's constants, so its requests fail in turn too. Leaves sm. */
static void test_first_signature(void) {
    static uint8_t made[SM_BYTES];
    size_t successes = 0;
    failed = 1;
    for (size_t requests = 0; failed; requests++) {
        failed = 0;
        requests_until_failure = requests;
        const int status = crypto_sign(made, &len, msg, MSG_BYTES, sk);
        requests_until_failure = SIZE_MAX;
        CHECK(status == 0 || failed);
        if (status == 0) {
            CHECK(successes++ == 0 || memcmp(sm, made, SM_BYTES) == 0);
            memcpy(sm, made, SM_BYTES);
        }
    }
}

int main(void) {
#ifdef WITH_OPENSSL
    hook_openssl_heap(NULL);
#endif
    uint64_t state = 1;
    check_fill(&state, msg, sizeof msg);
    CHECK(crypto_sign_keypair(pk, sk) == 0);
    test_first_signature();
#ifdef PQOV_CHECK_VALGRIND
    uint8_t undefined_bits = 0;
    CHECK(VALGRIND_GET_VBITS(sk + SECRET_SEED_AT, &undefined_bits, 1) == 1 && undefined_bits != 0);
#endif
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        rooms[i] = guarded_new(MAX_OF(sizeof pk, sizeof sk) + sizeof sm);
    }
    for (int which = 0; which < CALLS; which++) {
        test_call(which);
    }
    test_lengths();
    test_overlaps();
    test_changing_message();
    printf("backend=%s\n", nist_backend());
    return 0;
}
