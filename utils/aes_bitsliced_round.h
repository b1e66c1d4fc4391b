/* A bitsliced AES round that never carries out ShiftRows ("fixslicing", Adomnicai and Peyrin, ePrint
 * 2020/1123).
 *
 * A state is eight slices, slice i holding bit i of every byte of several blocks. After `phase` skipped
 * ShiftRows, the byte that belongs in row r and column c lies in column c + phase * r. MixColumns looks for
 * its inputs there, and the round keys are laid out to match.
 *
 * The including file defines the type slice, and slice_rotate(x, rows, columns), which brings the byte in
 * row r + rows and column c + columns to row r and column c, all modulo 4. */
#ifndef PQOV_AES_BITSLICED_ROUND_H
#define PQOV_AES_BITSLICED_ROUND_H

#include "aes_routine.h"
#include "aes_sbox_circuit.h"

/* With a' the next byte of the column and t = a + a', the result is 2 t + a' + t''. */
INLINE void mix_columns(slice s[8], unsigned phase) {
    slice t[8];
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        const slice next = slice_rotate(s[i], 1, phase % 4);
        t[i] = s[i] ^ next;
        s[i] = next ^ slice_rotate(t[i], 2, 2 * phase % 4);
    }
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        s[i] ^= t[(i + 7) % 8];
    }
    s[1] ^= t[7];
    s[3] ^= t[7];
    s[4] ^= t[7];
}

INLINE void add_slices(slice s[8], const slice other[8]) {
    UNROLL
    for (size_t i = 0; i < 8; i++) {
        s[i] ^= other[i];
    }
}

/* One copy of MixColumns for each phase, so that its rotations are constants. */
INLINE void mix_columns_in_phase(slice s[8], unsigned phase) {
    switch (phase % 4) {
    case 0:
        mix_columns(s, 0);
        break;
    case 1:
        mix_columns(s, 1);
        break;
    case 2:
        mix_columns(s, 2);
        break;
    default:
        mix_columns(s, 3);
    }
}

/* The byte of a round key that is added in a given row and column of a state in this phase. */
INLINE uint8_t round_key_byte(const uint8_t *round_keys, size_t round, size_t phase, size_t row,
                              size_t column) {
    const uint8_t byte = round_keys[round * AES_BLOCK_BYTES + 4 * ((column - phase * row) % 4) + row];
    return round == 0 ? byte : byte ^ SBOX_CONSTANT;
}

#endif
