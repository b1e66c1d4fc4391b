/* One copy of the field's word loops, which a scheme's portable kernels include. Compiled by itself, this
 * file is empty. */
#include "field/gf.h"

#ifdef GF_SYMBOL
#include "gf_words.h"

#include "field/words.h"

void gf_add(uint8_t *sum, const uint8_t *vector, size_t mask, size_t len) {
    words_add(sum, vector, mask, len);
}

void gf_add_scaled(uint8_t *sum, const uint8_t *vector, uint8_t scalar, size_t len) {
    words_add_scaled(sum, vector, scalar, len);
}

void gf_add_combination(uint8_t *sum, const uint8_t *vectors, const uint8_t *scalars, size_t first,
                        size_t end, size_t len) {
    for (size_t i = first; i < end; i++) {
        gf_add_scaled(sum, vectors + (i - first) * len, gf_element(GF_Q, scalars, i), len);
    }
}

#endif
