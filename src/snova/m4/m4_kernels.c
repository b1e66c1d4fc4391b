/* SNOVA's kernels on a microcontroller, where a word has four elements and a load is cheap. None of them uses
 * the multiplier on an element. kernels.h describes them. */
#include "m4_elements.h"
#include "m4_products.h"
#include "snova/ref/layout_kernels.h"

static void m4_unblock(snova_view out, const uint8_t *packed, size_t skip, size_t count, size_t l) {
    if (l != 4) {
        snova_unblock(out, packed, skip, count, l);
        return;
    }
    for (const uint8_t *end = packed + 8 * count; packed < end; packed += 8, out.at += 4) {
        UNROLL
        for (size_t a = 0; a < 4; a++) {
            const uint32_t pairs = packed[2 * a] | (uint32_t)packed[2 * a + 1] << 16;
            store_aligned(out.at + a * out.stride, (pairs | pairs << 4) & FOUR_ELEMENTS);
        }
    }
}

/* In squares of four by four. The edges are left to the portable kernel. */
static void m4_transpose(snova_view out, snova_view in, size_t rows, size_t columns) {
    const size_t whole_rows = rows - rows % 4;
    const size_t whole_columns = columns - columns % 4;
    for (size_t i = 0; i < whole_rows; i += 4) {
        for (size_t j = 0; j < whole_columns; j += 4) {
            uint32_t square[4];
            UNROLL
            for (size_t a = 0; a < 4; a++) {
                square[a] = load_four(in.at + (i + a) * in.stride + j);
            }
            transpose_bytes(square);
            UNROLL
            for (size_t a = 0; a < 4; a++) {
                little_endian_store(out.at + (j + a) * out.stride + i, square[a], 4);
            }
        }
    }
    if (whole_rows < rows) {
        snova_transpose((snova_view){out.at + whole_rows, out.stride},
                        (snova_view){in.at + whole_rows * in.stride, in.stride}, rows - whole_rows,
                        whole_columns);
    }
    if (whole_columns < columns) {
        snova_transpose((snova_view){out.at + whole_columns * out.stride, out.stride},
                        (snova_view){in.at + whole_columns, in.stride}, rows, columns - whole_columns);
    }
}

/* One row of each small matrix on the left, as masks for the bits of its elements. */
typedef uint32_t row_masks[8][4];

INLINE uint32_t row_times_column(row_masks masks, const uint8_t *column, size_t stride, size_t depth) {
    uint32_t sum = 0;
#ifndef __OPTIMIZE_SIZE__
    UNROLL
#endif
    for (size_t k = 0; k < 8; k++, column += stride) {
        if (k == depth) {
            break;
        }
        const uint32_t four = load_aligned(column);
        UNROLL
        for (unsigned bit = 0; bit < 4; bit++) {
            sum ^= masks[k][bit] & four << bit;
        }
    }
    return sum;
}

/* A byte has room for a product before its reduction, so a sum is reduced only once. What the padding of b
 * carries out of its byte goes on into more padding. */
static void m4_multiply_each(const snova_lanes *out, const snova_lanes *a, const snova_lanes *b,
                             const snova_shape *shape) {
    row_masks masks;
    const size_t depth = shape->depth;
    const size_t b_stride = b->i_stride;
    for (size_t at = 0; at < shape->count; at += 4) {
        for (size_t i = 0; i < shape->rows; i++) {
            for (size_t k = 0; k < depth; k++) {
                const uint32_t four = load_aligned(a->at + i * a->i_stride + k * a->j_stride + at);
                UNROLL
                for (unsigned bit = 0; bit < 4; bit++) {
                    const uint32_t ones = four >> bit & 0x01010101U;
                    masks[k][bit] = ((uint32_t)ct_barrier(ones << 4) - ones) << bit;
                }
            }
            for (size_t j = 0; j < shape->columns; j++) {
                const uint8_t *column = b->at + j * b->j_stride + at;
                const uint32_t sum = row_times_column(masks, column, b_stride, depth);
                const uint32_t high = sum >> 4 & FOUR_ELEMENTS;
                store_aligned(out->at + i * out->i_stride + j * out->j_stride + at,
                              (sum ^ high ^ high << 1) & FOUR_ELEMENTS);
            }
        }
    }
}

#ifndef PQOV_VERIFY_ONLY
#include "m4_solver.h"
#endif

const snova_kernels SNOVA_KERNELS_OF(PQOV_BACKEND_ID) = {
    .is_portable = 1,
    .keccak_states = 1,
#ifndef PQOV_KECCAK_HOOK
    .stream = stream_one_by_one,
#endif
    .unblock = m4_unblock,
    .transpose = m4_transpose,
    .prepare = snova_prepare,
    .multiply = m4_multiply,
    .multiply_public = m4_multiply_public,
    .multiply_each = m4_multiply_each,
#ifndef PQOV_VERIFY_ONLY
    .solve = m4_solve,
#endif
};
