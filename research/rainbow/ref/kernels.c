/* Rainbow on the portable backend: a lane is a machine word, and the solver works on rows. */
#include "params.h"

#include "field/chosen_isa.h"
#include "field/words.h"

#define gf_add words_add
#define gf_add_scaled words_add_scaled
#include "field/row_elimination.h"

#define MOST_SIDE O2

typedef uint8_t column[ROUND_UP(BYTES(MOST_SIDE), sizeof(word))];

typedef struct {
    column columns[MOST_SIDE];
} inverse;

/* The rows of the transpose's inverse are the columns of the inverse. */
static uint32_t invert(inverse *out, const uint8_t *L, size_t stride, size_t side) {
    const size_t len = BYTES(side);
    uint8_t rows[2 * sizeof *out] = {0};
    for (size_t j = 0; j < side; j++) {
        memcpy(rows + 2 * j * len, L + j * stride, len);
        add_element(rows + 2 * j * len, side + j, 1);
    }
    const size_t invertible = eliminate_rows(rows, side, 2 * len);
    for (size_t j = 0; j < side; j++) {
        memcpy(out->columns[j], rows + (2 * j + 1) * len, len);
    }
    return (uint32_t)invertible;
}

static void add_matrix_times(column x, const column *matrix, const uint8_t *y, size_t side) {
    for (size_t j = 0; j < side; j++) {
        words_add_scaled(x, matrix[j], gf_element(GF_Q, y, j), BYTES(side));
    }
}

static void apply_inverse(column x, const inverse *L_inverse, const uint8_t *r, size_t side) {
    memset(x, 0, sizeof(column));
    add_matrix_times(x, L_inverse->columns, r, side);
}

static uint32_t solve_by_elimination(column x, const uint8_t *L, size_t stride, const uint8_t *r,
                                     size_t side) {
    inverse L_inverse;
    const uint32_t invertible = invert(&L_inverse, L, stride, side);
    apply_inverse(x, &L_inverse, r, side);
    return invertible;
}

typedef word lane;

typedef struct {
    word of_bit[BITS];
} byte_map;

INLINE byte_map map_of(uint64_t images) {
    byte_map map;
    for (unsigned bit = 0; bit < BITS; bit++) {
        map.of_bit[bit] = (word)(images >> 8 * bit & (GF_Q - 1)) * LOW_BITS;
    }
    return map;
}

INLINE lane map_apply(byte_map map, lane elements) {
    return scale_word(elements, map.of_bit);
}

INLINE void lane_store(uint8_t *bytes, lane value) {
    memcpy(bytes, &value, sizeof value);
}

#define lane_load load_word
#define lane_mask(bit) ct_barrier(0 - (word)(bit))

/* 16 by 16 bytes. */
static void transpose_tile(uint8_t *out, size_t out_stride, const uint8_t *in, size_t in_stride) {
    for (size_t i = 0; i < 16; i++) {
        for (size_t j = 0; j < 16; j++) {
            out[j * out_stride + i] = in[i * in_stride + j];
        }
    }
}

#include "keygen.h"
#include "sign.h"
