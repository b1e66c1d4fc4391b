/* Puts one implementation through SUPERCOP's buffer, overlap and forgery checks, and prints a checksum.
 *
 * With PQOV_CHECK_VALGRIND it also marks as undefined what SUPERCOP's constant-time run treats as secret. */
#include "supercop_try.h"

#include "compiler.h"
#include "supercop_streams.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#ifdef PQOV_CHECK_VALGRIND
#include <valgrind/memcheck.h>
#else
#define VALGRIND_MAKE_MEM_DEFINED(bytes, len) ((void)(bytes), (void)(len))
#define VALGRIND_MAKE_MEM_UNDEFINED(bytes, len) ((void)(bytes), (void)(len))
#endif

/* Odd, which makes the address of every buffer odd. */
#define CANARY_BYTES ((size_t)33)

void crypto_declassify(void *bytes, unsigned long long len) {
    (void)VALGRIND_MAKE_MEM_DEFINED(bytes, len);
}

static void classify(const uint8_t *bytes, size_t len) {
    (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, len);
}

void randombytes(unsigned char *out, unsigned long long len) {
    stream_random(out, (size_t)len);
    classify(out, (size_t)len);
}

static void require(int condition, const char *complaint) {
    if (!condition) {
        fprintf(stderr, "%s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

/* Bytes between two canaries, and a copy of all three from before the call under test. */
typedef struct {
    uint8_t *bytes, *before;
    size_t len;
} buffer;

static void remember(const buffer *b) {
    memcpy(b->before - CANARY_BYTES, b->bytes - CANARY_BYTES, b->len + 2 * CANARY_BYTES);
}

/* Filled with noise, so that a result which depends on what an output held changes the checksum. */
static buffer buffer_new(size_t len) {
    static uint32_t noise;
    const size_t whole = len + 2 * CANARY_BYTES;
    uint8_t *memory = malloc(2 * whole);
    require(memory != NULL, "out of memory");
    for (size_t i = 0; i < whole; i++) {
        noise += 0x9e3779b9U;
        memory[i] = (uint8_t)(noise >> 24);
    }
    memcpy(memory + whole, memory, whole);
    return (buffer){memory + CANARY_BYTES, memory + whole + CANARY_BYTES, len};
}

static void buffer_free(const buffer *b) {
    free(b->bytes - CANARY_BYTES);
}

/* Requires that the last call changed no more than the first `written` bytes, and makes the buffer public. */
static void check_writes(const buffer *b, size_t written, const char *complaint) {
    crypto_declassify(b->bytes, b->len);
    require(memcmp(b->bytes - CANARY_BYTES, b->before - CANARY_BYTES, CANARY_BYTES) == 0 &&
                memcmp(b->bytes + written, b->before + written, b->len - written + CANARY_BYTES) == 0,
            complaint);
    remember(b);
}

static void try_keypair(const buffer *pk, const buffer *sk) {
    require(tried.keypair(pk->bytes, sk->bytes) == 0, "crypto_sign_keypair fails");
    check_writes(pk, pk->len, "crypto_sign_keypair writes outside pk");
    check_writes(sk, sk->len, "crypto_sign_keypair writes outside sk");
}

/* Shortens sm to the length that is returned. */
static void try_sign(buffer *sm, const buffer *m, const buffer *sk) {
    unsigned long long smlen = 0;
    classify(m->bytes, m->len);
    classify(sk->bytes, sk->len);
    require(tried.sign(sm->bytes, &smlen, m->bytes, m->len, sk->bytes) == 0, "crypto_sign fails");
    require(smlen >= m->len && smlen <= sm->len, "crypto_sign returns an impossible length");
    check_writes(sm, (size_t)smlen, "crypto_sign writes outside the length that it returns");
    check_writes(m, 0, "crypto_sign changes m");
    check_writes(sk, 0, "crypto_sign changes sk");
    sm->len = (size_t)smlen;
}

typedef enum { APART, AT_SM, AT_PK } output_place;

/* Opens sm into a new buffer, which may stand in for one of the inputs.
 * Returns whether sm was accepted, in which case the output must be m unless that is NULL. */
static int try_open(const buffer *sm, const buffer *pk, output_place place, const buffer *m) {
    const buffer *overlapped = place == AT_PK ? pk : sm;
    const buffer out = buffer_new(MAX_OF(sm->len, overlapped->len));
    if (place != APART) {
        memcpy(out.bytes, overlapped->bytes, overlapped->len);
        remember(&out);
    }
    const uint8_t *signed_bytes = place == AT_SM ? out.bytes : sm->bytes;
    unsigned long long mlen = 0;
    classify(signed_bytes, m == NULL ? 0 : m->len);
    const int status =
        tried.open(out.bytes, &mlen, signed_bytes, sm->len, place == AT_PK ? out.bytes : pk->bytes);
    check_writes(&out, sm->len, "crypto_sign_open writes outside the first smlen bytes");
    check_writes(sm, 0, "crypto_sign_open changes sm");
    check_writes(pk, 0, "crypto_sign_open changes pk");
    require(status != 0 || m == NULL || (mlen == m->len && memcmp(out.bytes, m->bytes, m->len) == 0),
            "crypto_sign_open gives another message");
    buffer_free(&out);
    return status == 0;
}

static void try_forgery(const buffer *sm, const buffer *pk) {
    const size_t position = (size_t)(stream_number() % sm->len);
    const uint8_t change = (uint8_t)(1 + stream_number() % 255);
    sm->bytes[position] ^= change;
    remember(sm);
    require(!try_open(sm, pk, APART, NULL), "crypto_sign_open accepts a corrupted signed message");
    sm->bytes[position] ^= change;
}

static void try_round(size_t max_mlen) {
    const buffer m = buffer_new((size_t)(stream_number() % (max_mlen + 1)));
    const buffer pk = buffer_new(tried.pk_bytes);
    const buffer sk = buffer_new(tried.sk_bytes);
    buffer sm = buffer_new(m.len + tried.signature_bytes);

    try_keypair(&pk, &sk);
    stream_draw(m.bytes, m.len);
    remember(&m);
    try_sign(&sm, &m, &sk);
    require(try_open(&sm, &pk, APART, &m), "crypto_sign_open refuses a good signed message");
    require(try_open(&sm, &pk, AT_SM, &m), "crypto_sign_open fails with its output at sm");
    require(try_open(&sm, &pk, AT_PK, &m), "crypto_sign_open fails with its output at pk");
    for (int i = 0; i < 3; i++) {
        try_forgery(&sm, &pk);
    }

    /* m stands for the opened message, which has been found equal to it. */
    const buffer *absorbed[] = {&pk, &sk, &sm, &m};
    for (size_t i = 0; i < 4; i++) {
        checksum_absorb(absorbed[i]->bytes, absorbed[i]->len);
        buffer_free(absorbed[i]);
    }
}

int main(int argc, char **argv) {
    const int big = argc == 2 && strcmp(argv[1], "checksumbig") == 0;
    require(big || (argc == 2 && strcmp(argv[1], "checksumsmall") == 0),
            "usage: try checksumsmall|checksumbig");

    struct rlimit files;
    require(getrlimit(RLIMIT_NOFILE, &files) == 0, "cannot read the limit on open files");
    files.rlim_cur = 0;
    require(setrlimit(RLIMIT_NOFILE, &files) == 0, "cannot forbid opening files");

    for (int round = 0; round < (big ? 64 : 8); round++) {
        try_round(big ? 4096 : 128);
    }
    uint8_t checksum[CHECKSUM_BYTES];
    checksum_read(checksum);
    for (size_t i = 0; i < sizeof checksum; i++) {
        printf("%02x", checksum[i]);
    }
    return puts("") == EOF;
}
