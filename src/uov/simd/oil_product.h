/* The matrix product behind key generation and batches: the transpose of some columns, times a tile.
 *
 * The columns are those of O, or the vinegars or signatures of a batch. A tile is a few vectors wide, and has
 * a row for each element of a column.
 *
 * All of it happens over GF(16), where a block multiplies by two columns of O at once. GF(16) data is two
 * planes, its low and its high nibbles. GF(256) data is three, by Karatsuba's method in the tower:
 *
 *   (c + d b)(e + f b) = (c e + d (NU f)) + (c e + (c + d)(e + f)) b */
#ifndef UOV_OIL_PRODUCT_H
#define UOV_OIL_PRODUCT_H

#include "entries.h"

#include <string.h>

/* A TILE_ROOM in use, for columns of this many elements. Each plane of the panel has a row for each step,
 * each plane of the sums has one for each pair of columns, and the blocks go by plane, pair and step. */
typedef struct {
    uint8_t (*panel)[TILE_BYTES];
    uint8_t (*sums)[TILE_BYTES];
    gf_block *blocks;
    size_t steps, pairs;
} tile_work;

#define TILES_IN(room, elements, columns)                                                                    \
    ((tile_work){(room).panel, (room).sums, (room).blocks, STEPS_FOR(elements), DIV_UP(columns, 2)})

/* The rows from first_row to end_row - 1 of in, times the columns. Each column gives a row of out. */
typedef struct {
    const uint8_t *in;
    size_t in_stride;
    uint8_t *out;
    size_t out_stride;
    size_t first_row, end_row;
} tile_job;

/* Fills the blocks, from columns that lie stride apart. A last one without a partner is paired with itself.
 */
static NO_INLINE void prepare_columns(const tile_work *tiles, const uint8_t *first, size_t stride,
                                      size_t elements, size_t columns) {
    const tile_work work = *tiles;
    uint8_t pairs[OIL_PLANES][PADDED(UOV_N + 1)] = {{0}};

    for (size_t pair = 0; 2 * pair < columns; pair++) {
        const uint8_t *left = first + 2 * pair * stride;
        const uint8_t *right = 2 * pair + 1 < columns ? left + stride : left;
        for (size_t i = 0; i < elements; i += LANE_BYTES) {
            size_t at = MIN_OF(i, elements - LANE_BYTES);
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
            for (size_t step = 0; step < work.steps; step += LANE_BYTES) {
                size_t at = MIN_OF(step, work.steps - LANE_BYTES);
                gf_prepare_blocks(work.blocks + (plane * work.pairs + pair) * work.steps + at,
                                  pairs[plane] + at * GF_BLOCK_DEPTH);
            }
        }
    }
}

INLINE vec load_as_tower(const uint8_t *bytes) {
    vec data = vec_load(bytes);
    return UOV_Q == 16 ? data : gf_apply(gf_map_of(MAP_TO_TOWER), data);
}

/* Splits the tile's vectors into planes, for the steps from first to end - 1. */
INLINE void pack_tile(tile_work work, const tile_job *job, size_t vectors, size_t first, size_t end) {
    const size_t stride = job->in_stride;
    const uint8_t *row = job->in + first * GF_BLOCK_DEPTH * stride;
    for (size_t step = first; step < end; step++, row += GF_BLOCK_DEPTH * stride) {
        UNROLL
        for (size_t k = 0; k < vectors * VEC_BYTES; k += VEC_BYTES) {
            vec c = load_as_tower(row + k);
            vec d;
            if (GF_BLOCK_DEPTH == 2) {
                d = load_as_tower(row + stride + k);
                vec_swap_nibbles(&c, &d);
            } else {
                d = vec_high_nibbles(c);
                c = vec_low_nibbles(c);
            }
            vec planes[3] = {c, d, vec_xor(c, d)};
            UNROLL
            for (size_t plane = 0; plane < DATA_PLANES; plane++) {
                vec_store(work.panel[plane * work.steps + step] + k, planes[plane]);
            }
        }
    }
}

/* One plane of a tile times some pairs of columns, with every sum in a register. */
INLINE void multiply_pairs(tile_work work, size_t plane, size_t pair, size_t pairs, size_t vectors,
                           size_t first, size_t end) {
    vec sum[TILE_PAIRS][TILE_VECTORS];
    UNROLL
    for (size_t c = 0; c < pairs; c++) {
        UNROLL
        for (size_t w = 0; w < vectors; w++) {
            sum[c][w] = vec_splat(0);
        }
    }
    const gf_block *blocks = work.blocks + (plane % OIL_PLANES * work.pairs + pair) * work.steps;
    uint8_t(*panel)[TILE_BYTES] = work.panel + plane * work.steps;
    for (size_t step = first; step < end; step += TILE_STEPS) {
        vec data[TILE_VECTORS][TILE_STEPS];
        UNROLL
        for (size_t k = 0; k < vectors * TILE_STEPS; k++) {
            data[k % vectors][k / vectors] =
                vec_pin(vec_load(panel[step + k / vectors] + k % vectors * VEC_BYTES));
        }
        UNROLL
        for (size_t c = 0; c < pairs; c++) {
            const gf_block *at = blocks + c * work.steps + step;
            vec block[2] = {gf_load_block(at), gf_load_block(at + TILE_STEPS - 1)};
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
            vec_store(work.sums[plane * work.pairs + pair + c] + w * VEC_BYTES, sum[c][w]);
        }
    }
}

/* Joins the planes' sums into rows of the product. */
INLINE void unpack_tile(tile_work work, const tile_job *job, size_t vectors) {
    const size_t stride = job->out_stride;
    uint8_t *out = job->out;
    for (size_t pair = 0; pair < work.pairs; pair++, out += 2 * stride) {
        UNROLL
        for (size_t k = 0; k < vectors * VEC_BYTES; k += VEC_BYTES) {
            vec left = vec_load(work.sums[pair] + k);
            vec right = vec_load(work.sums[(DATA_PLANES - 1) * work.pairs + pair] + k);
            if (UOV_Q == 256) {
                right = vec_xor(right, left);
                left = vec_xor(left, vec_load(work.sums[work.pairs + pair] + k));
            }
            vec_swap_nibbles(&left, &right);
            if (UOV_Q == 256) {
                left = gf_apply(gf_map_of(MAP_FROM_TOWER), left);
                right = gf_apply(gf_map_of(MAP_FROM_TOWER), right);
            }
            vec_store(out + k, left);
            vec_store(out + stride + k, right);
        }
    }
}

INLINE void multiply_tile(tile_work work, const tile_job *job, size_t vectors) {
    const size_t first = job->first_row / TILE_ROWS * TILE_STEPS;
    const size_t end = DIV_UP(job->end_row, TILE_ROWS) * TILE_STEPS;

    pack_tile(work, job, vectors, first, end);
    for (size_t plane = 0; plane < DATA_PLANES; plane++) {
        size_t pair = 0;
        for (; pair + TILE_PAIRS <= work.pairs; pair += TILE_PAIRS) {
            multiply_pairs(work, plane, pair, TILE_PAIRS, vectors, first, end);
        }
        UNROLL
        for (size_t rest = 1; rest < TILE_PAIRS; rest++) {
            if (pair + rest == work.pairs) {
                multiply_pairs(work, plane, pair, rest, vectors, first, end);
            }
        }
    }
    unpack_tile(work, job, vectors);
}

static NO_INLINE void multiply_whole_tile(const tile_work *work, const tile_job *job) {
    multiply_tile(*work, job, TILE_VECTORS);
}

#endif
