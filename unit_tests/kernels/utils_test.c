/* Tests every AES and Keccak routine that the CPU has against the standards' values and a byte-wise model,
 * and with PQOV_TEST_OPENSSL against libcrypto. Prints the routines that the library chose. */
#include "aes_routine.h"
#include "check.h"
#include "cpu.h"
#include "keccak.h"
#include "os.h"
#include "shake256.h"

#include <string.h>

#ifdef PQOV_TEST_OPENSSL
#include <openssl/evp.h>
#endif

#define STREAM_BLOCKS ((size_t)1 << 24)
#define SHAKE_RATE ((size_t)136)
#define GUARD 0x5a

static uint64_t seed = 1;

static size_t random_below(size_t limit) {
    return (size_t)(check_random(&seed) % limit);
}

static int equals_hex(const uint8_t *bytes, const char *hex) {
    for (size_t i = 0; hex[2 * i] != '\0'; i++) {
        const char pair[3] = {hex[2 * i], hex[2 * i + 1], '\0'};
        if (bytes[i] != strtoul(pair, NULL, 16)) {
            return 0;
        }
    }
    return 1;
}

/* AES-128 as FIPS 197 states it, for any number of rounds. */

static uint8_t model_sbox[256];

static uint8_t model_multiply(unsigned a, unsigned b) {
    unsigned product = 0;
    for (; b != 0; b >>= 1) {
        product ^= b & 1 ? a : 0;
        a = a << 1 ^ (a & 0x80 ? 0x11b : 0);
    }
    return (uint8_t)product;
}

static void model_make_sbox(void) {
    for (unsigned a = 0; a < 256; a++) {
        unsigned inverse = 255;
        while (inverse > 0 && model_multiply(a, inverse) != 1) {
            inverse--;
        }
        const unsigned spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
        model_sbox[a] = (uint8_t)(spread ^ spread >> 8 ^ 0x63);
    }
}

static void model_next_key(uint8_t key[16], uint8_t round_constant) {
    key[0] ^= round_constant;
    for (size_t i = 0; i < 16; i++) {
        key[i] ^= i < 4 ? model_sbox[key[12 + (i + 1) % 4]] : key[i - 4];
    }
}

static void model_encrypt(uint8_t state[16], const uint8_t first_key[16], unsigned rounds) {
    uint8_t key[16];
    uint8_t round_constant = 1;
    for (size_t i = 0; i < 16; i++) {
        key[i] = first_key[i];
        state[i] ^= key[i];
    }
    for (unsigned round = 1; round <= rounds; round++) {
        model_next_key(key, round_constant);
        round_constant = model_multiply(round_constant, 2);
        for (size_t row = 0; row < 4; row++) {
            const uint8_t old[4] = {state[row], state[4 + row], state[8 + row], state[12 + row]};
            for (size_t column = 0; column < 4; column++) {
                state[4 * column + row] = model_sbox[old[(column + row) % 4]];
            }
        }
        for (size_t column = 0; round < rounds && column < 16; column += 4) {
            uint8_t a[4];
            memcpy(a, state + column, 4);
            for (size_t row = 0; row < 4; row++) {
                state[column + row] = model_multiply(a[row], 2) ^ model_multiply(a[(row + 1) % 4], 3) ^
                                      a[(row + 2) % 4] ^ a[(row + 3) % 4];
            }
        }
        for (size_t i = 0; i < 16; i++) {
            state[i] ^= key[i];
        }
    }
}

/* FIPS 197, appendix C.1. Its round[4].s_row plus round[4].k_sch is the four-round result. */
static void test_model(void) {
    uint8_t key[16];
    uint8_t ten[16];
    uint8_t four[16];
    for (size_t i = 0; i < 16; i++) {
        key[i] = (uint8_t)i;
        ten[i] = four[i] = (uint8_t)(0x11 * i);
    }
    model_encrypt(ten, key, 10);
    CHECK(equals_hex(ten, "69c4e0d86a7b0430d8cdb78070b4c55a"));
    static const uint8_t round_key_4[16] = {0x47, 0xf7, 0xf7, 0xbc, 0x95, 0x35, 0x3e, 0x03,
                                            0xf9, 0x6c, 0x32, 0xbc, 0xfd, 0x05, 0x8d, 0xfd};
    model_encrypt(four, key, 4);
    for (size_t i = 0; i < 16; i++) {
        four[i] ^= round_key_4[i];
    }
    CHECK(equals_hex(four, "2d6d7ef03f33e334093602dd5bfb12c7"));
}

