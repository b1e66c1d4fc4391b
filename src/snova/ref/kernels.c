/* SNOVA's portable kernels, which kernels.h describes. They work on the rows of a matrix a machine word at a
 * time. */
#include "layout_kernels.h"

#include "field/words.h"

static NO_INLINE void gf_add(uint8_t *sum, const uint8_t *vector, size_t mask, size_t len) {
    words_add(sum, vector, mask, len);
}

static NO_INLINE void gf_add_scaled(uint8_t *sum, const uint8_t *vector, uint8_t scalar, size_t len) {
    words_add_scaled(sum, vector, scalar, len);
}

#include "field/row_elimination.h"

#define EVERY_BYTE (SIZE_MAX / 255)
#define STRIP_WORDS 16

static MAYBE_UNUSED int snova_self_test(void) {
    return 1;
}

/* The word at an offset in len bytes, with zeros beyond them. */
INLINE word word_within(const uint8_t *bytes, size_t at, size_t len) {
    if (at + sizeof(word) <= len) {
        return load_word(bytes + at);
    }
    uint8_t rest[sizeof(word)] = {0};
    for (size_t i = 0; at + i < len; i++) {
        rest[i] = bytes[at + i];
    }
    return load_word(rest);
}

/* For each bit, the elements of a strip that have it, in both nibbles. */
typedef word strip_masks[STRIP_WORDS][BITS];

INLINE void set_masks(strip_masks masks, const uint8_t *row, size_t len) {
    for (size_t w = 0; w * sizeof(word) < len; w++) {
        const word elements = word_within(row, w * sizeof(word), len);
        UNROLL
        for (unsigned bit = 0; bit < BITS; bit++) {
            masks[w][bit] = elements_with_bit(elements | elements << 4, bit);
        }
    }
}

INLINE void add_pair(uint8_t *sums, strip_masks masks, uint8_t factors, size_t len) {
    word multiples[BITS];
    spread_multiples(multiples, factors, 8);
    for (size_t w = 0; w * sizeof(word) < len; w++) {
        word product = 0;
        UNROLL
        for (unsigned bit = 0; bit < BITS; bit++) {
            product ^= masks[w][bit] & multiples[bit];
        }
        add_word(sums + w * sizeof(word), product);
    }
}

/* Adds a row of len elements, at most a strip, times one column of the factors. Each pair of sums is in the
 * place of its first row. */
static void add_strip(snova_view sums, const uint8_t *factor, const snova_factors *left, const uint8_t *row,
                      size_t len) {
    strip_masks masks;
    set_masks(masks, row, len);
    for (size_t i = 0; i < left->rows; i += 2) {
        add_pair(sums.at + i * sums.stride, masks, factor[(i >> 1) * left->depth], len);
    }
}

static void snova_multiply(snova_view out, const snova_factors *left, snova_view right, size_t columns,
                           int add) {
    const size_t padded = (columns + sizeof(word) - 1) & (0 - sizeof(word));
    for (size_t i = 0; !add && i < left->rows; i++) {
        memset(out.at + i * out.stride, 0, padded);
    }
    /*@ loop unroll columns; */
    for (size_t at = 0; at < columns; at += STRIP_WORDS * sizeof(word)) {
        for (size_t k = 0; k < left->count; k++) {
            add_strip((snova_view){out.at + at, out.stride}, left->prepared + left->first + k, left,
                      right.at + k * right.stride + at, MIN_OF(columns - at, STRIP_WORDS * sizeof(word)));
        }
    }
    for (size_t i = 0; i + 1 < left->rows; i += 2) {
        for (size_t at = 0; at < columns; at += sizeof(word)) {
            uint8_t *pairs = out.at + i * out.stride + at;
            const word second = load_word(pairs) >> 4 & EVERY_BYTE * 15;
            add_word(pairs, second << 4);
            add_word(pairs + out.stride, second);
        }
    }
}

static void snova_multiply_each(const snova_lanes *out, const snova_lanes *a, const snova_lanes *b,
                                const snova_shape *shape) {
    for (size_t i = 0; i < shape->rows; i++) {
        for (size_t j = 0; j < shape->columns; j++) {
            for (size_t at = 0; at < shape->count; at += sizeof(word)) {
                word sum = 0;
                for (size_t k = 0; k < shape->depth; k++) {
                    word multiples[BITS];
                    multiples_of_word(
                        multiples, word_within(a->at + i * a->i_stride + k * a->j_stride, at, shape->count));
                    sum ^= scale_word(
                        word_within(b->at + k * b->i_stride + j * b->j_stride, at, shape->count), multiples);
                }
                memcpy(out->at + i * out->i_stride + j * out->j_stride + at, &sum, sizeof sum);
            }
        }
    }
}

static uint32_t snova_solve(uint8_t *z, snova_view L, const uint8_t *y, size_t side, uint8_t *work) {
    const size_t len = side >> 1;
    for (size_t i = 0; i < side; i++) {
        memcpy(work + i * (len + 1), L.at + i * L.stride, len);
        work[i * (len + 1) + len] = y[i];
    }
    const size_t invertible = eliminate_rows(work, side, len + 1);
    memset(z, 0, len);
    for (size_t i = 0; i < side; i++) {
        add_element(z, i, work[i * (len + 1) + len]);
    }
    return (uint32_t)invertible;
}

/* The rows of the transpose's inverse are the columns of the inverse. */
static uint32_t snova_invert(uint8_t *inverse, snova_view L, size_t side, uint8_t *work) {
    const size_t len = side >> 1;
    memset(work, 0, side * side);
    for (size_t j = 0; j < side; j++) {
        for (size_t i = 0; i < side; i++) {
            add_element(work + j * side, i, gf_element(16, L.at + i * L.stride, j));
        }
        add_element(work + j * side, side + j, 1);
    }
    const size_t invertible = eliminate_rows(work, side, side);
    for (size_t j = 0; j < side; j++) {
        memcpy(inverse + j * len, work + j * side + len, len);
    }
    return (uint32_t)invertible;
}

static void snova_apply_inverse(uint8_t *z, const uint8_t *inverse, const uint8_t *y, size_t side) {
    const size_t len = side >> 1;
    memset(z, 0, len);
    for (size_t j = 0; j < side; j++) {
        gf_add_scaled(z, inverse + j * len, y[j], len);
    }
}

const snova_kernels SNOVA_KERNELS_OF(PQOV_BACKEND_ID) = {
    .is_portable = 1,
    .keccak_states = 1,
    .stream = stream_one_by_one,
    .unblock = snova_unblock,
    .transpose = snova_transpose,
    .prepare = snova_prepare,
    .multiply = snova_multiply,
    .multiply_public = snova_multiply,
    .multiply_each = snova_multiply_each,
    .solve = snova_solve,
    .invert = snova_invert,
    .apply_inverse = snova_apply_inverse,
};
