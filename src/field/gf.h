/* Single elements of GF(16) and GF(256), in constant time: the definition that faster code must match. */
#ifndef PQOV_GF_H
#define PQOV_GF_H

#include "ct.h"

/* x^4 = x + 1 and x^8 = x^4 + x^3 + x + 1. */
#define GF_BITS(q) ((q) == 16 ? 4 : 8)
#define GF_REDUCTION(q) ((q) == 16 ? 0x03 : 0x1b)

/* A scheme defines GF_Q before it includes any other header of this folder. */
#define GF_PER_BYTE (GF_Q == 16 ? 2 : 1)

/* Element i of a packed vector: over GF(16), the first of each two is in the low nibble. */
static inline uint8_t gf_element(unsigned q, const uint8_t *vector, size_t i) {
    return q == 16 ? vector[i / 2] >> (i % 2 * 4) & 15 : vector[i];
}

static inline uint8_t gf_product(unsigned q, uint8_t a, uint8_t b) {
    size_t product = 0;
    for (unsigned bit = GF_BITS(q); bit-- > 0;) {
        size_t carry = ct_barrier(0 - (product >> (GF_BITS(q) - 1)));
        product =
            product << 1 ^ (carry & (q | GF_REDUCTION(q))) ^ (ct_barrier(0 - (size_t)(b >> bit & 1)) & a);
    }
    return (uint8_t)product;
}

/* a^(q - 2) = a^2 a^4 ... a^(q / 2), which is zero for zero. */
static inline uint8_t gf_reciprocal(unsigned q, uint8_t a) {
    uint8_t reciprocal = 1;
    for (unsigned bit = 1; bit < GF_BITS(q); bit++) {
        a = gf_product(q, a, a);
        reciprocal = gf_product(q, reciprocal, a);
    }
    return reciprocal;
}

#endif
