/* SNOVA's large products on a microcontroller.
 *
 * They take sixteen rows and sixteen columns of the left factor at a time. A column is two packed words, and
 * its sixteen multiples go into a table. A public element on the right then chooses one of them, and a secret
 * one masks four. The sums come out column by column, and are transposed into the result. */
#ifndef SNOVA_M4_PRODUCTS_H
#define SNOVA_M4_PRODUCTS_H

#include "m4_elements.h"

#define TABLE_DEPTH 16
#define TABLE_ROWS 16

/* One instruction loads both words. */
typedef union {
    uint64_t both;
    uint32_t half[2];
} packed_column;

typedef packed_column column_multiples[16];

/* Eight rows of four columns of the product. */
typedef uint32_t four_sums[4];

/* Secret elements need only the multiples by 1, x, x^2 and x^3. */
static NO_INLINE void tabulate_column(column_multiples table, const uint8_t *factor, size_t stride,
                                      size_t pairs, int wants_all) {
    uint32_t halves[2] = {0, 0};
    UNROLL
    for (size_t i = 0; i < 8; i++, factor += stride) {
        halves[i / 4] |= (uint32_t)*factor << 8 * (i % 4);
        if (i + 1 == pairs) {
            break;
        }
    }
    UNROLL
    for (size_t half = 0; half < 2; half++) {
        uint32_t powers[4];
        UNROLL
        for (size_t bit = 0; bit < 4; bit++) {
            table[1 << bit].half[half] = powers[bit] =
                bit == 0 ? halves[half] : eight_times_x(powers[bit - 1]);
        }
        if (wants_all) {
            uint32_t multiple = 0;
            UNROLL
            for (size_t i = 0; i < 16; i++) {
                /* In Gray-code order, each multiple is one addition from the last. */
                const size_t index = i ^ i >> 1;
                multiple ^= i == 0 ? 0 : powers[i & 1 ? 0 : i & 2 ? 1 : i & 4 ? 2 : 3];
                if (index == 0 || (index & (index - 1)) != 0) {
                    table[index].half[half] = multiple;
                }
            }
        }
    }
}

/* The sums take most of the registers, so the end of the loop stays in memory. */
INLINE void look_up_halves_var(four_sums *sums, column_multiples *tables, size_t depth, const uint8_t *row,
                               size_t stride, size_t halves) {
    uint32_t sum[2][4] = {{0}};
    column_multiples *const volatile end = tables + depth;
    do {
        UNROLL
        for (size_t j = 0; j < 4; j++) {
            packed_column multiple = (*tables)[row[j]];
            if (halves == 2) {
                IN_ORDER(multiple.both);
                sum[1][j] ^= multiple.half[1];
                IN_ORDER(sum[1][j]);
            }
            sum[0][j] ^= multiple.half[0];
            IN_ORDER(sum[0][j]);
        }
        row += stride;
    } while (++tables != end);
    UNROLL
    for (size_t i = 0; i < 4 * halves; i++) {
        sums[i / 4][i % 4] = sum[i / 4][i % 4];
    }
}

static NO_INLINE void look_up_sixteen_var(four_sums *sums, column_multiples *tables, size_t depth,
                                          const uint8_t *row, size_t stride) {
    look_up_halves_var(sums, tables, depth, row, stride, 2);
}

#ifdef __OPTIMIZE_SIZE__
#define look_up_eight_var look_up_sixteen_var
#else
static NO_INLINE void look_up_eight_var(four_sums *sums, column_multiples *tables, size_t depth,
                                        const uint8_t *row, size_t stride) {
    look_up_halves_var(sums, tables, depth, row, stride, 1);
}
#endif

static NO_INLINE void mask_eight(four_sums sums, column_multiples *tables, size_t depth, const uint8_t *row,
                                 size_t stride, size_t half) {
    uint32_t sum[4] = {0};
    for (size_t k = 0; k < depth; k++, row += stride) {
        const uint32_t four = load_four(row);
        UNROLL
        for (unsigned bit = 0; bit < 4; bit++) {
            const uint32_t multiple = tables[k][1 << bit].half[half];
            UNROLL
            for (unsigned j = 0; j < 4; j++) {
                sum[j] ^= multiple & mask_of_bit(four, 8 * j + bit);
                IN_ORDER(sum[j]);
            }
        }
    }
    UNROLL
    for (size_t j = 0; j < 4; j++) {
        sums[j] = sum[j];
    }
}

/* Adds the sums to eight rows of out, or to as many as there are. */
static NO_INLINE void add_sums(uint8_t *out, size_t stride, const four_sums sums, size_t rows) {
    uint32_t pairs[4] = {sums[0], sums[1], sums[2], sums[3]};
    transpose_bytes(pairs);
    UNROLL
    for (size_t i = 0; i < 8; i++, out += stride) {
        store_aligned(out, load_aligned(out) ^ (pairs[i / 2] >> 4 * (i % 2) & FOUR_ELEMENTS));
        if (i + 1 == rows) {
            return;
        }
    }
}

static NO_INLINE void add_tabulated(snova_view out, column_multiples *tables, size_t depth, snova_view right,
                                    size_t columns, size_t public_columns, size_t rows) {
    for (size_t j = 0; j < columns; j += 4) {
        const int is_public = j + 4 <= public_columns;
        four_sums sums[2];
        if (is_public) {
            (rows > 8 ? look_up_sixteen_var : look_up_eight_var)(sums, tables, depth, right.at + j,
                                                                 right.stride);
        }
        UNROLL
        for (size_t half = 0; half < 2; half++) {
            if (8 * half < rows) {
                if (!is_public) {
                    mask_eight(sums[half], tables, depth, right.at + j, right.stride, half);
                }
                add_sums(out.at + 8 * half * out.stride + j, out.stride, sums[half], rows - 8 * half);
            }
        }
    }
}

/* The padding after the columns may be anything, so a word that has some is never public. */
static void multiply_by_tables(snova_view out, const snova_factors *left, snova_view right, size_t columns,
                               size_t public_columns, int add) {
    column_multiples tables[TABLE_DEPTH];
    for (size_t i = 0; !add && i < left->rows; i++) {
        memset(out.at + i * out.stride, 0, ROUND_UP(columns, 4));
    }
    for (size_t i = 0; i < left->rows; i += TABLE_ROWS) {
        const size_t rows = MIN_OF(TABLE_ROWS, left->rows - i);
        for (size_t k = 0; k < left->count; k += TABLE_DEPTH) {
            const size_t depth = MIN_OF(TABLE_DEPTH, left->count - k);
            for (size_t t = 0; t < depth; t++) {
                tabulate_column(tables[t], left->prepared + i / 2 * left->depth + left->first + k + t,
                                left->depth, DIV_UP(rows, 2), public_columns > 0);
            }
            add_tabulated((snova_view){out.at + i * out.stride, out.stride}, tables, depth,
                          (snova_view){right.at + k * right.stride, right.stride}, columns, public_columns,
                          rows);
        }
    }
}

static void m4_multiply(snova_view out, const snova_factors *left, snova_view right, size_t columns,
                        int add) {
    multiply_by_tables(out, left, right, columns, 0, add);
}

static void m4_multiply_public(snova_view out, const snova_factors *left, snova_view right, size_t columns,
                               int add) {
    multiply_by_tables(out, left, right, columns, columns, add);
}

#endif
