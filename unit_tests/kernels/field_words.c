/* The products of ref/gf_words.h and field/gf.h, for all operands in every byte of a word and of a tail.
 * Compiled with a set, and with the portable or the m4 backend's words. */
#include "field_definition.h"
#include "uov/ref/ref_rows.h"

/* Two words of any size and, in the field whose entries may have one, the longest tail. */
enum { LEN = UOV_Q == 16 ? 16 : 23 };

static void test_vectors(uint8_t scalar, unsigned turn) {
    const uint8_t scalars[2] = {UOV_Q == 16 ? (uint8_t)(scalar << 4) : 0, scalar};
    uint8_t vector[LEN];
    uint8_t sums[2][LEN];
    for (size_t i = 0; i < LEN; i++) {
        vector[i] = byte_at(i, turn);
        sums[0][i] = sums[1][i] = byte_at(i, scalar);
    }
    gf_add_scaled(sums[0], vector, scalar, LEN);
    gf_add_combination(sums[1], vector, scalars, 1, 2, LEN);
    for (size_t i = 0; i < LEN; i++) {
        const uint8_t expected = byte_at(i, scalar) ^ byte_times(UOV_Q, vector[i], scalar);
        CHECK(sums[0][i] == expected && sums[1][i] == expected);
    }
}

int main(void) {
    for (unsigned a = 0; a < UOV_Q; a++) {
        CHECK(times(UOV_Q, a, gf_reciprocal(UOV_Q, (uint8_t)a)) == (a != 0));
        for (unsigned b = 0; b < 256; b++) {
            CHECK(b >= UOV_Q || gf_product(UOV_Q, (uint8_t)a, (uint8_t)b) == times(UOV_Q, a, b));
            test_vectors((uint8_t)a, b);
        }
    }
    printf("backend=%s\n", PQOV_STRING(PQOV_BACKEND_ID));
    return 0;
}
