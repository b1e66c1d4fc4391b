/* The matrix product behind key generation: O^T times a strip of v rows, tiled in registers.
 *
 * All of it happens over GF(16), where a block multiplies by two columns of O at once. GF(16) data is two
 * planes, its low and its high nibbles. GF(256) data is three, by Karatsuba's method in the tower:
 *
 *   (c + d b)(e + f b) = (c e + d (NU f)) + (c e + (c + d)(e + f)) b */
#ifndef UOV_OIL_PRODUCT_H
#define UOV_OIL_PRODUCT_H

#include "entries.h"

#include <string.h>

typedef uov_derive_secret_work tile_work;

/* Fills work->oil. A last column without a partner is paired with itself. */
static inline void prepare_oil(tile_work *work, const uint8_t *O) {
    uint8_t pairs[OIL_PLANES][PADDED(UOV_V + 1)] = {{0}};

    for (size_t pair = 0; pair < OIL_PAIRS; pair++) {
        const uint8_t *left = O + 2 * pair * UOV_VINEGAR_BYTES;
        const uint8_t *right = 2 * pair + 1 < UOV_M ? left + UOV_VINEGAR_BYTES : left;
        for (size_t i = 0; i < UOV_V; i += LANE_BYTES) {
            size_t at = MIN_OF(i, UOV_V - LANE_BYTES);
            vec e = gf_load_elements(left, at);
            vec f = gf_load_elements(right, at);
            if (UOV_Q == 256) {
                e = gf_apply(gf_map_of(MAP_TO_TOWER), e);
                f = gf_apply(gf_map_of(MAP_TO_TOWER), f);
            }
            vec_swap_nibbles(&e, &f);
            vec planes[3] = {e, gf_apply(gf_map_of(MAP_NIBBLES_TIMES_NU), f), vec_xor(e, f)};
            UNROLL
            for (size_t plane = 0; plane < OIL_PLANES; plane++) {
                vec_store_lane(pairs[plane] + at, planes[plane]);
            }
        }
        for (size_t plane = 0; plane < OIL_PLANES; plane++) {
            for (size_t step = 0; step < OIL_STEPS; step += LANE_BYTES) {
                size_t at = MIN_OF(step, OIL_STEPS - LANE_BYTES);
                gf_prepare_blocks(work->oil[plane][pair] + at, pairs[plane] + at * GF_BLOCK_DEPTH);
            }
        }
    }
}

INLINE vec load_as_tower(const uint8_t *bytes) {
    vec data = vec_load(bytes);
    return UOV_Q == 16 ? data : gf_apply(gf_map_of(MAP_TO_TOWER), data);
}

/* Splits the strip's vectors from byte at on into planes, for the steps from first to end - 1. */
INLINE void pack_tile(tile_work *work, size_t at, size_t vectors, size_t first, size_t end) {
    for (size_t step = first; step < end; step++) {
        UNROLL
        for (size_t k = 0; k < vectors * VEC_BYTES; k += VEC_BYTES) {
            vec c = load_as_tower(work->strip[step * GF_BLOCK_DEPTH] + at + k);
            vec d;
            if (GF_BLOCK_DEPTH == 2) {
                d = load_as_tower(work->strip[step * GF_BLOCK_DEPTH + GF_BLOCK_DEPTH - 1] + at + k);
                vec_swap_nibbles(&c, &d);
            } else {
                d = vec_high_nibbles(c);
                c = vec_low_nibbles(c);
            }
            vec planes[3] = {c, d, vec_xor(c, d)};
            UNROLL
            for (size_t plane = 0; plane < DATA_PLANES; plane++) {
                vec_store(work->panel[plane][step] + k, planes[plane]);
            }
        }
    }
}

