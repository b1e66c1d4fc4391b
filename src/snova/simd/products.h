/* Vector kernels that multiply matrices. One look-up multiplies a row by two elements of the left factor, and
 * one GFNI instruction two rows by four. */
#ifndef SNOVA_PRODUCTS_H
#define SNOVA_PRODUCTS_H

#include "field/gf_vec.h"
#include "little_endian.h"
#include "snova/kernels.h"

#define MOST_PAIRS 4
#define MOST_VECTORS (COMBINATION_VECTORS >= 16 ? 4 : 3)
#define MOST_STEPS (VEC_LANES == 4 ? 2 : 1) /* two products are added with one vpternlog */
#define MOST_DEPTH 8
/* Of the small matrices, to stay within the stack that is wiped. Only logarithms gain much from more. */
#define ROWS_AT_ONCE (VEC_LANES < 4 && GF_BLOCK_DEPTH == 1 ? 8 : 4)

_Static_assert(GF_BLOCK_BYTES <= SNOVA_TILE && GF_BLOCK_BYTES * LANE_BYTES % SNOVA_ALIGNMENT == 0,
               "SNOVA_FACTORS is room enough");

/* Rows are padded to less than the widest vector, so the last may have to be cut. */
INLINE vec load_up_to(const uint8_t *bytes, size_t len) {
    return vec_load_within(bytes, 0, MAX_OF(SNOVA_STRIDE(len), VEC_LEAST_BYTES));
}

INLINE void store_up_to(uint8_t *bytes, size_t len, vec a) {
    vec_store_within(bytes, 0, MAX_OF(SNOVA_STRIDE(len), VEC_LEAST_BYTES), a);
}

/* The blocks of one pair of rows. */
INLINE size_t blocks_in(size_t depth) {
    return ROUND_UP(DIV_UP(depth, GF_BLOCK_DEPTH), LANE_BYTES);
}

/* Where blocks are tables, making one costs more than using it a few times. So a public pair is only the
 * offset of its table in a list of all 256, which stays in the first-level cache. */
#define LISTED (GF_BLOCK_DEPTH == 1)

#define TIMES_X(p) (((p) << 1 & 0xee) ^ ((p) >> 3 & 0x11) * 3)
#define HALF_TABLE(p, x_p, x2_p)                                                                             \
    ((p)*0x0100010001000100U ^ (x_p)*0x0101000001010000U ^ (x2_p)*0x0101010100000000U)
#define TABLE_OF(half, x3_p)                                                                                 \
    { half, (half) ^ (x3_p)*0x0101010101010101U }
#define TABLE(p) TABLE_OF(HALF_TABLE(p, TIMES_X(p), TIMES_X(TIMES_X(p))), TIMES_X(TIMES_X(TIMES_X(p))))
#define TABLES_4(p) TABLE(p), TABLE((p) + 1), TABLE((p) + 2), TABLE((p) + 3)
#define TABLES_16(p) TABLES_4(p), TABLES_4((p) + 4), TABLES_4((p) + 8), TABLES_4((p) + 12)
#define TABLES_64(p) TABLES_16(p), TABLES_16((p) + 16), TABLES_16((p) + 32), TABLES_16((p) + 48)

static _Alignas(CACHE_LINE) const uint64_t all_tables[256][2] = {TABLES_64(0), TABLES_64(64), TABLES_64(128),
                                                                 TABLES_64(192)};

INLINE size_t factor_bytes(int listed) {
    return listed ? sizeof(uint16_t) : sizeof(gf_block);
}

INLINE vec load_factor(const uint8_t *factor, int listed) {
    return gf_load_block(
        (const gf_block *)(listed ? (const uint8_t *)all_tables + little_endian_load(factor, 2) : factor));
}

static void snova_prepare(uint8_t *out, snova_view in, size_t rows, size_t depth, int is_public) {
    const int listed = LISTED && is_public;
    for (size_t i = 0; i < rows; i += 2, in.at += 2 * in.stride) {
        const uint8_t *second = i + 1 < rows ? in.at + in.stride : in.at;
        for (size_t k = 0; k < depth;
             k += GF_BLOCK_DEPTH * LANE_BYTES, out += LANE_BYTES * factor_bytes(listed)) {
            const vec a = GF_BLOCK_DEPTH == 1 ? vec_load_lane(in.at + k) : load_up_to(in.at + k, 32);
            const vec b = GF_BLOCK_DEPTH == 1 ? vec_load_lane(second + k) : load_up_to(second + k, 32);
            if (listed) {
                vec_store_lane(out, vec_zip8(vec_raise_nibbles(a), b, 0));
                vec_store_lane(out + LANE_BYTES, vec_zip8(vec_raise_nibbles(a), b, 1));
            } else {
                uint8_t pairs[VEC_BYTES];
                vec_store(pairs, vec_or(a, vec_raise_nibbles(b)));
                gf_prepare_blocks((gf_block *)out, pairs);
            }
        }
    }
}

