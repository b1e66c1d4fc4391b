/* The products of SNOVA's portable or m4 kernels, for all operands in every byte of a strip and of a tail. */
#include "field_definition.h"
/* NOLINTBEGIN(bugprone-suspicious-include) */
#ifdef PQOV_NO_HEAP
#include "snova/m4/m4_kernels.c"
#define STRIP_WORDS 16
#else
#include "snova/ref/kernels.c"
#endif
/* NOLINTEND(bugprone-suspicious-include) */

#define KERNELS (&SNOVA_KERNELS_OF(PQOV_BACKEND_ID))

enum { COLUMNS = STRIP_WORDS * sizeof(size_t) + 7, STRIDE = SNOVA_STRIDE(COLUMNS) };

/* The two rows of a product share a byte, so both factors take every value. */
static void test_matrix(uint8_t factors[2], uint8_t *row, int is_public) {
    uint8_t prepared[1];
    _Alignas(SNOVA_ALIGNMENT) uint8_t out[2][STRIDE];
    KERNELS->prepare(prepared, (snova_view){factors, 1}, 2, 1, 0);
    (is_public ? KERNELS->multiply_public : KERNELS->multiply)((snova_view){out[0], STRIDE},
                                                               &(snova_factors){prepared, 2, 1, 0, 1, 0},
                                                               (snova_view){row, STRIDE}, COLUMNS, 0);
    for (size_t i = 0; i < COLUMNS; i++) {
        CHECK(out[0][i] == times(16, factors[0], row[i]) && out[1][i] == times(16, factors[1], row[i]));
    }
}

static void test_lanes(uint8_t *a, uint8_t *b) {
    _Alignas(SNOVA_ALIGNMENT) uint8_t out[STRIDE];
    KERNELS->multiply_each(&(snova_lanes){out, 0, 0}, &(snova_lanes){a, 0, 0}, &(snova_lanes){b, 0, 0},
                           &(snova_shape){1, 1, 1, COLUMNS});
    for (size_t i = 0; i < COLUMNS; i++) {
        CHECK(out[i] == times(16, a[i], b[i]));
    }
}

int main(void) {
    _Alignas(SNOVA_ALIGNMENT) uint8_t rows[16][STRIDE];
    for (unsigned turn = 0; turn < 16; turn++) {
        for (size_t i = 0; i < STRIDE; i++) {
            rows[turn][i] = byte_at(i, turn) & 15;
        }
    }
    for (unsigned turn = 0; turn < 16; turn++) {
        for (unsigned pair = 0; pair < 256; pair++) {
            for (int is_public = 0; is_public <= SNOVA_SMALL; is_public++) {
                test_matrix((uint8_t[2]){pair & 15, (uint8_t)(pair >> 4)}, rows[turn], is_public);
            }
            test_lanes(rows[turn], rows[pair & 15]);
        }
    }
    printf("backend=%s\n", PQOV_STRING(PQOV_BACKEND_ID));
    return 0;
}