/* The expected key stream, in a new buffer. */
static uint8_t *expected_blocks(const uint8_t key[16], size_t first, size_t count) {
    uint8_t *blocks = check_alloc(16 * count);
    memset(blocks, 0, 16 * count);
    for (size_t i = 0; i < count; i++) {
        for (size_t byte = 0; byte < 4; byte++) {
            blocks[16 * i + 15 - byte] = (uint8_t)((first + i) >> 8 * byte);
        }
    }
#if defined(PQOV_TEST_OPENSSL) && AES_ROUNDS == 10
    uint8_t *peer = check_alloc(16 * count);
    int written = 0;
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    CHECK(context != NULL && EVP_EncryptInit_ex(context, EVP_aes_128_ecb(), NULL, key, NULL) == 1);
    CHECK(EVP_EncryptUpdate(context, peer, &written, blocks, (int)(16 * count)) == 1);
    EVP_CIPHER_CTX_free(context);
#endif
    for (size_t i = 0; i < count; i++) {
        model_encrypt(blocks + 16 * i, key, AES_ROUNDS);
    }
#if defined(PQOV_TEST_OPENSSL) && AES_ROUNDS == 10
    CHECK(memcmp(peer, blocks, 16 * count) == 0);
    free(peer);
#endif
    return blocks;
}

/* routine is NULL for the library's own choice. */
static void start_stream(aes_ctr *stream, const aes_routine *routine, const uint8_t key[16]) {
    memset(stream, GUARD, sizeof *stream);
    if (routine == NULL) {
        aes_ctr_init(stream, key);
    } else {
        stream->routine = routine;
        stream->failed = 0;
        routine->init(stream, key);
    }
}

/* Reads at a random alignment, between two guard bytes; by blocks if the range allows it. */
static void check_range(aes_ctr *stream, const uint8_t *expected, size_t offset, size_t len) {
    const size_t before = 1 + random_below(32);
    uint8_t *buffer = check_alloc(before + len + 1);
    memset(buffer, GUARD, before + len + 1);
    if (offset % 16 == 0 && len % 16 == 0) {
        aes_ctr_blocks(stream, buffer + before, offset / 16, len / 16);
    } else {
        aes_ctr_bytes(stream, buffer + before, offset, len);
    }
    CHECK(memcmp(buffer + before, expected, len) == 0);
    CHECK(buffer[before - 1] == GUARD && buffer[before + len] == GUARD);
    free(buffer);
}

/* The window is 544 blocks, with a carry after blocks 15, 271 and 527 unless it is at an end of the stream.
 */
static void test_aes_window(const aes_routine *routine, size_t first) {
    const size_t bytes = (size_t)544 * 16;
    uint8_t key[16];
    check_fill(&seed, key, sizeof key);
    uint8_t *expected = expected_blocks(key, first, bytes / 16);
    aes_ctr stream;
    start_stream(&stream, routine, key);
    check_range(&stream, expected, 16 * first, bytes);
    for (size_t start = 0; start <= 17; start++) {
        for (size_t count = 0; count <= 34; count++) {
            check_range(&stream, expected + 16 * start, 16 * (first + start), 16 * count);
            check_range(&stream, expected + start, 16 * first + start, count);
        }
    }
    for (size_t done = 0; done < bytes;) {
        const size_t len = random_below(MIN_OF(bytes - done, 700) + 1);
        check_range(&stream, expected + done, 16 * first + done, len);
        done += len;
    }
    for (size_t i = 0; i < 20; i++) {
        const size_t start = random_below(bytes);
        check_range(&stream, expected + start, 16 * first + start, random_below(bytes - start + 1));
    }
    CHECK(aes_ctr_finish(&stream) == 0);
    free(expected);
}

