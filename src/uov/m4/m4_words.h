/* Constant-time arithmetic on the elements in a 32-bit word. None straddles a byte, so byte order
 * does not matter. */
#ifndef UOV_M4_WORDS_H
#define UOV_M4_WORDS_H

#include "little_endian.h"
#include "m4/m4_bits.h"
#include "uov/ref/ref_rows.h"

#include <string.h>

#define gf_set_terms UOV_INSTANCE(gf_set_terms)
#define gf_add_terms UOV_INSTANCE(gf_add_terms)

#define BITS GF_BITS(UOV_Q)
#define PER_WORD (32 / BITS)
#define LOW_BITS (UINT32_MAX / (UOV_Q - 1)) /* bit 0 of every element */

/* Every assembly loop has a twin in C, which other targets and the sanitizers run. */
#if defined(__GNUC__) && defined(__ARM_ARCH_7EM__) && defined(__ARMEL__) && defined(__ARM_FEATURE_UNALIGNED)
#define M4_ASSEMBLY
#endif

/* For a loop over an entry or over the bits of a word, which may have more turns than UNROLL allows for. */
#ifdef __clang__
#define EACH_WORD UNROLL
#else
#define EACH_WORD _Pragma("GCC unroll 32")
#endif

INLINE uint32_t load_word(const uint8_t *bytes) {
    uint32_t word;
    copy_word(&word, bytes, 4);
    return word;
}

INLINE void add_word(uint8_t *bytes, uint32_t word) {
    word ^= load_word(bytes);
    copy_word(bytes, &word, 4);
}

/* Word w of an entry, which is short if it is the last of 45 bytes. w should be a constant. */
INLINE uint32_t entry_word(const uint8_t *entry, size_t w) {
    uint32_t word = 0;
    copy_word(&word, entry + 4 * w, MIN_OF(4, UOV_ENTRY_BYTES - 4 * w));
    return word;
}

INLINE void add_entry_word(uint8_t *entry, size_t w, uint32_t word) {
    word ^= entry_word(entry, w);
    copy_word(entry + 4 * w, &word, MIN_OF(4, UOV_ENTRY_BYTES - 4 * w));
}

INLINE void add_element(uint8_t *vector, size_t i, uint32_t element) {
    vector[i / UOV_PER_BYTE] ^= (uint8_t)(element << (i % UOV_PER_BYTE * 4));
}

/* Secrets may pass through the 32-bit multiplier only where its time is documented as fixed: on Thumb-2's
 * microcontrollers, from the Cortex-M3 on. A RISC-V core's may end early, and a Cortex-M0's can take 32
 * cycles.
 */
#if defined(__thumb2__) && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define FIXED_TIME_MULTIPLIER

/* The barrier keeps the compiler from replacing it by shifts. */
INLINE uint32_t times_constant(uint32_t word, uint32_t constant) {
    return word * (uint32_t)ct_barrier(constant);
}

/* The element, in each place where ones has the element 1. */
INLINE uint32_t where_ones(uint32_t ones, uint32_t element) {
    return ones * element;
}
#else
/* The shifted copies of the word must not meet. The barrier keeps the compiler from making a product of it.
 */
INLINE uint32_t times_constant(uint32_t word, uint32_t constant) {
    uint32_t product = 0;
    EACH_WORD
    for (unsigned bit = 0; bit < 32; bit++) {
        if (constant >> bit & 1) {
            product = (uint32_t)ct_barrier(product ^ word << bit);
        }
    }
    return product;
}

INLINE uint32_t where_ones(uint32_t ones, uint32_t repeated) {
    return ((uint32_t)ct_barrier(ones << BITS) - ones) & repeated;
}
#endif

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

/* The same in the form that scale_word takes. */
INLINE void set_factors(uint32_t multiples[BITS], uint32_t scalar) {
#ifdef FIXED_TIME_MULTIPLIER
    set_multiples(multiples, scalar);
#else
    multiples[0] = times_constant(scalar, LOW_BITS);
    UNROLL
    for (unsigned bit = 1; bit < BITS; bit++) {
        multiples[bit] = times_x(multiples[bit - 1]);
    }
#endif
}

INLINE uint32_t scale_word(uint32_t word, const uint32_t multiples[BITS]) {
    const uint32_t low_bits = (uint32_t)ct_barrier(LOW_BITS); /* in a register, so that the shifts are free */
    uint32_t product = 0;
    UNROLL
    for (unsigned bit = 0; bit < BITS; bit++) {
        product ^= where_ones(word >> bit & low_bits, multiples[bit]);
    }
    return product;
}

/* Terms for scalars[first] up to scalars[end - 1], whose vectors lie stride bytes apart from offset 0 on. */
void gf_set_terms(gf_term *terms, const uint8_t *scalars, size_t first, size_t end, size_t stride);

/* sum += the combination of count >= 1 terms, over len bytes: at least 4, and a multiple of 8 in GF(16). */
void gf_add_terms(uint8_t *sum, const uint8_t *vectors, const gf_term *terms, size_t count, size_t len);

#endif
