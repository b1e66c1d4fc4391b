/* AES-CTR for any CPU with AES instructions, with the first two rounds looked up instead of computed.
 *
 * After one round the last counter byte has reached column 0 and the other counter bytes the other
 * columns. The second round substitutes single bytes and is otherwise linear, so the state after it is
 * F(last byte) + G(other bytes). routine_init stores the states of blocks 0 to 255, and each later run of 256
 * blocks differs from them by one constant, which takes the place of round key 2.
 *
 * The including file defines:
 *   TARGET                         the function attribute that allows the instructions
 *   vec, VEC_BLOCKS, WIDE          a vector, its blocks (1, 2 or 4), and the vectors of the main loop
 *   wide_load, wide_store, wide_xor
 *   vec_repeat                     reads one block into every position
 *   wide_load_rest, wide_store_rest  for fewer blocks than a vector has, if it has several
 *   vec_counters(n)                blocks n, n + 1, ... in plain text, for n a multiple of VEC_BLOCKS
 *   vec_round(x, before, after)    a round between two round keys: x86 adds the later, Arm the earlier
 *   vec_last_round(x, before, after)
 *   vec_enter, vec_leave           add the key that the first or the final vec_round leaves out
 *   sub_word                       as for aes_expand_key */
#ifndef PQOV_AES_HARDWARE_LOOP_H
#define PQOV_AES_HARDWARE_LOOP_H

#include "aes_routine.h"

#define RUN_BLOCKS 256
#define VEC_BYTES ((size_t)VEC_BLOCKS * AES_BLOCK_BYTES)

/* The constant bound lets clang unroll the loop before it knows width; it would otherwise keep a loop. */
#define EACH_VECTOR(i, width)                                                                                \
    UNROLL                                                                                                   \
    for (size_t i = 0; (i) < WIDE; (i)++)                                                                    \
        if ((i) < (width))

TARGET INLINE vec round_key(const aes_ctr *stream, size_t round) {
    return vec_repeat(stream->as.hardware.round_keys + round * AES_BLOCK_BYTES);
}

TARGET INLINE vec two_rounds(vec x, vec key0, vec key1, vec key2) {
    return vec_leave(vec_round(vec_round(vec_enter(x, key0), key0, key1), key1, key2), key2);
}

TARGET static void routine_init(aes_ctr *stream, const uint8_t key[AES_KEY_BYTES]) {
    aes_expand_key(stream->as.hardware.round_keys, key, sub_word);
    const vec key0 = round_key(stream, 0);
    const vec key1 = round_key(stream, 1);
    const vec key2 = round_key(stream, 2);
    uint8_t *state = stream->as.hardware.states;
    /* The high nibble of the counter goes in with the first key, so the low ones stay in registers. */
    for (size_t high = 0; high < RUN_BLOCKS; high += 16) {
        const vec start = wide_xor(key0, wide_xor(vec_counters(high), vec_counters(0)));
        UNROLL
        for (size_t low = 0; low < 16; low += VEC_BLOCKS, state += VEC_BYTES) {
            wide_store(state, two_rounds(vec_counters(low), start, key1, key2));
        }
    }
}

/* Takes width vectors of stored states through the remaining rounds, side by side. */
TARGET INLINE void later_rounds(vec *x, size_t width, const vec *keys) {
    EACH_VECTOR(i, width) {
        x[i] = vec_enter(x[i], keys[2]);
    }
    UNROLL
    for (size_t round = 3; round <= AES_ROUNDS; round++) {
        EACH_VECTOR(i, width) {
            x[i] = round < AES_ROUNDS ? vec_round(x[i], keys[round - 1], keys[round])
                                      : vec_last_round(x[i], keys[round - 1], keys[round]);
        }
    }
}

/* Goes on from byte done of len while width whole vectors remain, and returns how far it came. */
TARGET INLINE size_t whole_vectors(uint8_t *out, const uint8_t *states, size_t done, size_t len, size_t width,
                                   const vec *keys) {
    for (; done + width * VEC_BYTES <= len; done += width * VEC_BYTES) {
        vec x[WIDE];
        EACH_VECTOR(i, width) {
            x[i] = wide_load(states + done + i * VEC_BYTES);
        }
        later_rounds(x, width, keys);
        EACH_VECTOR(i, width) {
            wide_store(out + done + i * VEC_BYTES, x[i]);
        }
    }
    return done;
}

TARGET static void routine_blocks(aes_ctr *stream, uint8_t *out, size_t first, size_t count) {
    vec keys[AES_ROUNDS + 1];
    UNROLL
    for (size_t round = 3; round <= AES_ROUNDS; round++) {
        keys[round] = round_key(stream, round);
    }
    while (count > 0) {
        const size_t within = first % RUN_BLOCKS;
        const size_t step = MIN_OF(count, RUN_BLOCKS - within);
        const size_t len = step * AES_BLOCK_BYTES;
        const uint8_t *states = stream->as.hardware.states + within * AES_BLOCK_BYTES;
        const vec run_start = two_rounds(vec_counters(first - within), round_key(stream, 0),
                                         round_key(stream, 1), round_key(stream, 2));
        keys[2] = wide_xor(run_start, wide_load(stream->as.hardware.states));

        size_t done = whole_vectors(out, states, 0, len, WIDE, keys);
#if VEC_BLOCKS == 1
        whole_vectors(out, states, done, len, 1, keys);
#else
        done = whole_vectors(out, states, done, len, 1, keys);
        if (done < len) {
            vec x = wide_load_rest(states + done, len - done);
            later_rounds(&x, 1, keys);
            wide_store_rest(out + done, x, len - done);
        }
#endif
        out += len;
        first += step;
        count -= step;
    }
}

#endif