static void test_aes_routine(const aes_routine *routine) {
    static const size_t windows[] = {0, 0x100 - 16, 0x10000 - 16, 0xab0000 - 272, STREAM_BLOCKS - 544};
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        test_aes_window(routine, windows[i]);
    }
}

static int is_wrong(const aes_routine *routine) {
    const uint8_t key[16] = {1};
    uint8_t got[64 * 16];
    uint8_t *expected = expected_blocks(key, 0, sizeof got / 16);
    aes_ctr stream;
    start_stream(&stream, routine, key);
    aes_ctr_bytes(&stream, got, 0, sizeof got);
    const int wrong = aes_ctr_finish(&stream) != 0 || memcmp(got, expected, sizeof got) != 0;
    free(expected);
    return wrong;
}

/* A routine that is passed over although the CPU has it must be wrong here, as VAES is under qemu 7.2. Only
 * the caller knows whether to expect that, and can tell from the name that main prints. */
static void test_aes(void) {
    model_make_sbox();
    test_model();
    test_aes_routine(NULL);
    int reached_choice = 0;
    for (const aes_routine *const *routine = aes_routines; *routine != NULL; routine++) {
        reached_choice |= strcmp((*routine)->name, aes_ctr_routine()) == 0;
        if (!cpu_has((*routine)->cpu_features)) {
            printf("AES %s: not run, the CPU lacks %s\n", (*routine)->name,
                   cpu_missing((*routine)->cpu_features));
        } else if ((*routine)->has_512_bits && !reached_choice) {
            printf("AES %s: not run, and not chosen\n", (*routine)->name);
        } else if (reached_choice) {
            test_aes_routine(*routine);
            printf("AES %s: passed\n", (*routine)->name);
        } else {
            CHECK(is_wrong(*routine));
            printf("AES %s: gives wrong answers here, and was not chosen\n", (*routine)->name);
        }
    }
    CHECK(reached_choice);
}

static void hash(uint8_t *out, size_t out_len, const uint8_t *message, size_t len) {
    shake256 state;
    shake256_init(&state);
    shake256_absorb(&state, message, len);
    CHECK(shake256_finish(&state, out, out_len) == 0);
}

/* NIST's example values for FIPS 202: the empty message, and 200 bytes of A3. */
static void test_shake_examples(void) {
    uint8_t message[200];
    uint8_t out[512];
    hash(out, sizeof out, NULL, 0);
    CHECK(equals_hex(out, "46b9dd2b0ba88d13233b3feb743eeb243fcd52ea62b81b82b50c27646ed5762f"));
    CHECK(equals_hex(out + 480, "ab0bae316339894304e35877b0c28a9b1fd166c796b9cc258a064a8f57e27f2a"));
    memset(message, 0xa3, sizeof message);
    hash(out, sizeof out, message, sizeof message);
    CHECK(equals_hex(out, "cd8a920ed141aa0407a22d59288652e9d9f1a7ee0c1e7c1ca699424da84a904d"));
    CHECK(equals_hex(out + 480, "6a1a9d7846436e4dca5728b6f760eef0ca92bf0be5615e96959d767197a0beeb"));
}

/* The hash of the hashes of 00 01 02 .. at every length below 300, as Python's hashlib gives it. */
static void test_shake_padding(void) {
    uint8_t message[300];
    uint8_t hashes[sizeof message * 16];
    uint8_t out[16];
    for (size_t len = 0; len < sizeof message; len++) {
        message[len] = (uint8_t)len;
        hash(hashes + 16 * len, 16, message, len);
    }
    hash(out, sizeof out, hashes, sizeof hashes);
    CHECK(equals_hex(out, "60b8cc37e83ac3f9a0854b89ef4f8e2d"));
}

#ifdef PQOV_TEST_OPENSSL
static void check_shake_with_openssl(const uint8_t *got, size_t got_len, const uint8_t *message, size_t len) {
    uint8_t *peer = check_alloc(got_len);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    CHECK(context != NULL && EVP_DigestInit_ex(context, EVP_shake256(), NULL) == 1);
    CHECK(EVP_DigestUpdate(context, message, len) == 1 && EVP_DigestFinalXOF(context, peer, got_len) == 1);
    CHECK(memcmp(got, peer, got_len) == 0);
    EVP_MD_CTX_free(context);
    free(peer);
}
#endif

