/* Incremental verification: every way of cutting its inputs gives one answer, and every misuse a refusal. */
#include "banner.h"
#include "check.h"
#include "incremental.h"
#include "randombytes.h"

#include <string.h>

#define MESSAGE_BYTES 300
#define KEY_BYTES ((size_t)CRYPTO_PUBLICKEYBYTES)
#define ANY_SIZE 0

/* UOV takes its key an entry at a time, and can do without an entry whose element of s is zero. */
#ifdef UOV_INCREMENTAL_H
#define UNIT_BYTES UOV_ENTRY_BYTES
#define SKIPS_LAST_ENTRY (uov_element(signature, UOV_N - 1) == 0)
#define CAN_SKIP_OFTEN (UOV_Q == 16)
#else
#define UNIT_BYTES 50
#define SKIPS_LAST_ENTRY 0
#define CAN_SKIP_OFTEN 0
#endif

static uint64_t random_state = 1;
static uint8_t pk[CRYPTO_PUBLICKEYBYTES + 1], sk[CRYPTO_SECRETKEYBYTES];
static uint8_t message[MESSAGE_BYTES], signature[CRYPTO_BYTES + 1], fingerprint[CRYPTO_FINGERPRINTBYTES];
static crypto_sign_verifier verifier;

int randombytes(unsigned char *out, unsigned long long len) {
    check_fill(&random_state, out, (size_t)len);
    return 0;
}

/* From a buffer of the exact size, which is gone after the call. Returns how far the input has come. */
static size_t feed(void (*take)(crypto_sign_verifier *, const uint8_t *, size_t), const uint8_t *bytes,
                   size_t at, size_t end, size_t step) {
    size_t len = step == ANY_SIZE ? check_random(&random_state) % (5 * UNIT_BYTES) : step;
    len = MIN_OF(len, end - at);
    uint8_t *piece = memcpy(check_alloc(len), bytes + at, len);
    take(&verifier, len > 0 ? piece : NULL, len);
    free(piece);
    return at + len;
}

static int accepts(size_t key_len, size_t step, const uint8_t *trusted) {
    crypto_sign_verify_init(&verifier, signature, CRYPTO_BYTES, trusted);
    for (size_t in_key = 0, in_message = 0; in_key < key_len || in_message < MESSAGE_BYTES;) {
        in_key = feed(crypto_sign_verify_key, pk, in_key, key_len, step);
        if (in_message < MESSAGE_BYTES) {
            in_message = feed(crypto_sign_verify_message, message, in_message, MESSAGE_BYTES, step);
        }
    }
    const int status = crypto_sign_verify_final(&verifier);
    CHECK(status == 0 || status == -1);
    CHECK(crypto_sign_verify_final(&verifier) == -1);
    return status == 0;
}

static int accepts_changed(uint8_t *byte, const uint8_t *trusted) {
    *byte ^= 0x10;
    const int accepted = accepts(KEY_BYTES, 4099, trusted);
    *byte ^= 0x10;
    return accepted;
}

/* A signature with a zero element never reads the last entry of the key, so only the fingerprint covers it.
 */
static void sign_without_last_entry(void) {
    unsigned long long len = 0;
    do {
        CHECK(crypto_sign_signature(signature, &len, message, MESSAGE_BYTES, sk) == 0);
    } while (CAN_SKIP_OFTEN && !SKIPS_LAST_ENTRY);
}

static void test_changes(void) {
    CHECK(!accepts_changed(message + MESSAGE_BYTES - 1, NULL));
    CHECK(!accepts_changed(signature, NULL));
    CHECK(!accepts_changed(signature + CRYPTO_BYTES - 1, NULL));
    CHECK(!accepts_changed(fingerprint + CRYPTO_FINGERPRINTBYTES - 1, fingerprint));
    CHECK(!accepts_changed(pk, fingerprint));
    CHECK(!accepts_changed(pk + KEY_BYTES - 1, fingerprint));
    CHECK(accepts_changed(pk + KEY_BYTES - 1, NULL) == SKIPS_LAST_ENTRY);
    CHECK(!accepts(0, 1000, NULL) && !accepts(KEY_BYTES - 1, 1000, NULL) &&
          !accepts(KEY_BYTES + 1, 1000, NULL));
}

static int accepts_the_rest(void) {
    crypto_sign_verify_message(&verifier, message, MESSAGE_BYTES);
    crypto_sign_verify_key(&verifier, pk, KEY_BYTES);
    return crypto_sign_verify_final(&verifier) == 0;
}

