/* Makes each call of the NIST API on a stack of 64 KiB, and looks for the seed, O, S or T, and the vinegar in
 * that stack and in every freed block, OpenSSL's too. The argument "stack" or "heap" plants a secret there.
 */
#define _DEFAULT_SOURCE
#include "guarded.h"
#include "nist_layout.h"
#include "randombytes.h"
#include "shake256.h"
#include "window_set.h"
#include "wipe.h"

#include <malloc.h>
#include <ucontext.h>

#if defined(PQOV_SHAKE_OPENSSL) || defined(PQOV_AES_OPENSSL)
#include "openssl_heap.h"
#define WITH_OPENSSL
#endif

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], msg[8], sm[sizeof msg + CRYPTO_BYTES];
static const uint8_t *const seed = sk + SECRET_SEED_AT;
static window_set secret;
static int watching;
static const char *plant = "";

/* One seed and one salt, which have nothing in common. */
int randombytes(unsigned char *out, unsigned long long count) {
    uint64_t state = count;
    check_fill(&state, out, (size_t)count);
    return 0;
}

void __real_free(void *block);

void __wrap_free(void *block) {
    const size_t freed_len = watching ? malloc_usable_size(block) : 0;
    CHECK(find_window(&secret, block, freed_len) == freed_len);
    __real_free(block);
}

/* SHAKE256 of the seed gives O or T from OIL_AT on, and an expanded key of UOV's ends with S. */
#ifdef SNOVA_API_H
#include "snova/params.h"

enum { OIL_AT = 0, OIL_BYTES = SNOVA_V * OL / 2, S_BYTES = 0, VINEGAR_BYTES = SNOVA_V_BYTES };

/* All that a vinegar is the hash of, but for its counter. */
static void absorb_for_vinegar(shake256 *hash) {
    uint8_t digest[SNOVA_DIGEST_BYTES];
    shake256 message;
    shake256_init(&message);
    shake256_absorb(&message, msg, sizeof msg);
    CHECK(shake256_finish(&message, digest, sizeof digest) == 0);
    shake256_absorb(hash, seed, SECRET_SEED_BYTES);
    shake256_absorb(hash, digest, sizeof digest);
    shake256_absorb(hash, sm + SNOVA_X_BYTES, SNOVA_SALT_BYTES);
}
#else
#include "uov/params.h"

enum {
    OIL_AT = UOV_PK_SEED_BYTES,
    OIL_BYTES = UOV_O_BYTES,
    S_BYTES = sizeof sk > SECRET_SEED_BYTES ? UOV_P2_BYTES : 0,
    VINEGAR_BYTES = UOV_VINEGAR_BYTES
};

static void absorb_for_vinegar(shake256 *hash) {
    shake256_absorb(hash, msg, sizeof msg);
    shake256_absorb(hash, sm + sizeof sm - UOV_SALT_BYTES, UOV_SALT_BYTES);
    shake256_absorb(hash, seed, SECRET_SEED_BYTES);
}
#endif

/* The test's own copies are static, so that only the library can put one in a freed block. */
static void learn_secrets(void) {
    static uint8_t expanded[OIL_AT + OIL_BYTES], vinegar[VINEGAR_BYTES];
    shake256 hash;
    secret = window_set_new(sizeof sk + sizeof expanded);
    add_windows(&secret, seed, SECRET_SEED_BYTES);
    add_windows(&secret, sk + sizeof sk - S_BYTES, S_BYTES);
    shake256_init(&hash);
    shake256_absorb(&hash, seed, SECRET_SEED_BYTES);
    CHECK(shake256_finish(&hash, expanded, sizeof expanded) == 0);
    add_windows(&secret, expanded + OIL_AT, OIL_BYTES);
    for (uint8_t ctr = 0; ctr <= 4; ctr++) {
        shake256_init(&hash);
        absorb_for_vinegar(&hash);
        shake256_absorb(&hash, &ctr, 1);
        CHECK(shake256_finish(&hash, vinegar, sizeof vinegar) == 0);
        add_windows(&secret, vinegar, sizeof vinegar);
    }
}

static void generate(void) {
    CHECK(crypto_sign_keypair(pk, sk) == 0);
}

static void sign(void) {
    unsigned long long len;
    CHECK(crypto_sign(sm, &len, msg, sizeof msg, sk) == 0);
}

static void open_message(void) {
    unsigned long long len;
    CHECK(crypto_sign_open(msg, &len, sm, sizeof sm, pk) == 0);
}

static void leave_planted_secret(void) {
    static void *(*const volatile copy)(void *, const void *, size_t) = memcpy;
    uint8_t frame[SECRET_SEED_BYTES];
    uint8_t *block = memset(check_alloc(sizeof frame), 0, sizeof frame);
    if (*plant != '\0') {
        copy(strcmp(plant, "heap") == 0 ? block : frame, seed, sizeof frame);
    }
    free(block);
}

static void watch(void (*call)(void)) {
    static ucontext_t outside, inside;
    const guarded room = guarded_new((size_t)64 * 1024 - GAPS);
    uint8_t *stack = guarded_output(room, 0, room.len);
    wipe_registers();
    CHECK(getcontext(&inside) == 0);
    inside.uc_stack = (stack_t){.ss_sp = stack, .ss_size = room.len};
    inside.uc_link = &outside;
    makecontext(&inside, call, 0);
    watching = 1;
    CHECK(swapcontext(&outside, &inside) == 0);
    watching = 0;
    CHECK(find_window(&secret, stack, room.len) == room.len);
    guarded_free(room);
}

int main(int argc, char **argv) {
#ifdef WITH_OPENSSL
    hook_openssl_heap(NULL);
#endif
    plant = argc > 1 ? argv[1] : "";
    generate();
    sign();
    learn_secrets();
    watch(generate);
    watch(sign);
    watch(open_message);
    watch(leave_planted_secret);
    printf("backend=%s\n", nist_backend());
    return 0;
}
