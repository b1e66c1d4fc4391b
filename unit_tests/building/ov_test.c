/* ov_test SEED MESSAGE SALT SIGNATURE, in hex, checks ov.h and api.h's other names against that known
 * signature. It declares randombytes as a user of the UOV team's repository would. */
#include "check.h"
#include "ov.h"
#include "shake256.h"

#include <string.h>

#if _PUB_N != _V + _O || _PUB_M != _O || _PUB_N_BYTE != _V_BYTE + _O_BYTE || _PUB_M_BYTE != _O_BYTE ||       \
    OV_SIGNATUREBYTES != _PUB_N_BYTE + _SALT_BYTE
#error "The preprocessor must be able to compare the dimensions."
#endif

static uint8_t seed[LEN_SKSEED], message[64], salt[_SALT_BYTE], known[OV_SIGNATUREBYTES];
static size_t message_len;
static int randomness_fails;
static pk_t pk, other_pk;
static sk_t sk, other_sk;
static cpk_t cpk, other_cpk;
static csk_t csk;

int randombytes(unsigned char *out, nist_length len) {
    CHECK(len == sizeof salt);
    memcpy(out, salt, sizeof salt);
    return -randomness_fails;
}

static size_t from_hex(uint8_t *out, size_t room, const char *text) {
    const size_t len = strlen(text) / 2;
    CHECK(len <= room);
    for (size_t i = 0; i < len; i++) {
        out[i] = (uint8_t)strtoul((const char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
    }
    return len;
}

static void test_keys(void) {
    CHECK(generate_keypair(&pk, &sk, seed) == 0 && memcmp(sk.sk_seed, seed, sizeof seed) == 0);
    CHECK(memcmp(sk.P1, pk.pk, sizeof sk.P1) == 0);
    CHECK(generate_keypair_pkc(&cpk, &other_sk, seed) == 0 && memcmp(&sk, &other_sk, sizeof sk) == 0);
    CHECK(memcmp(cpk.P3, pk.pk + sizeof pk - sizeof cpk.P3, sizeof cpk.P3) == 0);
    CHECK(generate_keypair_pkc_skc(&other_cpk, &csk, seed) == 0 && memcmp(&cpk, &other_cpk, sizeof cpk) == 0);
    CHECK(expand_pk(&other_pk, &cpk) == 0 && memcmp(&pk, &other_pk, sizeof pk) == 0);
    memset(&other_sk, 0, sizeof other_sk);
    CHECK(expand_sk(&other_sk, csk.sk_seed) == 0 && memcmp(&sk, &other_sk, sizeof sk) == 0);

    uint8_t expanded[LEN_PKSEED + _V_BYTE * _O];
    shake256 hash;
    shake256_init(&hash);
    shake256_absorb(&hash, seed, sizeof seed);
    CHECK(shake256_finish(&hash, expanded, sizeof expanded) == 0 && sizeof sk.O == _V_BYTE * _O);
    CHECK(memcmp(cpk.pk_seed, expanded, LEN_PKSEED) == 0 &&
          memcmp(sk.O, expanded + LEN_PKSEED, sizeof sk.O) == 0);
    CHECK(generate_keypair(NULL, &sk, seed) == -1 && expand_sk(&sk, NULL) == -1 &&
          expand_pk(&pk, NULL) == -1);
}

static void test_signatures(void) {
    uint8_t signature[OV_SIGNATUREBYTES];
    CHECK(ov_sign(signature, &sk, message, message_len) == 0 && memcmp(signature, known, sizeof known) == 0);
    memset(signature, 0, sizeof signature);
    CHECK(ov_expand_and_sign(signature, &csk, message, message_len) == 0);
    CHECK(memcmp(signature, known, sizeof known) == 0);
    for (int changed = 0; changed < 2; changed++, signature[3] ^= 1) {
        CHECK(ov_verify(message, message_len, signature, &pk) == -changed);
        CHECK(ov_expand_and_verify(message, message_len, signature, &cpk) == -changed);
    }
    randomness_fails = 1;
    CHECK(ov_sign(signature, &sk, message, message_len) == -1);
}

/* The map takes a signature to the hash of its message and salt. */
static void test_public_map(void) {
    uint8_t target[_PUB_M_BYTE];
    uint8_t values[2][_PUB_M_BYTE];
    shake256 hash;
    shake256_init(&hash);
    shake256_absorb(&hash, message, message_len);
    shake256_absorb(&hash, salt, sizeof salt);
    CHECK(shake256_finish(&hash, target, sizeof target) == 0);
    ov_publicmap(values[0], pk.pk, known);
    ov_publicmap_pkc(values[1], &cpk, known);
    CHECK(memcmp(values[0], target, sizeof target) == 0 && memcmp(values[1], target, sizeof target) == 0);
}

int main(int argc, char **argv) {
    CHECK(argc == 5 && from_hex(seed, sizeof seed, argv[1]) == sizeof seed);
    message_len = from_hex(message, sizeof message, argv[2]);
    CHECK(from_hex(salt, sizeof salt, argv[3]) == sizeof salt &&
          from_hex(known, sizeof known, argv[4]) == sizeof known);
    test_keys();
    test_signatures();
    test_public_map();
    printf("%s %s %d %d %d %d %d %d\n", OV_ALGNAME, OV_PARAMNAME, _GFSIZE, _PUB_N, _PUB_M, OV_PUBLICKEYBYTES,
           OV_SECRETKEYBYTES, OV_SIGNATUREBYTES);
    return 0;
}