static void test_misuse(void) {
    memset(&verifier, 0, sizeof verifier);
    CHECK(!accepts_the_rest());
    for (size_t len = CRYPTO_BYTES - 1; len <= CRYPTO_BYTES + 1; len++) {
        crypto_sign_verify_init(&verifier, signature, len, NULL);
        CHECK(accepts_the_rest() == (len == CRYPTO_BYTES));
    }
    crypto_sign_verify_init(&verifier, NULL, CRYPTO_BYTES, NULL);
    CHECK(!accepts_the_rest());

    crypto_sign_verify_init(&verifier, signature, CRYPTO_BYTES, NULL);
    crypto_sign_verify_message(&verifier, NULL, 1);
    CHECK(!accepts_the_rest());
    crypto_sign_verify_init(&verifier, signature, CRYPTO_BYTES, NULL);
    crypto_sign_verify_key(&verifier, NULL, 1);
    CHECK(!accepts_the_rest());
    crypto_sign_verify_init(&verifier, signature, CRYPTO_BYTES, NULL);
    crypto_sign_verify_key(&verifier, pk, SIZE_MAX);
    CHECK(!accepts_the_rest());

    crypto_sign_verify_init(NULL, signature, CRYPTO_BYTES, NULL);
    crypto_sign_verify_message(NULL, message, 1);
    crypto_sign_verify_key(NULL, pk, 1);
    CHECK(crypto_sign_verify_final(NULL) == -1);
}

static uint32_t verdict_after(const uint8_t *at_first, const uint8_t *at_last, size_t message_len) {
    crypto_sign_verify_init(&verifier, signature, CRYPTO_BYTES, at_first);
    crypto_sign_verify_message(&verifier, message, MESSAGE_BYTES);
    crypto_sign_verify_key(&verifier, pk, KEY_BYTES);
    return crypto_sign_verify_verdict(&verifier, at_last, message_len);
}

static void test_verdicts(void) {
    const uint8_t *const none = CRYPTO_NO_FINGERPRINT; /* NOLINT(performance-no-int-to-ptr) */
    CHECK(verdict_after(NULL, NULL, MESSAGE_BYTES) == CRYPTO_REFUSED);
    CHECK(verdict_after(fingerprint, none, MESSAGE_BYTES) == CRYPTO_REFUSED);
    CHECK(verdict_after(NULL, none, MESSAGE_BYTES) == CRYPTO_ACCEPTED);
    CHECK(crypto_sign_verify_verdict(&verifier, none, MESSAGE_BYTES) == CRYPTO_REFUSED);
    CHECK(verdict_after(NULL, none, MESSAGE_BYTES + 1) == CRYPTO_REFUSED);
    CHECK(verdict_after(NULL, fingerprint, MESSAGE_BYTES) == CRYPTO_REFUSED);
    CHECK(verdict_after(fingerprint, NULL, MESSAGE_BYTES) == CRYPTO_REFUSED);
    CHECK(verdict_after(fingerprint, message, MESSAGE_BYTES) == CRYPTO_REFUSED);
    CHECK(crypto_sign_verify_verdict(NULL, NULL, 0) == CRYPTO_REFUSED);
}

/* While it is set, the key is overwritten as soon as it has been hashed. */
static size_t key_hashed = SIZE_MAX;

void __real_pqov_internal_shake256_absorb(shake256 *state, const uint8_t *bytes, size_t len);

void __wrap_pqov_internal_shake256_absorb(shake256 *state, const uint8_t *bytes, size_t len) {
    __real_pqov_internal_shake256_absorb(state, bytes, len);
    for (size_t i = 0; state != &verifier.witnesses[0].message && key_hashed < KEY_BYTES && i < len; i++) {
        pk[key_hashed++] ^= 0xff;
    }
}

/* The key that is evaluated is the one that had the fingerprint, whatever the buffer holds by then. */
static void test_key_that_changes(void) {
    key_hashed = 0;
    crypto_sign_verify_init(&verifier, signature, CRYPTO_BYTES, fingerprint);
    CHECK(accepts_the_rest() && key_hashed == KEY_BYTES);
}

int main(void) {
    print_banner_or_exit();
    CHECK(crypto_sign_keypair(pk, sk) == 0);
    check_fill(&random_state, message, MESSAGE_BYTES);
    sign_without_last_entry();
    shake256 hash;
    shake256_init(&hash);
    shake256_absorb(&hash, pk, KEY_BYTES);
    CHECK(shake256_finish(&hash, fingerprint, sizeof fingerprint) == 0);

    const size_t steps[] = {1, 15, 16, 17, UNIT_BYTES, UNIT_BYTES + 1, 1000000};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        CHECK(accepts(KEY_BYTES, steps[i], NULL));
    }
    CHECK(accepts(KEY_BYTES, ANY_SIZE, fingerprint));
    test_changes();
    test_misuse();
    test_verdicts();
    test_key_that_changes();
    return EXIT_SUCCESS;
}
