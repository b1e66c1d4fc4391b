/* Tests one instance through the NIST API, with fresh random keys. Exits with 0 only if every check held. */
#include "banner.h"
#include "ct.h"
#include "randombytes.h"
#include "signed_message.h"

#include <string.h>

#define MAX_MESSAGE_BYTES 1000
#define MAX_SIGNED_BYTES (MAX_MESSAGE_BYTES + CRYPTO_BYTES)
#define UNTOUCHED 0xa5

#define REQUIRE(condition) require(condition, #condition, __LINE__)

static uint8_t pk[CRYPTO_PUBLICKEYBYTES];
static uint8_t sk[CRYPTO_SECRETKEYBYTES];
static uint8_t message[MAX_MESSAGE_BYTES];
static unsigned checks;

static void require(int held, const char *condition, int line) {
    if (!held) {
        fprintf(stderr, "sign_api-test: line %d failed: %s\n", line, condition);
        exit(EXIT_FAILURE);
    }
    checks++;
}

static void sign_attached(uint8_t *signed_message, const uint8_t *from, size_t len) {
    nist_length signed_len = 0;
    REQUIRE(crypto_sign(signed_message, &signed_len, from, len, sk) == 0);
    REQUIRE(signed_len == len + CRYPTO_BYTES);
    REQUIRE(memcmp(signed_message + MESSAGE_AT, message, len) == 0);
}

static void sign_detached(uint8_t *signature, size_t len) {
    nist_length signature_len = 0;
    REQUIRE(crypto_sign_signature(signature, &signature_len, message, len, sk) == 0);
    REQUIRE(signature_len == CRYPTO_BYTES);
}

static void require_opens(uint8_t *opened, const uint8_t *signed_message, size_t len) {
    nist_length opened_len = len + 1;
    REQUIRE(crypto_sign_open(opened, &opened_len, signed_message, len + CRYPTO_BYTES, pk) == 0);
    REQUIRE(opened_len == len);
    REQUIRE(memcmp(opened, message, len) == 0);
}

/* A failed open may leave its output alone or zero it. */
static void require_refused(const uint8_t *signed_message, size_t signed_len) {
    uint8_t opened[MAX_SIGNED_BYTES];
    nist_length opened_len = 1;
    memset(opened, UNTOUCHED, sizeof opened);
    REQUIRE(crypto_sign_open(opened, &opened_len, signed_message, signed_len, pk) == -1);
    REQUIRE(opened_len == 0);
    size_t released = 0;
    for (size_t i = 0; i < sizeof opened; i++) {
        released += opened[i] != UNTOUCHED && opened[i] != 0;
    }
    REQUIRE(released == 0);
}

/* Either form of signature must also be valid as the other. */
static void test_round_trip(size_t len) {
    uint8_t signed_message[MAX_SIGNED_BYTES + 1];
    uint8_t opened[MAX_SIGNED_BYTES];
    uint8_t *const signature = signed_message + SIGNATURE_AT(len);
    signed_message[len + CRYPTO_BYTES] = UNTOUCHED;
    REQUIRE(randombytes(message, len) == 0);
    /* Public: this program compares messages. */
    ct_declassify(message, len);
    sign_attached(signed_message, message, len);
    require_opens(opened, signed_message, len);
    REQUIRE(crypto_sign_verify(signature, CRYPTO_BYTES, message, len, pk) == 0);

    uint8_t first[CRYPTO_BYTES];
    memcpy(first, signature, CRYPTO_BYTES);
    sign_detached(signature, len);
    require_opens(opened, signed_message, len);
#ifdef NIST_IS_DETERMINISTIC
    REQUIRE(memcmp(first, signature, CRYPTO_BYTES) == 0);
#else
    REQUIRE(memcmp(first, signature, CRYPTO_BYTES) != 0); /* each has its own salt */
#endif
    REQUIRE(signed_message[len + CRYPTO_BYTES] == UNTOUCHED);
}

static void test_in_place(size_t len) {
    uint8_t buffer[MAX_SIGNED_BYTES];
    memcpy(buffer, message, len);
    sign_attached(buffer, buffer, len);
    require_opens(buffer, buffer, len);
}

/* The step is odd, so that every bit position in a byte has its turn. */
static void test_tampering(size_t len) {
    uint8_t signed_message[MAX_SIGNED_BYTES];
    const size_t signed_len = len + CRYPTO_BYTES;
    sign_attached(signed_message, message, len);
    for (size_t bit = 0; bit < 8 * signed_len; bit += 61) {
        signed_message[bit / 8] ^= (uint8_t)(1 << bit % 8);
        require_refused(signed_message, signed_len);
        REQUIRE(crypto_sign_verify(signed_message + SIGNATURE_AT(len), CRYPTO_BYTES,
                                   signed_message + MESSAGE_AT, len, pk) == -1);
        signed_message[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    require_refused(signed_message, signed_len - 1);
    require_refused(signed_message + 1, signed_len - 1);
}

static void test_wrong_lengths(void) {
    uint8_t signature[2 * CRYPTO_BYTES] = {0};
    sign_detached(signature, 0);
    for (size_t len = 0; len <= sizeof signature; len++) {
        REQUIRE(crypto_sign_verify(signature, len, message, 0, pk) == (len == CRYPTO_BYTES ? 0 : -1));
        if (len < CRYPTO_BYTES) {
            require_refused(signature, len);
        }
    }
}

static void test_other_key(size_t len) {
    uint8_t signed_message[MAX_SIGNED_BYTES];
    sign_attached(signed_message, message, len);
    REQUIRE(crypto_sign_keypair(pk, sk) == 0);
    require_refused(signed_message, len + CRYPTO_BYTES);
    test_round_trip(len);
}

int main(void) {
    /* With the salt, 120 bytes fill one block of SHAKE256. */
    static const size_t lengths[] = {0, 1, 32, 119, 120, 121, 136, MAX_MESSAGE_BYTES};
    print_banner_or_exit();
    REQUIRE(crypto_sign_keypair(pk, sk) == 0);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        test_round_trip(lengths[i]);
        test_in_place(lengths[i]);
    }
    test_tampering(32);
    test_wrong_lengths();
    test_other_key(32);
    printf("All %u checks passed\n", checks);
    return EXIT_SUCCESS;
}