/* One plane of a tile times some pairs of columns, with every sum in a register. */
INLINE void multiply_pairs(tile_work *work, size_t plane, size_t pair, size_t pairs, size_t vectors,
                           size_t first, size_t end) {
    vec sum[TILE_PAIRS][TILE_VECTORS];
    UNROLL
    for (size_t c = 0; c < pairs; c++) {
        UNROLL
        for (size_t w = 0; w < vectors; w++) {
            sum[c][w] = vec_splat(0);
        }
    }
    gf_block(*oil)[OIL_STEPS] = work->oil[plane % OIL_PLANES] + pair;
    for (size_t step = first; step < end; step += TILE_STEPS) {
        vec data[TILE_VECTORS][TILE_STEPS];
        UNROLL
        for (size_t k = 0; k < vectors * TILE_STEPS; k++) {
            data[k % vectors][k / vectors] =
                vec_pin(vec_load(work->panel[plane][step + k / vectors] + k % vectors * VEC_BYTES));
        }
        UNROLL
        for (size_t c = 0; c < pairs; c++) {
            vec block[2] = {gf_load_block(&oil[c][step]), gf_load_block(&oil[c][step + TILE_STEPS - 1])};
            UNROLL
            for (size_t w = 0; w < vectors; w++) {
                vec product = gf_mul_block(data[w][0], block[0]);
                if (TILE_STEPS == 2) {
                    product = vec_xor(product, gf_mul_block(data[w][TILE_STEPS - 1], block[1]));
                }
                sum[c][w] = vec_xor(sum[c][w], product);
            }
        }
    }
    UNROLL
    for (size_t c = 0; c < pairs; c++) {
        UNROLL
        for (size_t w = 0; w < vectors; w++) {
            vec_store(work->sums[plane][pair + c] + w * VEC_BYTES, sum[c][w]);
        }
    }
}

/* Joins the planes' sums into rows of the product. */
INLINE void unpack_tile(tile_work *work, size_t at, size_t vectors) {
    for (size_t pair = 0; pair < OIL_PAIRS; pair++) {
        UNROLL
        for (size_t k = 0; k < vectors * VEC_BYTES; k += VEC_BYTES) {
            vec left = vec_load(work->sums[0][pair] + k);
            vec right = vec_load(work->sums[DATA_PLANES - 1][pair] + k);
            if (UOV_Q == 256) {
                right = vec_xor(right, left);
                left = vec_xor(left, vec_load(work->sums[1][pair] + k));
            }
            vec_swap_nibbles(&left, &right);
            if (UOV_Q == 256) {
                left = gf_apply(gf_map_of(MAP_FROM_TOWER), left);
                right = gf_apply(gf_map_of(MAP_FROM_TOWER), right);
            }
            vec_store(work->product[2 * pair] + at + k, left);
            vec_store(work->product[2 * pair + 1] + at + k, right);
        }
    }
}

INLINE void multiply_tile(tile_work *work, size_t at, size_t vectors, size_t first_row, size_t end_row) {
    size_t first = first_row / TILE_ROWS * TILE_STEPS;
    size_t end = DIV_UP(end_row, TILE_ROWS) * TILE_STEPS;

    pack_tile(work, at, vectors, first, end);
    for (size_t plane = 0; plane < DATA_PLANES; plane++) {
        size_t pair = 0;
        for (; pair + TILE_PAIRS <= OIL_PAIRS; pair += TILE_PAIRS) {
            multiply_pairs(work, plane, pair, TILE_PAIRS, vectors, first, end);
        }
        if (OIL_PAIRS % TILE_PAIRS != 0) {
            multiply_pairs(work, plane, pair, OIL_PAIRS % TILE_PAIRS, vectors, first, end);
        }
    }
    unpack_tile(work, at, vectors);
}

/* Where entry g of a strip may be nonzero: in all rows, from row diagonal + g on, or up to it. */
typedef enum { STRIP_FULL, STRIP_FROM_DIAGONAL, STRIP_TO_DIAGONAL } strip_shape;

/* work->product = O^T work->strip, for this many entries of each row. */
static NO_INLINE void multiply_strip(tile_work *work, size_t entries, strip_shape shape, size_t diagonal) {
    const size_t len = entries * UOV_ENTRY_BYTES;
    for (size_t at = 0; at < len;) {
        size_t left = VECTORS(len - at);
        /* Narrower tiles take up what whole ones would leave over. */
        size_t vectors = left % TILE_VECTORS == 0 ? TILE_VECTORS : TILE_VECTORS - 1;
        size_t next = at + vectors * VEC_BYTES;
        size_t first = shape == STRIP_FROM_DIAGONAL ? diagonal + at / UOV_ENTRY_BYTES : 0;
        size_t end =
            shape == STRIP_TO_DIAGONAL ? diagonal + DIV_UP(MIN_OF(next, len), UOV_ENTRY_BYTES) : UOV_V;
        if (vectors == TILE_VECTORS) {
            multiply_tile(work, at, TILE_VECTORS, first, end);
        } else {
            multiply_tile(work, at, TILE_VECTORS - 1, first, end);
        }
        at = next;
    }
}

#endif