/* Three pieces, with a copy of the state taken after the first, must hash as the whole does. */
static void test_shake_length(size_t len) {
    const size_t out_len = 1 + len * 7 % (3 * SHAKE_RATE + 1);
    uint8_t *message = check_alloc(len);
    uint8_t *out = check_alloc(out_len);
    uint8_t whole[4 * SHAKE_RATE];
    check_fill(&seed, message, len);
    hash(whole, sizeof whole, message, len);
#ifdef PQOV_TEST_OPENSSL
    check_shake_with_openssl(whole, sizeof whole, message, len);
#endif
    const size_t first = random_below(len + 1);
    const size_t second = first + random_below(len - first + 1);
    shake256 states[2];
    shake256_init(&states[0]);
    shake256_absorb(&states[0], message, first);
    shake256_copy(&states[1], &states[0]);
    for (size_t i = 0; i < 2; i++) {
        shake256_absorb(&states[i], message + first, second - first);
        shake256_absorb(&states[i], message + second, len - second);
        memset(out, GUARD, out_len);
        CHECK(shake256_finish(&states[i], out, out_len) == 0);
        CHECK(memcmp(out, whole, out_len) == 0);
        static const shake256 wiped;
        CHECK(memcmp((const uint8_t *)&states[i], (const uint8_t *)&wiped, sizeof wiped) == 0);
        shake256_release(&states[i]);
    }
    free(message);
    free(out);
}

/* Each permutation squeezes the empty message by hand, for more blocks than the examples cover. */
static void test_keccak(void) {
#ifndef PQOV_SHAKE_OPENSSL
    uint8_t expected[8 * SHAKE_RATE];
    hash(expected, sizeof expected, NULL, 0);
    const keccak_routine *routine = keccak_routines;
    do {
        if (!cpu_has(routine->cpu_features)) {
            printf("Keccak %s: not run, the CPU lacks %s\n", routine->name,
                   cpu_missing(routine->cpu_features));
            continue;
        }
        uint64_t lanes[KECCAK_LANES] = {[0] = 0x1f, [16] = (uint64_t)0x80 << 56};
        for (size_t i = 0; i < sizeof expected; i++) {
            if (i % SHAKE_RATE == 0) {
                routine->permute(lanes);
            }
            CHECK((uint8_t)(lanes[i % SHAKE_RATE / 8] >> i % 8 * 8) == expected[i]);
        }
        printf("Keccak %s: passed\n", routine->name);
    } while (routine++->cpu_features != 0);
#endif
}

/* The length takes several requests. A random run of 16 bytes is never all the same. */
static void test_os_random(void) {
    uint8_t first[1008] = {0};
    uint8_t second[sizeof first + 1] = {0};
    CHECK(os_random(NULL, 0) == 0);
    CHECK(os_random(first, sizeof first) == 0 && os_random(second, sizeof first) == 0);
    for (size_t i = 0; i < sizeof first; i += 16) {
        CHECK(memcmp(first + i, second + i, 16) != 0 && memcmp(first + i, first + i + 1, 15) != 0);
    }
    CHECK(second[sizeof first] == 0);
}

static void test_cpu(void) {
    CHECK(cpu_has(0) && cpu_missing(0) == NULL);
    CHECK(!cpu_has(CPU_AVX2 | CPU_NEON));
    for (unsigned feature = CPU_AVX2; feature <= CPU_ARM_DIT; feature <<= 1) {
        CHECK(cpu_has(feature) == (cpu_missing(feature) == NULL));
    }
}

int main(void) {
    test_cpu();
    test_os_random();
    test_aes();
    test_shake_examples();
    test_shake_padding();
    test_keccak();
    for (size_t len = 0; len <= 4 * SHAKE_RATE + 1; len++) {
        test_shake_length(len);
    }
    test_shake_length(100000);
    printf("aes=%s shake=%s\n", aes_ctr_routine(), shake256_routine());
    return 0;
}
