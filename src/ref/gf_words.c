/* The portable backend's one copy of the field's word loops. */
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
        gf_add_scaled(sum, vectors + (i - first) * len, uov_element(scalars, i), len);
    }
}

/* Plain C needs nothing of the CPU, and there is nothing to fall back to. */
int uov_self_test(void) {
    return 1;
}
