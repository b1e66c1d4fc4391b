/* Bitsliced AES-CTR on vectors of 16 bytes, for machines that have those and no AES instructions.
 *
 * Eight vectors hold a group of eight blocks. Each 32-bit lane is a row of the state, each byte of it a
 * column, and each bit of that a block. The first two rounds are looked up as in aes_hardware_loop.h.
 *
 * The including file defines the type slice, a vector of bytes, and:
 *   slice_load, slice_store   at any alignment
 *   slice_lookup(x, index)    byte index[i] of x in each place i
 *   slice_test(x, bit)        all ones in the bytes that have this bit
 *   slice_turn(x, rows, columns)   slice_rotate of aes_bitsliced_round.h, for 1 or 2 rows and 0 or 2 columns
 *   EACH_ROUND                a hint on unrolling the loop over the rounds
 *   transpose(s)              transposes the eight bits of each byte with the eight vectors */
#ifndef PQOV_AES_VECTOR_LOOP_H
#define PQOV_AES_VECTOR_LOOP_H

#include "aes_routine.h"

#define GROUP_BLOCKS 8
#define RUN_BLOCKS 256

/* Even phases need no look-up, which is slow on a Cortex-A72. This offset gives rounds 3 to 9 four of them.
 */
#define PHASE_AFTER(round) (((round) + 1) % 4)

/* Byte i of the result is byte SOURCE(i / 4, i % 4) of x. */
#define PERMUTE(x, SOURCE)                                                                                   \
    slice_lookup(x, (slice){FOUR(SOURCE, 0), FOUR(SOURCE, 1), FOUR(SOURCE, 2), FOUR(SOURCE, 3)})
#define FOUR(SOURCE, i)                                                                                      \
    (uint8_t) SOURCE(i, 0), (uint8_t)SOURCE(i, 1), (uint8_t)SOURCE(i, 2), (uint8_t)SOURCE(i, 3)
#define BYTE_AT(row, column) ((row) % 4 * 4 + (column) % 4)

INLINE slice slice_rotate(slice x, unsigned rows, unsigned columns) {
#define ROTATED(row, column) BYTE_AT((row) + rows, (column) + columns)
    return columns % 2 == 1 ? PERMUTE(x, ROTATED) : slice_turn(x, rows, columns);
}

#include "aes_bitsliced_round.h"

INLINE void add_stored(slice s[8], const uint8_t *stored) {
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        s[i] ^= slice_load(stored + i * sizeof(slice));
    }
}

INLINE void store_slices(uint8_t *stored, const slice s[8]) {
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        slice_store(stored + i * sizeof(slice), s[i]);
    }
}

/* Eight copies of a round key, or with round 0 of any block, in the phase that follows that round. */
INLINE void slice_block(slice s[8], const uint8_t *round_keys, size_t round) {
    uint8_t rows[AES_BLOCK_BYTES];
    UNROLL
    for (size_t i = 0; i < AES_BLOCK_BYTES; i++) {
        rows[i] = round_key_byte(round_keys, round, PHASE_AFTER(round), i / 4, i % 4);
    }
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        s[i] = slice_test(slice_load(rows), (uint8_t)(1 << i));
    }
}

INLINE void one_round(const aes_ctr *stream, slice s[8], unsigned round) {
    sub_bytes(s);
    if (round < AES_ROUNDS) {
        mix_columns_in_phase(s, PHASE_AFTER(round));
    }
    add_stored(s, stream->as.vectors.keys[round]);
}

/* Stores the two-round state of the group from block first on, plus the stored state `plus` if not NULL. */
static void two_rounds(const aes_ctr *stream, uint8_t *stored, size_t first, const uint8_t *plus) {
    const uint8_t counter[AES_BLOCK_BYTES] = {
        [13] = (uint8_t)(first >> 16), (uint8_t)(first >> 8), (uint8_t)first};
    slice s[8];
    slice_block(s, counter, 0);
    /* Block j of the group has j in the low bits of its last byte. */
    enum { LAST_BYTE = BYTE_AT(3, 3 + 3 * PHASE_AFTER(0)) };
    s[0][LAST_BYTE] = 0xaa;
    s[1][LAST_BYTE] = 0xcc;
    s[2][LAST_BYTE] = 0xf0;
    add_stored(s, stream->as.vectors.keys[0]);
    one_round(stream, s, 1);
    one_round(stream, s, 2);
    if (plus != NULL) {
        add_stored(s, plus);
    }
    store_slices(stored, s);
}

static void routine_init(aes_ctr *stream, const uint8_t key[AES_KEY_BYTES]) {
    uint8_t round_keys[(AES_ROUNDS + 1) * AES_BLOCK_BYTES];
    aes_expand_key(round_keys, key, aes_sub_word);
    for (size_t round = 0; round <= AES_ROUNDS; round++) {
        slice s[8];
        slice_block(s, round_keys, round);
        store_slices(stream->as.vectors.keys[round], s);
    }
    for (size_t first = 0; first < RUN_BLOCKS; first += GROUP_BLOCKS) {
        two_rounds(stream, stream->as.vectors.states[first / GROUP_BLOCKS], first, NULL);
    }
    stream->as.vectors.run = SIZE_MAX;
    stream->as.vectors.spare_first = SIZE_MAX;
}

/* first is a multiple of GROUP_BLOCKS. */
static NO_INLINE void encrypt_group(aes_ctr *stream, uint8_t *out, size_t first) {
    if (stream->as.vectors.run != first / RUN_BLOCKS) {
        stream->as.vectors.run = first / RUN_BLOCKS;
        two_rounds(stream, stream->as.vectors.run_difference, first - first % RUN_BLOCKS,
                   stream->as.vectors.states[0]);
    }
    slice s[8] = {{0}};
    add_stored(s, stream->as.vectors.states[first % RUN_BLOCKS / GROUP_BLOCKS]);
    add_stored(s, stream->as.vectors.run_difference);
    EACH_ROUND
    for (unsigned round = 3; round <= AES_ROUNDS; round++) {
        one_round(stream, s, round);
    }
    transpose(s);
#define IN_BLOCK_ORDER(column, row) BYTE_AT(row, (column) + (row)*PHASE_AFTER(AES_ROUNDS))
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        slice_store(out + i * AES_BLOCK_BYTES, PERMUTE(s[i], IN_BLOCK_ORDER));
    }
}

/* A group that is wanted only in part is kept, since the next call usually starts in it. */
static void routine_blocks(aes_ctr *stream, uint8_t *out, size_t first, size_t count) {
    for (const size_t end = first + count; first < end;) {
        const size_t within = first % GROUP_BLOCKS;
        const size_t step = MIN_OF(end - first, GROUP_BLOCKS - within);
        if (step == GROUP_BLOCKS) {
            encrypt_group(stream, out, first);
        } else {
            if (stream->as.vectors.spare_first != first - within) {
                stream->as.vectors.spare_first = first - within;
                encrypt_group(stream, stream->as.vectors.spare_group, first - within);
            }
            memcpy(out, stream->as.vectors.spare_group + within * AES_BLOCK_BYTES, step * AES_BLOCK_BYTES);
        }
        out += step * AES_BLOCK_BYTES;
        first += step;
    }
}

#endif
