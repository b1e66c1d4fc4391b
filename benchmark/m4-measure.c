/* Prints `operation instructions stack-bytes` for each operation of one instance. Needs -icount shift=0.
 *
 * Instructions are the median, and stack the most, over a few 32-byte messages. The keys are read-only while
 * they are inputs, as in flash, and start at odd addresses. */
#include "banner.h"
#include "board.h"
#include "incremental.h"
#include "randombytes.h"

#include <string.h>

#define MESSAGES 3
#define PIECE_BYTES 512
#define PAINT 0xa5c3e187U
#define PAINTED_WORDS (128 * 1024 / 4)

static BOARD_KEYS uint8_t keys[1 + CRYPTO_PUBLICKEYBYTES + 2 + CRYPTO_SECRETKEYBYTES];
static uint8_t *const pk = keys + 1;
static uint8_t *const sk = keys + ((1 + CRYPTO_PUBLICKEYBYTES) | 1);
static uint8_t messages[MESSAGES][32];
static uint8_t signatures[MESSAGES][CRYPTO_BYTES];

/* Repeatable, and next to free. */
int randombytes(unsigned char *out, nist_length len) {
    static uint32_t state;
    for (size_t i = 0; i < len; i++) {
        state = state * 1664525 + 1013904223;
        out[i] = (unsigned char)(state >> 24);
    }
    return 0;
}

static void require(int held, const char *problem) {
    if (!held) {
        fprintf(stderr, "m4-measure: %s\n", problem);
        exit(EXIT_FAILURE);
    }
}

static int keygen(size_t i) {
    (void)i;
    return crypto_sign_keypair(pk, sk);
}

static int sign(size_t i) {
    nist_length len = 0;
    return crypto_sign_signature(signatures[i], &len, messages[i], sizeof messages[i], sk);
}

static int verify(size_t i) {
    return crypto_sign_verify(signatures[i], CRYPTO_BYTES, messages[i], sizeof messages[i], pk);
}

static uint8_t fingerprint[CRYPTO_FINGERPRINTBYTES];

static int verify_incrementally(size_t i) {
    crypto_sign_verifier verifier;
    crypto_sign_verify_init(&verifier, signatures[i], CRYPTO_BYTES, fingerprint);
    crypto_sign_verify_message(&verifier, messages[i], sizeof messages[i]);
    for (size_t at = 0; at < CRYPTO_PUBLICKEYBYTES; at += PIECE_BYTES) {
        crypto_sign_verify_key(&verifier, pk + at, MIN_OF(PIECE_BYTES, CRYPTO_PUBLICKEYBYTES - at));
    }
    return crypto_sign_verify_final(&verifier);
}

typedef struct {
    uint64_t instructions;
    size_t stack_bytes;
} cost;

/* volatile keeps the operation out of this frame. */
static NO_INLINE cost cost_of(int (*volatile operation)(size_t), size_t i) {
    volatile uint32_t *top = NULL;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    volatile uint32_t *lowest = top - PAINTED_WORDS;
    for (size_t w = 0; w < PAINTED_WORDS; w++) {
        lowest[w] = PAINT;
    }
    const uint64_t start = board_nanoseconds();
    const int status = operation(i);
    const uint64_t instructions = board_nanoseconds() - start;
    while (lowest < top && *lowest == PAINT) {
        lowest++;
    }
    require(status == 0, "an operation failed");
    return (cost){instructions, 4 * (size_t)(top - lowest)};
}

static void report(const char *name, int (*operation)(size_t), size_t calls) {
    uint64_t sorted[MESSAGES];
    size_t stack_bytes = 0;
    for (size_t i = 0; i < calls; i++) {
        const cost spent = cost_of(operation, i);
        size_t at = i;
        for (; at > 0 && sorted[at - 1] > spent.instructions; at--) {
            sorted[at] = sorted[at - 1];
        }
        sorted[at] = spent.instructions;
        stack_bytes = MAX_OF(stack_bytes, spent.stack_bytes);
    }
    printf("%s %llu %lu\n", name, (nist_length)sorted[calls / 2], (unsigned long)stack_bytes);
}

/* Two million instructions, with 20000 bytes of stack. */
static int known_work(size_t i) {
    volatile uint8_t bytes[20000];
    uint32_t count = 1000000;
    bytes[i] = 0;
    __asm__ volatile("1: subs %0, #1\n\tbne 1b" : "+r"(count) : : "cc");
    return bytes[i];
}

int main(void) {
    print_banner_or_exit();
    const cost known = cost_of(known_work, 0);
    require(known.instructions > 1999900 && known.instructions < 2000100,
            "the clock does not count instructions; run QEMU with -icount shift=0");
    require(known.stack_bytes >= 20000 && known.stack_bytes < 20100, "painting does not measure the stack");

    require(randombytes(messages[0], sizeof messages) == 0, "no messages");
    report("keygen", keygen, 1);
    board_protect_keys();
    report("sign", sign, MESSAGES);
    report("verify", verify, MESSAGES);

    shake256 hash;
    shake256_init(&hash);
    shake256_absorb(&hash, pk, CRYPTO_PUBLICKEYBYTES);
    require(shake256_finish(&hash, fingerprint, sizeof fingerprint) == 0, "no fingerprint");
    report("incremental", verify_incrementally, 1);
    return EXIT_SUCCESS;
}
