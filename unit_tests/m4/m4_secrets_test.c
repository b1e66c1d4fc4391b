/* On the board: makes and uses several keys between signals to the trace plugin, printing a label for each
 * traced run, and checks that no secret stays on the stack. Runs with one label must have one trace. */
#include "api.h"
#include "board.h"
#include "check.h"
#include "nist_layout.h"
#include "randombytes.h"
#include "shake256.h"
#include "wipe.h"

#include <string.h>

/* What SHAKE256 makes of the secret seed, and how much of that and of the whole seed is pk_seed. */
#ifdef SNOVA_API_H
#include "snova/params.h"
enum { VINEGAR_BYTES = SNOVA_V_BYTES, EXPANSION_BYTES = SNOVA_V * OL / 2, PUBLIC_IN_EXPANSION = 0 };
#define SIGNS_WITH_PK_SEED 1
#else
#include "uov/parts/hashing.h"
enum { VINEGAR_BYTES = UOV_VINEGAR_BYTES, EXPANSION_BYTES = sizeof(uov_expanded_seed) };
#define PUBLIC_IN_EXPANSION UOV_PK_SEED_BYTES
#define SIGNS_WITH_PK_SEED (!UOV_EXPANDED_SK)
#endif

#define KEYS 3
#define PAINT 0xa5c3e187U
#define DEAD_WORDS (68 * 1024 / 4)

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], signature[CRYPTO_BYTES];
static uint8_t message[32], next_random[SECRET_SEED_AT + SECRET_SEED_BYTES];
static uint8_t last_vinegar[VINEGAR_BYTES], expansion[EXPANSION_BYTES];
static uint32_t dead_stack[DEAD_WORDS];
static volatile uint32_t *painted;
static uint64_t random_state = 1;
static unsigned attempts, wipes;
static uint8_t pk_seed_mask;

int randombytes(unsigned char *out, unsigned long long len) {
    memcpy(out, next_random, (size_t)len);
    return 0;
}

INLINE volatile uint32_t *stack_pointer(void) {
    volatile uint32_t *pointer = NULL;
    __asm__ volatile("mov %0, sp" : "=r"(pointer));
    return pointer;
}

/* Addresses may depend on pk_seed, which is public, so keys are compared with that alone made equal. */
static void hide_pk_seed(uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < len; i++) {
        bytes[i] &= pk_seed_mask;
    }
}

int __real_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len);
int __wrap_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len) {
    const int status = __real_pqov_internal_shake256_finish(state, out, len);
    if (len == EXPANSION_BYTES) {
        hide_pk_seed(out, PUBLIC_IN_EXPANSION);
        memcpy(expansion, out, len);
    } else if (len == VINEGAR_BYTES) {
        memcpy(last_vinegar, out, len);
        attempts++;
    }
    return status;
}

/* Nothing so far may have gone deeper than the caller's wipe reaches. */
void __real_pqov_internal_wipe_dead_stack(void);
void __wrap_pqov_internal_wipe_dead_stack(void) {
    const volatile uint32_t *reach = stack_pointer() - PQOV_WIPED_STACK_BYTES / 4;
    for (size_t w = 1; w <= 512; w++) {
        CHECK(*(reach - w) == PAINT);
    }
    __real_pqov_internal_wipe_dead_stack();
    wipes++;
}

/* volatile keeps the operation out of this frame. */
static NO_INLINE void trace(void (*volatile operation)(void)) {
    painted = stack_pointer() - DEAD_WORDS;
    for (size_t w = 0; w < DEAD_WORDS; w++) {
        painted[w] = PAINT;
    }
    board_signal(1);
    operation();
    board_signal(0);
    for (size_t w = 0; w < DEAD_WORDS; w++) {
        dead_stack[w] = painted[w];
    }
}

static int left_on_stack(const uint8_t *secret) {
    const uint8_t *bytes = (const uint8_t *)dead_stack;
    for (size_t at = 0; at + 8 <= sizeof dead_stack; at++) {
        if (bytes[at] == secret[0] && memcmp(bytes + at, secret, 8) == 0) {
            return 1;
        }
    }
    return 0;
}

static void trace_and_search(void (*operation)(void)) {
    wipes = attempts = 0;
    trace(operation);
    CHECK(wipes == 1);
    CHECK(!left_on_stack(sk + SECRET_SEED_AT) && !left_on_stack(expansion + PUBLIC_IN_EXPANSION) &&
          !left_on_stack(expansion + EXPANSION_BYTES - 8));
    CHECK(attempts == 0 || !left_on_stack(last_vinegar));
}

static void keygen(void) {
    CHECK(crypto_sign_keypair(pk, sk) == 0);
}

static void sign(void) {
    unsigned long long len = 0;
    CHECK(crypto_sign_signature(signature, &len, message, sizeof message, sk) == 0);
}

static void trace_a_key(int pinned) {
    pk_seed_mask = pinned ? 0 : 255;
    check_fill(&random_state, next_random, sizeof next_random);
    hide_pk_seed(next_random, SECRET_SEED_AT);
    trace_and_search(keygen);
    printf("keygen%s\n", pinned ? "" : "-other-pk_seed");
    /* The number of attempts is public too. */
    do {
        check_fill(&random_state, next_random, sizeof next_random);
        check_fill(&random_state, message, sizeof message);
        trace_and_search(sign);
        printf("sign-%u%s\n", attempts, pinned || !SIGNS_WITH_PK_SEED ? "" : "-other-pk_seed");
        CHECK(crypto_sign_verify(signature, CRYPTO_BYTES, message, sizeof message, pk) == 0);
    } while (attempts > 1);
}

/* Faults that the checks must catch. */
static void planted_branch(void) {
    for (volatile unsigned turns = sk[SECRET_SEED_AT]; turns > 0; turns--) {
    }
}

static void planted_index(void) {
    static volatile uint8_t table[256];
    table[0] = table[sk[SECRET_SEED_AT]];
}

static void planted_copy(void) {
    uint8_t copy[SECRET_SEED_BYTES];
    __asm__ volatile("" : : "r"(memcpy(copy, sk + SECRET_SEED_AT, sizeof copy)) : "memory");
}

int main(void) {
    CHECK(nist_missing_cpu_feature() == NULL); /* the first look at the CPU takes a longer path */
    for (size_t key = 0; key < KEYS; key++) {
        trace_a_key(key + 1 < KEYS);
        trace(planted_branch);
        trace(planted_index);
        trace(planted_copy);
        CHECK(left_on_stack(sk + SECRET_SEED_AT));
        puts("planted-branch\nplanted-index\nplanted-copy");
    }
    return EXIT_SUCCESS;
}
