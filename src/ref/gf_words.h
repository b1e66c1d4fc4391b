/* Constant-time arithmetic on packed vectors, which the portable and the m4 backend each supply. The
 * scheme defines GF_Q, and GF_SYMBOL to name this copy of them. */
#ifndef PQOV_GF_WORDS_H
#define PQOV_GF_WORDS_H

#include "field/gf.h"

#define gf_add GF_SYMBOL(gf_add)
#define gf_add_scaled GF_SYMBOL(gf_add_scaled)
#define gf_add_combination GF_SYMBOL(gf_add_combination)

/* sum += vector, over len bytes, if mask is all ones; nothing if it is zero. */
NO_INLINE void gf_add(uint8_t *sum, const uint8_t *vector, size_t mask, size_t len);

/* sum += scalar * vector, over len bytes. The two may be the same vector. */
NO_INLINE void gf_add_scaled(uint8_t *sum, const uint8_t *vector, uint8_t scalar, size_t len);

/* sum += scalars[first] * vectors[0] + scalars[first + 1] * vectors[1] + ... up to scalars[end - 1],
 * for vectors of len bytes that follow each other. */
NO_INLINE void gf_add_combination(uint8_t *sum, const uint8_t *vectors, const uint8_t *scalars, size_t first,
                                  size_t end, size_t len);

#endif
