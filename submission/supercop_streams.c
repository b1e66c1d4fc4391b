/* The repeatable streams behind SUPERCOP's checksums, over Salsa20/20 and ChaCha20. */
#include "supercop_streams.h"

#include "compiler.h"
#include "little_endian.h"

#include <string.h>

#define KEY_BYTES 32
#define BLOCK_BYTES 64
#define INPUT_BYTES 16 /* the nonce and the counter of a block */

/* Both ciphers fill their 16 words from the constant, the key and the input, in different orders. */
typedef enum { SALSA, CHACHA } cipher;
static const uint8_t word_order[2][16] = {{0, 4, 5, 6, 7, 1, 12, 13, 14, 15, 2, 8, 9, 10, 11, 3},
                                          {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};

INLINE uint32_t rotate(uint32_t word, int bits) {
    return word << bits | word >> (32 - bits);
}

INLINE void salsa_quarter(uint32_t *x, int a, int b, int c, int d) {
    x[b] ^= rotate(x[a] + x[d], 7);
    x[c] ^= rotate(x[b] + x[a], 9);
    x[d] ^= rotate(x[c] + x[b], 13);
    x[a] ^= rotate(x[d] + x[c], 18);
}

INLINE void chacha_quarter(uint32_t *x, int a, int b, int c, int d) {
    x[d] = rotate(x[d] ^ (x[a] += x[b]), 16);
    x[b] = rotate(x[b] ^ (x[c] += x[d]), 12);
    x[d] = rotate(x[d] ^ (x[a] += x[b]), 8);
    x[b] = rotate(x[b] ^ (x[c] += x[d]), 7);
}

/* Works on the columns, and then on Salsa20's rows or ChaCha20's diagonals. */
INLINE void double_round(cipher kind, uint32_t *x) {
    UNROLL
    for (int quarter = 0; quarter < 8; quarter++) {
        const int i = quarter % 4;
        const int j = (i + 1) % 4, k = (i + 2) % 4, l = (i + 3) % 4;
        if (kind == SALSA && quarter < 4) {
            salsa_quarter(x, 5 * i, 4 * j + i, 4 * k + i, 4 * l + i);
        } else if (kind == SALSA) {
            salsa_quarter(x, 5 * i, 4 * i + j, 4 * i + k, 4 * i + l);
        } else if (quarter < 4) {
            chacha_quarter(x, i, 4 + i, 8 + i, 12 + i);
        } else {
            chacha_quarter(x, i, 4 + j, 8 + k, 12 + l);
        }
    }
}

/* out may be where the key is. */
INLINE void block(cipher kind, uint8_t *out, const uint8_t *key, const uint8_t *input) {
    uint8_t start[BLOCK_BYTES] = "expand 32-byte k";
    uint32_t x[16];
    memcpy(start + 16, key, KEY_BYTES);
    memcpy(start + 16 + KEY_BYTES, input, INPUT_BYTES);
    UNROLL
    for (size_t i = 0; i < 16; i++) {
        x[i] = (uint32_t)little_endian_load(start + (size_t)4 * word_order[kind][i], 4);
    }
    for (int round = 0; round < 20; round += 2) {
        double_round(kind, x);
    }
    UNROLL
    for (size_t i = 0; i < 16; i++) {
        little_endian_store(out + 4 * i,
                            x[i] + little_endian_load(start + (size_t)4 * word_order[kind][i], 4), 4);
    }
}

void stream_draw(uint8_t *out, size_t len) {
    static uint64_t nonce;
    uint8_t input[INPUT_BYTES];
    uint8_t bytes[BLOCK_BYTES];
    little_endian_store(input, nonce++, 8);
    for (size_t done = 0; done < len; done += BLOCK_BYTES) {
        little_endian_store(input + 8, done / BLOCK_BYTES, 8);
        block(SALSA, bytes, (const uint8_t *)"generate inputs for test vectors", input);
        memcpy(out + done, bytes, MIN_OF(len - done, BLOCK_BYTES));
    }
}

uint64_t stream_number(void) {
    uint8_t bytes[8];
    stream_draw(bytes, sizeof bytes);
    return little_endian_load(bytes, sizeof bytes);
}

void stream_random(uint8_t *out, size_t len) {
    /* Starts with the key of the next batch. */
    static uint8_t batch[12 * BLOCK_BYTES];
    static size_t used = sizeof batch;
    for (size_t i = 0; i < len; i++) {
        if (used == sizeof batch) {
            /* The first block comes last, since it overwrites the key. */
            for (size_t counter = sizeof batch / BLOCK_BYTES; counter-- > 0;) {
                const uint8_t input[INPUT_BYTES] = {(uint8_t)counter};
                block(CHACHA, batch + counter * BLOCK_BYTES, batch, input);
            }
            used = KEY_BYTES;
        }
        out[i] = batch[used++];
    }
}

static uint8_t checksum[BLOCK_BYTES];

void checksum_absorb(const uint8_t *bytes, size_t len) {
    for (; len >= INPUT_BYTES; bytes += INPUT_BYTES, len -= INPUT_BYTES) {
        block(SALSA, checksum, checksum, bytes);
    }
    uint8_t last[INPUT_BYTES] = {0};
    memcpy(last, bytes, len);
    last[len] = 1;
    checksum[0] ^= 1;
    block(SALSA, checksum, checksum, last);
}

void checksum_read(uint8_t out[CHECKSUM_BYTES]) {
    memcpy(out, checksum, CHECKSUM_BYTES);
}
