/* The products of SNOVA's portable kernels, for all operands in every byte of a strip and of a tail. */
#include "field_definition.h"
#include "snova/ref/kernels.c" /* NOLINT(bugprone-suspicious-include) */

enum { COLUMNS = STRIP_WORDS * sizeof(word) + 7, STRIDE = SNOVA_STRIDE(COLUMNS) };

/* The two rows of a product share a word, so both factors take every value. */
static void test_matrix(uint8_t factors[2], uint8_t *row) {
    uint8_t prepared[1];
    uint8_t out[2][STRIDE];
    snova_prepare(prepared, (snova_view){factors, 1}, 2, 1, 0);
    snova_multiply((snova_view){out[0], STRIDE}, &(snova_factors){prepared, 2, 1, 0, 1, 0},
                   (snova_view){row, STRIDE}, COLUMNS, 0);
    for (size_t i = 0; i < COLUMNS; i++) {
        CHECK(out[0][i] == times(16, factors[0], row[i]) && out[1][i] == times(16, factors[1], row[i]));
    }
}

static void test_lanes(uint8_t *a, uint8_t *b) {
    uint8_t out[STRIDE];
    snova_multiply_each(&(snova_lanes){out, 0, 0}, &(snova_lanes){a, 0, 0}, &(snova_lanes){b, 0, 0},
                        &(snova_shape){1, 1, 1, COLUMNS});
    for (size_t i = 0; i < COLUMNS; i++) {
        CHECK(out[i] == times(16, a[i], b[i]));
    }
}

int main(void) {
    uint8_t rows[16][STRIDE];
    for (unsigned turn = 0; turn < 16; turn++) {
        for (size_t i = 0; i < STRIDE; i++) {
            rows[turn][i] = byte_at(i, turn) & 15;
        }
    }
    for (unsigned turn = 0; turn < 16; turn++) {
        for (unsigned pair = 0; pair < 256; pair++) {
            test_matrix((uint8_t[2]){pair & 15, (uint8_t)(pair >> 4)}, rows[turn]);
            test_lanes(rows[turn], rows[pair & 15]);
        }
    }
    printf("backend=%s\n", PQOV_STRING(PQOV_BACKEND_ID));
    return 0;
}
