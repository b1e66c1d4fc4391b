/* Vector kernels that only move elements.
 *
 * One transposes a matrix of bytes. The other turns the wire format, which has two elements in a byte and
 * stores a matrix block by block, into the rows of single elements that the products work on. */
#ifndef SNOVA_LAYOUT_H
#define SNOVA_LAYOUT_H

#include "field/transpose.h"
#include "snova/kernels.h"

#include <string.h>

/* As many lanes of a as hold the first len bytes. */
INLINE void store_lanes(uint8_t *bytes, vec a, size_t len) {
    if (VEC_LANES > 1 && len <= LANE_BYTES) {
        vec_store_lane(bytes, a);
    } else if (VEC_LANES == 4 && DIV_UP(len, LANE_BYTES) == 3) {
        vec_store_within(bytes, 0, VEC_LEAST_BYTES, a);
        vec_store_lane(bytes + VEC_LEAST_BYTES, vec_second_half(a));
    } else {
        vec_store_within(bytes, 0, ROUND_UP(len, VEC_LEAST_BYTES), a);
    }
}

/* 16 columns of as many tiles as there are lanes. */
INLINE void transpose_tiles(snova_view out, snova_view in, size_t rows) {
    vec columns[LANE_BYTES];
    vec_load_columns(columns, in.at, in.stride, DIV_UP(rows, LANE_BYTES));
    UNROLL
    for (size_t j = 0; j < LANE_BYTES; j++) {
        store_lanes(out.at + j * out.stride, columns[j], rows);
    }
}

static void snova_transpose(snova_view out, snova_view in, size_t rows, size_t columns) {
    for (size_t i = 0; i < rows; i += VEC_BYTES) {
        for (size_t j = 0; j < columns; j += LANE_BYTES) {
            const snova_view to = {out.at + j * out.stride + i, out.stride};
            const snova_view from = {in.at + i * in.stride + j, in.stride};
            if (rows - i > VEC_BYTES - LANE_BYTES) {
                transpose_tiles(to, from, VEC_BYTES);
            } else {
                transpose_tiles(to, from, VEC_LANES == 2 ? LANE_BYTES : rows - i);
            }
        }
    }
}

/* The halves of each lane are packed parts of two rows. */
INLINE void store_two_rows(uint8_t *out, size_t stride, vec packed, size_t len) {
    const vec low = vec_low_nibbles(packed);
    const vec high = vec_high_nibbles(packed);
    store_lanes(out, vec_zip8(low, high, 0), len);
    store_lanes(out + stride, vec_zip8(low, high, 1), len);
}

/* Up to a vector of columns, at rank 2 or 4. A row of a block is then one byte or two. */
INLINE void unblock_vector(snova_view out, const uint8_t *packed, size_t len, size_t l) {
    const size_t lanes = DIV_UP(len, LANE_BYTES);
    const vec first = vec_load_lanes(packed, 8 * l, lanes);
    if (l == 2) {
        store_two_rows(out.at, out.stride,
                       vec_lookup(first, vec_lane_of(0x0f0d0b0907050301, 0x0e0c0a0806040200)), len);
        return;
    }
    const vec second = vec_load_lanes(packed + LANE_BYTES, 8 * l, lanes);
    const vec even = vec_zip16(first, second, 0);
    const vec odd = vec_zip16(first, second, 1);
    store_two_rows(out.at, out.stride, vec_zip16(even, odd, 0), len);
    store_two_rows(out.at + 2 * out.stride, out.stride, vec_zip16(even, odd, 1), len);
}

INLINE void unblock_bytes(snova_view out, const uint8_t *packed, size_t columns, size_t l) {
    for (; columns >= VEC_BYTES; columns -= VEC_BYTES, out.at += VEC_BYTES, packed += VEC_BYTES / 2 * l) {
        unblock_vector(out, packed, VEC_BYTES, l);
    }
    if (columns > 0) {
        unblock_vector(out, packed, columns, l);
    }
}

INLINE vec pick_nibbles(vec packed, vec order, vec is_high) {
    const vec bytes = vec_lookup(packed, order);
    return vec_select(is_high, vec_high_nibbles(bytes), vec_low_nibbles(bytes));
}

/* At rank 5 a row of a block ends in half a byte. Two blocks are 25 bytes, and 16 of those hold one row of
 * both. */
INLINE void unblock_nibbles(snova_view out, const uint8_t *packed, size_t skip, size_t count) {
    UNROLL
    for (size_t a = 0; a < 5; a++, out.at += out.stride) {
        const size_t odd = (skip + a) & 1;
        const uint8_t *from = packed + ((skip + 5 * a) >> 1);
        const vec order =
            odd ? vec_lane_of(0x0f0e, 0x0e0d0d0202010100) : vec_lane_of(0x0e0e, 0x0d0d0c0201010000);
        const vec is_high = vec_lane_of(odd ? 0x00ff : 0xff00, odd ? 0x00ff00ff00ff00ff : 0xff00ff00ff00ff00);
        size_t j = 0;
        for (; j + 2 * VEC_LANES <= count + 1; j += 2 * VEC_LANES, from += 25 * VEC_LANES) {
            vec_store_lanes(out.at + 5 * j, 10,
                            pick_nibbles(vec_load_lanes(from, 25, VEC_LANES), order, is_high));
        }
        for (; j < count; j += 2, from += 25) {
            vec_store_lane(out.at + 5 * j, pick_nibbles(vec_load_lane(from), order, is_high));
        }
    }
}

static void snova_unblock(snova_view out, const uint8_t *packed, size_t skip, size_t count, size_t l) {
    if (l == 2) {
        unblock_bytes(out, packed, 2 * count, 2);
    } else if (l == 4) {
        unblock_bytes(out, packed, 4 * count, 4);
    } else {
        unblock_nibbles(out, packed, skip, count);
    }
}

#endif
