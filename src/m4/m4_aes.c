/* AES-CTR from one table of 1 KiB. Its addresses depend on the key and the stream, which are both public.
 *
 * A word is a column of the state, row 0 in its lowest byte. */
#include "aes_routine.h"

/* MixColumns of a column with s in row 0. Rotations, which cost nothing, give the other rows. */
#define TWICE(s) ((uint32_t)(s) << 1 ^ ((s) >> 7) * 0x11bU)
#define MIXED(s) (TWICE(s) * 0x01000001U ^ (s)*0x01010100U)
#define EIGHT(a, b, c, d, e, f, g, h)                                                                        \
    MIXED(a), MIXED(b), MIXED(c), MIXED(d), MIXED(e), MIXED(f), MIXED(g), MIXED(h)

/* Of each value of the S-box of FIPS 197. */
static const uint32_t mixed_sbox[256] = {EIGHT(0x63, 0x7c, 0x77, 0x7b, 0xf2, 0x6b, 0x6f, 0xc5),
                                         EIGHT(0x30, 0x01, 0x67, 0x2b, 0xfe, 0xd7, 0xab, 0x76),
                                         EIGHT(0xca, 0x82, 0xc9, 0x7d, 0xfa, 0x59, 0x47, 0xf0),
                                         EIGHT(0xad, 0xd4, 0xa2, 0xaf, 0x9c, 0xa4, 0x72, 0xc0),
                                         EIGHT(0xb7, 0xfd, 0x93, 0x26, 0x36, 0x3f, 0xf7, 0xcc),
                                         EIGHT(0x34, 0xa5, 0xe5, 0xf1, 0x71, 0xd8, 0x31, 0x15),
                                         EIGHT(0x04, 0xc7, 0x23, 0xc3, 0x18, 0x96, 0x05, 0x9a),
                                         EIGHT(0x07, 0x12, 0x80, 0xe2, 0xeb, 0x27, 0xb2, 0x75),
                                         EIGHT(0x09, 0x83, 0x2c, 0x1a, 0x1b, 0x6e, 0x5a, 0xa0),
                                         EIGHT(0x52, 0x3b, 0xd6, 0xb3, 0x29, 0xe3, 0x2f, 0x84),
                                         EIGHT(0x53, 0xd1, 0x00, 0xed, 0x20, 0xfc, 0xb1, 0x5b),
                                         EIGHT(0x6a, 0xcb, 0xbe, 0x39, 0x4a, 0x4c, 0x58, 0xcf),
                                         EIGHT(0xd0, 0xef, 0xaa, 0xfb, 0x43, 0x4d, 0x33, 0x85),
                                         EIGHT(0x45, 0xf9, 0x02, 0x7f, 0x50, 0x3c, 0x9f, 0xa8),
                                         EIGHT(0x51, 0xa3, 0x40, 0x8f, 0x92, 0x9d, 0x38, 0xf5),
                                         EIGHT(0xbc, 0xb6, 0xda, 0x21, 0x10, 0xff, 0xf3, 0xd2),
                                         EIGHT(0xcd, 0x0c, 0x13, 0xec, 0x5f, 0x97, 0x44, 0x17),
                                         EIGHT(0xc4, 0xa7, 0x7e, 0x3d, 0x64, 0x5d, 0x19, 0x73),
                                         EIGHT(0x60, 0x81, 0x4f, 0xdc, 0x22, 0x2a, 0x90, 0x88),
                                         EIGHT(0x46, 0xee, 0xb8, 0x14, 0xde, 0x5e, 0x0b, 0xdb),
                                         EIGHT(0xe0, 0x32, 0x3a, 0x0a, 0x49, 0x06, 0x24, 0x5c),
                                         EIGHT(0xc2, 0xd3, 0xac, 0x62, 0x91, 0x95, 0xe4, 0x79),
                                         EIGHT(0xe7, 0xc8, 0x37, 0x6d, 0x8d, 0xd5, 0x4e, 0xa9),
                                         EIGHT(0x6c, 0x56, 0xf4, 0xea, 0x65, 0x7a, 0xae, 0x08),
                                         EIGHT(0xba, 0x78, 0x25, 0x2e, 0x1c, 0xa6, 0xb4, 0xc6),
                                         EIGHT(0xe8, 0xdd, 0x74, 0x1f, 0x4b, 0xbd, 0x8b, 0x8a),
                                         EIGHT(0x70, 0x3e, 0xb5, 0x66, 0x48, 0x03, 0xf6, 0x0e),
                                         EIGHT(0x61, 0x35, 0x57, 0xb9, 0x86, 0xc1, 0x1d, 0x9e),
                                         EIGHT(0xe1, 0xf8, 0x98, 0x11, 0x69, 0xd9, 0x8e, 0x94),
                                         EIGHT(0x9b, 0x1e, 0x87, 0xe9, 0xce, 0x55, 0x28, 0xdf),
                                         EIGHT(0x8c, 0xa1, 0x89, 0x0d, 0xbf, 0xe6, 0x42, 0x68),
                                         EIGHT(0x41, 0x99, 0x2d, 0x0f, 0xb0, 0x54, 0xbb, 0x16)};

