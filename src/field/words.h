/* Constant-time arithmetic on packed vectors, a machine word at a time.
 *
 * No element straddles a byte, so byte order does not matter. There is no integer multiplication, whose
 * time depends on its operands on some CPUs. */
#ifndef PQOV_WORDS_H
#define PQOV_WORDS_H

#include "compiler.h"
#include "gf.h"

#include <string.h>

typedef size_t word;

#define BITS GF_BITS(GF_Q)
#define LOW_BITS (SIZE_MAX / (GF_Q - 1)) /* bit 0 of every element */

/* All ones in each element that has this bit set. */
INLINE word elements_with_bit(word elements, unsigned bit) {
    word low = elements >> bit & LOW_BITS;
    return (low << BITS) - low;
}

/* The elements times 1, x, x^2 and so on. */
INLINE void multiples_of_word(word multiples[BITS], word elements) {
    UNROLL
    for (unsigned bit = 0; bit < BITS; bit++) {
        multiples[bit] = elements;
        elements = (elements << 1 & ~LOW_BITS) ^
                   (elements_with_bit(elements, BITS - 1) & LOW_BITS * GF_REDUCTION(GF_Q));
    }
}

/* The same for a word that repeats these bits: a scalar, or over GF(16) a pair of them. */
INLINE void spread_multiples(word multiples[BITS], uint8_t bits, unsigned width) {
    word spread = bits;
    for (; width < 8 * sizeof(word); width *= 2) {
        spread = ct_barrier(spread | spread << width);
    }
    multiples_of_word(multiples, spread);
}

INLINE word scale_word(word elements, const word multiples[BITS]) {
    word product = 0;
    UNROLL
    for (unsigned bit = 0; bit < BITS; bit++) {
        product ^= elements_with_bit(elements, bit) & multiples[bit];
    }
    return product;
}

INLINE word load_word(const uint8_t *bytes) {
    word value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

INLINE void add_word(uint8_t *bytes, word value) {
    value ^= load_word(bytes);
    memcpy(bytes, &value, sizeof value);
}

/* sum += vector, over len bytes, if mask is all ones; nothing if it is zero. */
INLINE void words_add(uint8_t *sum, const uint8_t *vector, size_t mask, size_t len) {
    size_t at = 0;
    /*@ loop invariant at <= len && WRITTEN(sum, len); loop assigns at, sum[0 .. len - 1]; */
    for (; at + sizeof(word) <= len; at += sizeof(word)) {
        add_word(sum + at, load_word(vector + at) & mask);
    }
    /*@ loop invariant WRITTEN(sum, len); loop assigns at, sum[0 .. len - 1]; */
    for (; at < len; at++) {
        sum[at] ^= vector[at] & (uint8_t)mask;
    }
}

/* sum += scalar * vector, over len bytes. The two may be the same vector. */
INLINE void words_add_scaled(uint8_t *sum, const uint8_t *vector, uint8_t scalar, size_t len) {
    word multiples[BITS];
    spread_multiples(multiples, scalar, BITS);
    size_t whole = len - len % sizeof(word);
    /*@ loop invariant at % sizeof(word) == 0 && WRITTEN(sum, len); loop assigns at, sum[0 .. len - 1]; */
    for (size_t at = 0; at < whole; at += sizeof(word)) {
        add_word(sum + at, scale_word(load_word(vector + at), multiples));
    }
    if (whole < len) {
        word rest = 0;
        /*@ loop invariant at <= len; loop assigns at, rest; */
        for (size_t at = len; at > whole; at--) {
            rest = rest << 8 | vector[at - 1];
        }
        rest = scale_word(rest, multiples);
        /*@ loop invariant WRITTEN(sum, len); loop assigns at, rest, sum[0 .. len - 1]; */
        for (size_t at = whole; at < len; at++, rest >>= 8) {
            sum[at] ^= (uint8_t)rest;
        }
    }
}

#endif