typedef struct {
    snova_view out, right;
    const uint8_t *factors;
    size_t pair_bytes, count;
    int add, listed; /* the latter a constant */
} tile_job;

/* Adds one or two blocks' worth of rows, or at the end a single row. */
INLINE void add_rows(vec sum[MOST_PAIRS][MOST_VECTORS], const tile_job *job, const uint8_t *factors,
                     const uint8_t *row, size_t rows, size_t pairs, size_t len) {
    const size_t steps = DIV_UP(rows, GF_BLOCK_DEPTH);
    vec data[MOST_VECTORS][MOST_STEPS];
    UNROLL
    for (size_t k = 0; k < VECTORS(len) * steps; k++) {
        const size_t at = k / steps * VEC_BYTES;
        const uint8_t *from = row + k % steps * GF_BLOCK_DEPTH * job->right.stride + at;
        vec elements = load_up_to(from, len - at);
        if (rows > steps) {
            elements = vec_or(elements, vec_raise_nibbles(load_up_to(from + job->right.stride, len - at)));
        }
        data[k / steps][k % steps] = vec_pin(elements);
    }
    UNROLL
    for (size_t c = 0; c < pairs; c++, factors += job->pair_bytes) {
        const vec block[2] = {load_factor(factors, job->listed),
                              load_factor(factors + (steps - 1) * factor_bytes(job->listed), job->listed)};
        UNROLL
        for (size_t w = 0; w < VECTORS(len); w++) {
            vec product = gf_mul_block(data[w][0], block[0]);
            if (steps == 2) {
                product = vec_xor(product, gf_mul_block(data[w][steps - 1], block[1]));
            }
            sum[c][w] = vec_pin(vec_xor(sum[c][w], product));
        }
    }
}

/* Some pairs of rows by len columns, with every sum in a register. */
INLINE void multiply_tile(const tile_job *job, size_t pairs, size_t len) {
    vec sum[MOST_PAIRS][MOST_VECTORS];
    UNROLL
    for (size_t k = 0; k < pairs * VECTORS(len); k++) {
        sum[k / VECTORS(len)][k % VECTORS(len)] = vec_splat(0);
    }
    const uint8_t *factors = job->factors;
    const uint8_t *row = job->right.at;
    const size_t most = MOST_STEPS * GF_BLOCK_DEPTH;
    const size_t step = MOST_STEPS * factor_bytes(job->listed);
    for (const uint8_t *end = factors + job->count / most * step; factors < end; factors += step) {
        add_rows(sum, job, factors, row, most, pairs, len);
        row += most * job->right.stride;
    }
    if (MOST_STEPS == 2 && (job->count & GF_BLOCK_DEPTH) != 0) {
        add_rows(sum, job, factors, row, GF_BLOCK_DEPTH, pairs, len);
        factors += factor_bytes(job->listed);
        row += GF_BLOCK_DEPTH * job->right.stride;
    }
    if (job->count % GF_BLOCK_DEPTH != 0) {
        add_rows(sum, job, factors, row, 1, pairs, len);
    }
    const snova_view out = job->out;
    const int add = job->add;
    UNROLL
    for (size_t k = 0; k < pairs * VECTORS(len); k++) {
        const size_t c = k / VECTORS(len);
        const size_t at = k % VECTORS(len) * VEC_BYTES;
        uint8_t *first = out.at + 2 * c * out.stride + at;
        vec low = vec_low_nibbles(sum[c][k % VECTORS(len)]);
        vec high = vec_high_nibbles(sum[c][k % VECTORS(len)]);
        if (add) {
            low = vec_xor(low, load_up_to(first, len - at));
            high = vec_xor(high, load_up_to(first + out.stride, len - at));
        }
        store_up_to(first, len - at, low);
        store_up_to(first + out.stride, len - at, high);
    }
}

INLINE void multiply_strip(tile_job job, size_t pairs, size_t len, int listed) {
    job.listed = listed;
    const size_t most = MIN_OF(MOST_PAIRS, COMBINATION_VECTORS / VECTORS(len));
    for (; pairs >= most; pairs -= most) {
        multiply_tile(&job, most, len);
        job.out.at += 2 * most * job.out.stride;
        job.factors += most * job.pair_bytes;
    }
    UNROLL
    for (size_t rest = 1; rest < most; rest++) {
        if (pairs == rest) {
            multiply_tile(&job, rest, len);
        }
    }
}