INLINE uint32_t rotate_rows(uint32_t column, unsigned rows) {
    return column << 8 * rows % 32 | column >> (32 - 8 * rows) % 32;
}

/* What one row of a column adds to its column in the next round. */
INLINE uint32_t mixed(uint32_t column, unsigned row) {
    return rotate_rows(mixed_sbox[column >> 8 * row & 255], row);
}

/* Row r of the result is the S-box of row r of state[first + r]. */
INLINE uint32_t substituted(const uint32_t state[4], size_t first) {
    uint32_t column = 0;
    UNROLL
    for (unsigned row = 0; row < 4; row++) {
        column |= rotate_rows(mixed_sbox[state[(first + row) % 4] >> 8 * row & 255] & 0xff00, (row + 3) % 4);
    }
    return column;
}

static uint32_t sub_word(uint32_t word) {
    return substituted((const uint32_t[4]){word, word, word, word}, 0);
}

INLINE uint32_t key_column(const uint8_t *keys, size_t round, size_t c) {
    return (uint32_t)little_endian_load(
        (const uint8_t *)ALIGNED_TO(4, keys) + round * AES_BLOCK_BYTES + 4 * c, 4);
}

INLINE void full_round(uint32_t state[4], const uint8_t *keys, size_t round) {
    const uint32_t in[4] = {state[0], state[1], state[2], state[3]};
    UNROLL
    for (size_t c = 0; c < 4; c++) {
        state[c] = key_column(keys, round, c) ^ mixed(in[c], 0) ^ mixed(in[(c + 1) % 4], 1) ^
                   mixed(in[(c + 2) % 4], 2) ^ mixed(in[(c + 3) % 4], 3);
    }
}

/* What the blocks whose numbers differ only in the last byte have in common. That byte reaches one column
 * in round 1, and each row of that column reaches one column in round 2. */
typedef struct {
    uint32_t after_two[4]; /* the state after round 2, without what column 0 adds to it */
    uint32_t after_one;    /* column 0 after round 1, without what the last byte adds to it */
    uint32_t key_byte;     /* that is added to the last byte */
} shared_rounds;

INLINE void add_column_zero(uint32_t state[4], uint32_t column) {
    UNROLL
    for (unsigned row = 0; row < 4; row++) {
        state[(4 - row) % 4] ^= mixed(column, row);
    }
}

static void share_rounds(shared_rounds *shared, const uint8_t *keys, size_t block) {
    uint32_t *state = shared->after_two;
    for (size_t c = 0; c < 4; c++) {
        state[c] = key_column(keys, 0, c);
    }
    state[3] ^= (uint32_t)((block & 0xff00) << 8 | (block >> 8 & 0xff00));
    const uint32_t last = state[3];
    full_round(state, keys, 1);
    const uint32_t column = state[0];
    full_round(state, keys, 2);
    add_column_zero(state, column);
    shared->after_one = column ^ mixed(last, 3);
    shared->key_byte = last >> 24;
}

INLINE void encrypt_block(uint8_t *out, const uint8_t *keys, const shared_rounds *shared, size_t last_byte) {
    const uint32_t *start = shared->after_two;
    uint32_t state[4] = {start[0], start[1], start[2], start[3]};
    add_column_zero(state, shared->after_one ^ rotate_rows(mixed_sbox[last_byte ^ shared->key_byte], 3));
    UNROLL
    for (size_t round = 3; round < AES_ROUNDS; round++) {
        full_round(state, keys, round);
    }
    UNROLL
    for (size_t c = 0; c < 4; c++) {
        little_endian_store(out + 4 * c, substituted(state, c) ^ key_column(keys, AES_ROUNDS, c), 4);
    }
}

/* The blocks whose last bytes run from first up to end - 1. */
static NO_INLINE void encrypt_run(uint8_t *out, const uint8_t *keys, const shared_rounds *shared,
                                  size_t first, size_t end) {
    /*@ loop invariant first <= byte <= end && WRITTEN(out, (byte - first) * AES_BLOCK_BYTES);
        loop assigns byte, out[0 .. (end - first) * AES_BLOCK_BYTES - 1]; */
    for (size_t byte = first; byte < end; byte++) {
        encrypt_block(out + (byte - first) * AES_BLOCK_BYTES, keys, shared, byte);
    }
}

static void routine_init(aes_ctr *stream, const uint8_t key[AES_KEY_BYTES]) {
    aes_expand_key(stream->as.round_keys, key, sub_word);
}

static void routine_blocks(aes_ctr *stream, uint8_t *out, size_t first, size_t count) {
    const uint8_t *keys = stream->as.round_keys;
    /*@ loop invariant FILLING(out, count * AES_BLOCK_BYTES);
        loop assigns out, first, count, ALL_OF(out, count * AES_BLOCK_BYTES); */
    while (count > 0) {
        const size_t run = MIN_OF(count, 256 - first % 256);
        shared_rounds shared;
        share_rounds(&shared, keys, first);
        encrypt_run(out, keys, &shared, first % 256, first % 256 + run);
        out += run * AES_BLOCK_BYTES;
        first += run;
        count -= run;
    }
}

const aes_routine aes_tables = {"tables", 0, routine_init, routine_blocks, NULL, 0};
