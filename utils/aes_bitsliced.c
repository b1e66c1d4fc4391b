/* Portable bitsliced AES-CTR: eight machine words hold four blocks, or two on a 32-bit machine.
 *
 * Each quarter of a word is a row of the state, row 0 lowest. Each quarter of a row is a column, with one
 * bit for each block. */
#include "aes_routine.h"

#ifndef PQOV_AES_OPENSSL

typedef size_t slice;

#define SLICE_BITS (8 * sizeof(slice))
#define ROW_BITS (SLICE_BITS / 4)
#define GROUP_BLOCKS (ROW_BITS / 4)
#define LOW_BITS(count) (((slice)1 << (count)) - 1)
/* A pattern of `period` bits, repeated over the word. */
#define REPEATED(pattern, period) ((slice)-1 / LOW_BITS(period) * (pattern))

_Static_assert(SLICE_BITS == 32 || SLICE_BITS == 64, "size_t must have 32 or 64 bits");

INLINE slice rotate_right(slice x, size_t bits) {
    return x >> bits % SLICE_BITS | x << (0 - bits) % SLICE_BITS;
}

INLINE slice slice_rotate(slice x, unsigned rows, unsigned columns) {
    const size_t bits = rows * ROW_BITS + columns * GROUP_BLOCKS;
    const slice unwrapped = REPEATED(LOW_BITS(ROW_BITS - columns * GROUP_BLOCKS), ROW_BITS);
    return (rotate_right(x, bits) & unwrapped) | (rotate_right(x, bits - ROW_BITS) & ~unwrapped);
}

#include "aes_bitsliced_round.h"

uint32_t aes_sub_word(uint32_t word) {
    slice s[8];
    for (size_t i = 0; i < 8; i++) {
        s[i] = word >> i;
    }
    sub_bytes(s);
    uint32_t result = SBOX_CONSTANT * 0x01010101U;
    for (size_t i = 0; i < 8; i++) {
        result ^= (uint32_t)(s[i] & 0x01010101U) << i;
    }
    return result;
}

/* Adds the same byte to every block. */
INLINE void add_byte(slice s[8], size_t row, size_t column, uint8_t byte) {
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        s[i] ^= (byte >> i & 1) * LOW_BITS(GROUP_BLOCKS) << (row * ROW_BITS + column * GROUP_BLOCKS);
    }
}

static void routine_init(aes_ctr *stream, const uint8_t key[AES_KEY_BYTES]) {
    uint8_t round_keys[(AES_ROUNDS + 1) * AES_BLOCK_BYTES];
    aes_expand_key(round_keys, key, aes_sub_word);
    memset(stream->as.key_slices, 0, sizeof stream->as.key_slices);
    for (size_t round = 0; round <= AES_ROUNDS; round++) {
        for (size_t i = 0; i < AES_BLOCK_BYTES; i++) {
            const uint8_t byte = round_key_byte(round_keys, round, round, i % 4, i / 4);
            add_byte(stream->as.key_slices[round], i % 4, i / 4, byte);
        }
    }
}

/* Exchanges one bit of the word's number in s with the bit worth `shift` of the position in the word. */
INLINE void exchange(slice s[8], size_t word_bit, size_t shift) {
    const slice low = REPEATED(LOW_BITS(shift), 2 * shift);
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        if ((i & word_bit) == 0) {
            const slice difference = (s[i] >> shift ^ s[i + word_bit]) & low;
            s[i] ^= difference << shift;
            s[i + word_bit] ^= difference;
        }
    }
}

/* Turns slices in phase 0 back into blocks. */
INLINE void store_group(uint8_t *out, slice s[8]) {
    exchange(s, 1, 1);
    exchange(s, 2, 2);
    exchange(s, 4, 4);
    /* Word i is now block i % GROUP_BLOCKS: all four rows, of one column or of two that are two apart. */
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        uint8_t *column = out + i % GROUP_BLOCKS * AES_BLOCK_BYTES + i / GROUP_BLOCKS * 4;
        uint64_t word = s[i];
        if (SLICE_BITS == 64) {
            uint64_t difference = (word ^ word >> 8) & 0x0000ff000000ff00;
            word ^= difference ^ difference << 8;
            difference = (word ^ word >> 16) & 0x00000000ffff0000;
            word ^= difference ^ difference << 16;
            little_endian_store(column + 8, word >> 32, 4);
        }
        little_endian_store(column, word, 4);
    }
}

/* Ten rounds end in phase 2, with rows 1 and 3 two columns out of place. */
INLINE void undo_phase_2(slice s[8]) {
    const slice moved = REPEATED(LOW_BITS(ROW_BITS / 2) << ROW_BITS, 2 * ROW_BITS);
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        const slice difference = (s[i] ^ s[i] >> ROW_BITS / 2) & moved;
        s[i] ^= difference ^ difference << ROW_BITS / 2;
    }
}

/* first is a multiple of GROUP_BLOCKS. */
static void encrypt_group(const aes_ctr *stream, uint8_t *out, size_t first) {
    /* Block j of the group has j in the low bits of its last byte. */
    slice s[8] = {(0xa & LOW_BITS(GROUP_BLOCKS)) << (SLICE_BITS - GROUP_BLOCKS),
                  (0xc & LOW_BITS(GROUP_BLOCKS)) << (SLICE_BITS - GROUP_BLOCKS)};
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        const slice bits = first >> i;
        const slice column =
            (bits & 1) << 3 * ROW_BITS | (bits >> 8 & 1) << 2 * ROW_BITS | (bits >> 16 & 1) << ROW_BITS;
        s[i] ^= column * (LOW_BITS(GROUP_BLOCKS) << 3 * GROUP_BLOCKS);
    }
    add_slices(s, stream->as.key_slices[0]);
    for (unsigned round = 1; round <= AES_ROUNDS; round++) {
        sub_bytes(s);
        if (round < AES_ROUNDS) {
            mix_columns_in_phase(s, round);
        }
        add_slices(s, stream->as.key_slices[round]);
    }
    if (AES_ROUNDS % 4 == 2) {
        undo_phase_2(s);
    }
    store_group(out, s);
}

static void routine_blocks(aes_ctr *stream, uint8_t *out, size_t first, size_t count) {
    /*@ loop invariant FILLING(out, count * AES_BLOCK_BYTES);
        loop assigns out, first, count, ALL_OF(out, count * AES_BLOCK_BYTES); */
    while (count > 0) {
        uint8_t group[GROUP_BLOCKS * AES_BLOCK_BYTES];
        const size_t within = first % GROUP_BLOCKS;
        const size_t step = MIN_OF(count, GROUP_BLOCKS - within);
        encrypt_group(stream, step == GROUP_BLOCKS ? out : group, first - within);
        if (step < GROUP_BLOCKS) {
            memcpy(out, group + within * AES_BLOCK_BYTES, step * AES_BLOCK_BYTES);
        }
        out += step * AES_BLOCK_BYTES;
        first += step;
        count -= step;
    }
}

const aes_routine aes_bitsliced = {"bitsliced", 0, routine_init, routine_blocks, NULL, 0};

#endif
