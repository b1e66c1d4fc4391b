/* randombytes for the KAT files: the CTR_DRBG of SP 800-90A over AES-256, without a derivation function. */
#include "kat_drbg.h"

#include "randombytes.h"

#include <stddef.h>
#include <string.h>

#define BLOCK_BYTES 16
#define KEY_BYTES 32
#define ROUNDS 14

static uint8_t sbox[256];
static struct {
    uint8_t round_keys[(ROUNDS + 1) * BLOCK_BYTES];
    uint8_t counter[BLOCK_BYTES];
    int seeded;
} drbg;

static uint8_t times_x(uint8_t a) {
    return (uint8_t)(a << 1 ^ (a >> 7) * 0x1b);
}

/* x + 1 generates the field, so the inverse of its ith power is its (255 - i)th. */
static void make_sbox(void) {
    uint8_t powers[256] = {1};
    for (size_t i = 1; i < 256; i++) {
        powers[i] = powers[i - 1] ^ times_x(powers[i - 1]);
    }
    sbox[0] = 0x63;
    for (size_t i = 0; i < 255; i++) {
        const unsigned twice = powers[255 - i] * 0x101U;
        sbox[powers[i]] = (uint8_t)(twice ^ twice >> 4 ^ twice >> 5 ^ twice >> 6 ^ twice >> 7 ^ 0x63);
    }
}

static void set_key_and_counter(const uint8_t both[KEY_BYTES + BLOCK_BYTES]) {
    uint8_t *keys = drbg.round_keys;
    memcpy(keys, both, KEY_BYTES);
    memcpy(drbg.counter, both + KEY_BYTES, BLOCK_BYTES);
    for (size_t word = KEY_BYTES; word < sizeof drbg.round_keys; word += 4) {
        const size_t rotation = word % KEY_BYTES == 0;
        for (size_t i = 0; i < 4; i++) {
            const uint8_t previous = keys[word - 4 + (i + rotation) % 4];
            keys[word + i] =
                keys[word + i - KEY_BYTES] ^ (word % BLOCK_BYTES == 0 ? sbox[previous] : previous);
        }
        keys[word] ^= (uint8_t)(rotation << (word / KEY_BYTES - 1));
    }
}

static void encrypt_counter(uint8_t block[BLOCK_BYTES]) {
    for (size_t i = 0; i < BLOCK_BYTES; i++) {
        block[i] = drbg.counter[i] ^ drbg.round_keys[i];
    }
    for (size_t round = 1; round <= ROUNDS; round++) {
        uint8_t shifted[4][4];
        for (size_t i = 0; i < BLOCK_BYTES; i++) {
            shifted[i / 4][i % 4] = sbox[block[5 * i % BLOCK_BYTES]];
        }
        for (size_t i = 0; i < BLOCK_BYTES; i++) {
            const uint8_t *a = shifted[i / 4];
            const uint8_t mixing = a[0] ^ a[1] ^ a[2] ^ a[3] ^ times_x(a[i % 4] ^ a[(i + 1) % 4]);
            block[i] = a[i % 4] ^ (round < ROUNDS ? mixing : 0) ^ drbg.round_keys[round * BLOCK_BYTES + i];
        }
    }
}

static void generate(uint8_t *out, nist_length len) {
    while (len > 0) {
        for (size_t i = BLOCK_BYTES; i-- > 0;) {
            if (++drbg.counter[i] != 0) {
                break;
            }
        }
        uint8_t block[BLOCK_BYTES];
        encrypt_counter(block);
        const size_t step = len < BLOCK_BYTES ? (size_t)len : BLOCK_BYTES;
        memcpy(out, block, step);
        out += step;
        len -= step;
    }
}

/* provided may be NULL. */
static void update(const uint8_t *provided) {
    uint8_t next[KAT_SEED_BYTES];
    generate(next, sizeof next);
    for (size_t i = 0; provided != NULL && i < sizeof next; i++) {
        next[i] ^= provided[i];
    }
    set_key_and_counter(next);
}

void kat_drbg_seed(const uint8_t seed[KAT_SEED_BYTES]) {
    static const uint8_t zeros[KEY_BYTES + BLOCK_BYTES] = {0};
    make_sbox();
    set_key_and_counter(zeros);
    update(seed);
    drbg.seeded = 1;
}

int randombytes(unsigned char *out, nist_length len) {
    if (!drbg.seeded) {
        return -1;
    }
    generate(out, len);
    update(NULL);
    return 0;
}
