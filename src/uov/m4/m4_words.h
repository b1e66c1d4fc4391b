/* Constant-time arithmetic on the elements in a 32-bit word. None straddles a byte, so byte order
 * does not matter. */
#ifndef UOV_M4_WORDS_H
#define UOV_M4_WORDS_H

#include "uov/ref/ref_rows.h"

#include <string.h>

#define gf_set_terms UOV_INSTANCE(gf_set_terms)
#define gf_add_terms UOV_INSTANCE(gf_add_terms)

#define BITS GF_BITS(UOV_Q)
#define PER_WORD (32 / BITS)
#define LOW_BITS (UINT32_MAX / (UOV_Q - 1)) /* bit 0 of every element */

/* Every assembly loop has a twin in C, which other targets and the sanitizers run. */
#if defined(__GNUC__) && defined(__ARM_ARCH_7EM__) && defined(__ARMEL__)
#define M4_ASSEMBLY
#endif

/* For a loop over an entry, which may have more turns than UNROLL allows for. */
#ifdef __clang__
#define EACH_WORD UNROLL
#else
#define EACH_WORD _Pragma("GCC unroll 24")
#endif

INLINE uint32_t load_word(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, 4);
    return word;
}

INLINE void add_word(uint8_t *bytes, uint32_t word) {
    word ^= load_word(bytes);
    memcpy(bytes, &word, 4);
}

/* Word w of an entry, which is short if it is the last of 45 bytes. w should be a constant. */
INLINE uint32_t entry_word(const uint8_t *entry, size_t w) {
    uint32_t word = 0;
    memcpy(&word, entry + 4 * w, MIN_OF(4, UOV_ENTRY_BYTES - 4 * w));
    return word;
}

INLINE void add_entry_word(uint8_t *entry, size_t w, uint32_t word) {
    word ^= entry_word(entry, w);
    memcpy(entry + 4 * w, &word, MIN_OF(4, UOV_ENTRY_BYTES - 4 * w));
}

/* Has the compiler work out an address once, instead of in parts for each use. */
#ifdef __GNUC__
#define SETTLE(pointer) __asm__("" : "+r"(pointer))
#else
#define SETTLE(pointer) (void)0
#endif

INLINE void add_element(uint8_t *vector, size_t i, uint32_t element) {
    vector[i / UOV_PER_BYTE] ^= (uint8_t)(element << (i % UOV_PER_BYTE * 4));
}

INLINE uint32_t rotate_right(uint32_t word, unsigned bits) {
    return word >> bits % 32 | word << (0 - bits) % 32;
}

/* Exchanges the bits of *low under the mask with those of *high that lie this much further up. */
INLINE void swap_bits(uint32_t *high, uint32_t *low, unsigned distance, uint32_t mask) {
    uint32_t difference = (*low ^ *high >> distance) & mask;
    *low ^= difference;
    *high ^= difference << distance;
}

/* An integer product, which takes one cycle whatever its operands. The barrier keeps the compiler from
 * replacing it by shifts. */
INLINE uint32_t times_constant(uint32_t word, uint32_t constant) {
    return word * (uint32_t)ct_barrier(constant);
}

INLINE uint32_t times_x(uint32_t word) {
    uint32_t top = word & LOW_BITS << (BITS - 1);
    return (word ^ top) << 1 ^ times_constant(top >> (BITS - 1), GF_REDUCTION(UOV_Q));
}

/* The scalar times 1, x, x^2 and so on. */
INLINE void set_multiples(uint32_t multiples[BITS], uint32_t scalar) {
    UNROLL
    for (unsigned bit = 0; bit < BITS; bit++) {
        multiples[bit] = scalar;
        scalar = scalar << 1 ^ times_constant(scalar >> (BITS - 1), UOV_Q | GF_REDUCTION(UOV_Q));
    }
}

INLINE uint32_t scale_word(uint32_t word, const uint32_t multiples[BITS]) {
    const uint32_t low_bits = (uint32_t)ct_barrier(LOW_BITS); /* in a register, so that the shifts are free */
    uint32_t product = 0;
    UNROLL
    for (unsigned bit = 0; bit < BITS; bit++) {
        product ^= (word >> bit & low_bits) * multiples[bit];
    }
    return product;
}

/* Terms for scalars[first] up to scalars[end - 1], whose vectors lie stride bytes apart from offset 0 on. */
void gf_set_terms(gf_term *terms, const uint8_t *scalars, size_t first, size_t end, size_t stride);

/* sum += the combination of count >= 1 terms, over len bytes: at least 4, and a multiple of 8 in GF(16). */
void gf_add_terms(uint8_t *sum, const uint8_t *vectors, const gf_term *terms, size_t count, size_t len);

#endif