/* Each width is a function of its own, since compilers are slow on long ones. Width 0 is a cut vector. */
#define DEFINE_STRIPS(vectors)                                                                               \
    static void strip_##vectors(const tile_job *job, size_t pairs) {                                         \
        if ((vectors) <= MOST_VECTORS && ((vectors) > 0 || VEC_BYTES > VEC_LEAST_BYTES)) {                   \
            multiply_strip(*job, pairs,                                                                      \
                           (vectors) == 0 ? VEC_LEAST_BYTES : MIN_OF(vectors, MOST_VECTORS) * VEC_BYTES, 0); \
        }                                                                                                    \
    }                                                                                                        \
    static void listed_strip_##vectors(const tile_job *job, size_t pairs) {                                  \
        if (LISTED && (vectors) <= MOST_VECTORS && ((vectors) > 0 || VEC_BYTES > VEC_LEAST_BYTES)) {         \
            multiply_strip(*job, pairs,                                                                      \
                           (vectors) == 0 ? VEC_LEAST_BYTES : MIN_OF(vectors, MOST_VECTORS) * VEC_BYTES, 1); \
        }                                                                                                    \
    }
DEFINE_STRIPS(0)
DEFINE_STRIPS(1)
DEFINE_STRIPS(2)
DEFINE_STRIPS(3)
DEFINE_STRIPS(4)

static void snova_multiply(snova_view out, const snova_factors *left, snova_view right, size_t columns,
                           int add) {
    static void (*const strips[2][5])(const tile_job *, size_t) = {
        {strip_0, strip_1, strip_2, strip_3, strip_4},
        {listed_strip_0, listed_strip_1, listed_strip_2, listed_strip_3, listed_strip_4}};
    const int listed = LISTED && left->is_public;
    const size_t pairs = DIV_UP(left->rows, 2);
    const size_t padded = ROUND_UP(columns, VEC_LEAST_BYTES);
    tile_job job = {out,
                    right,
                    left->prepared + left->first / GF_BLOCK_DEPTH * factor_bytes(listed),
                    blocks_in(left->depth) * factor_bytes(listed),
                    left->count,
                    add,
                    0};
    for (size_t left_over = padded / VEC_BYTES; left_over > 0;) {
        /* A strip of one vector is slow, so none is left for the end. */
        const size_t vectors = left_over == MOST_VECTORS + 1 ? 2 : MIN_OF(left_over, MOST_VECTORS);
        strips[listed][vectors](&job, pairs);
        left_over -= vectors;
        job.out.at += vectors * VEC_BYTES;
        job.right.at += vectors * VEC_BYTES;
    }
    if (padded % VEC_BYTES != 0) {
        strips[listed][0](&job, pairs);
    }
}

/* One vector of the small matrices, which starts at this column. */
INLINE void multiply_lanes(snova_lanes out, snova_lanes a, snova_lanes b, snova_shape shape, size_t at) {
    const size_t len = shape.count - at;
    vec left[ROWS_AT_ONCE][MOST_DEPTH];
    for (size_t i = 0; i < shape.rows; i++) {
        for (size_t k = 0; k < shape.depth; k++) {
            left[i][k] = gf_to_bytewise(load_up_to(a.at + i * a.i_stride + k * a.j_stride + at, len));
        }
    }
    for (size_t j = 0; j < shape.columns; j++) {
        vec right[MOST_DEPTH];
        UNROLL
        for (size_t k = 0; k < shape.depth; k++) {
            right[k] = gf_to_bytewise(load_up_to(b.at + k * b.i_stride + j * b.j_stride + at, len));
        }
        for (size_t i = 0; i < shape.rows; i++) {
            vec sum = gf_bytewise_mul(left[i][0], right[0]);
            UNROLL
            for (size_t k = 1; k < shape.depth; k++) {
                sum = vec_xor(sum, gf_bytewise_mul(left[i][k], right[k]));
            }
            store_up_to(out.at + i * out.i_stride + j * out.j_stride + at, len, gf_from_bytewise(sum));
        }
    }
}

static void snova_multiply_each(const snova_lanes *out, const snova_lanes *a, const snova_lanes *b,
                                const snova_shape *shape) {
    for (size_t i = 0; i < shape->rows; i += ROWS_AT_ONCE) {
        const snova_lanes out_rows = {out->at + i * out->i_stride, out->i_stride, out->j_stride};
        const snova_lanes a_rows = {a->at + i * a->i_stride, a->i_stride, a->j_stride};
        for (size_t at = 0; at < shape->count; at += VEC_BYTES) {
            UNROLL
            for (size_t depth = 2; depth <= MOST_DEPTH; depth++) {
                if (shape->depth == depth && depth != 3 && depth != 7) {
                    multiply_lanes(out_rows, a_rows, *b,
                                   (snova_shape){MIN_OF(ROWS_AT_ONCE, shape->rows - i), depth, shape->columns,
                                                 shape->count},
                                   at);
                }
            }
        }
    }
}

#endif
