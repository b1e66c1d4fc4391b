/* The large products of verification, for a key in wire format: the blocks of W^T P W for each public matrix.
 */
#ifndef SNOVA_KEY_PRODUCTS_H
#define SNOVA_KEY_PRODUCTS_H

#include "public_map.h"

typedef struct {
    SNOVA_PUBLIC_FACTORS(factors, LR, NL);
    SNOVA_MATRIX(W_P, LR, NL); /* W^T at first */
    union {
        spread_work spread;
        struct {
            public_stream stream;
#if SNOVA_SMALL
            union {
                stream_chunk chunk;
                blocks_work blocks;
            };
#else
            stream_chunk chunk;
            blocks_work blocks;
#endif
        } pass;
    } as;
} products_work;

/* The room of the step after the products. */
typedef struct {
    terms_room room;
    map_work map;
} compare_work;

/* The outputs of the group that starts with output i, once the blocks are there. */
static inline void finish_outputs(const snova_kernels *kernels, uint8_t *value, size_t i,
                                  const map_blocks *blocks, const snova_constants *constants,
                                  compare_work *work) {
#if SNOVA_SMALL
    /* Every product of a verification is public. */
    snova_kernels for_public = *kernels;
    for_public.multiply = kernels->multiply_public;
    kernels = kernels->multiply_public == kernels->multiply ? kernels : &for_public;
#endif
    sum_terms(kernels, value + i * LR, blocks, terms_of_map(kernels, constants, i, &work->room), &work->map);
}

/* Prepares W^T as a left factor. */
static inline void spread_signature(const snova_kernels *kernels, uint8_t *factors, const uint8_t *signature,
                                    const snova_ring *ring, products_work *work) {
    spread(kernels, WHOLE(work->W_P), signature, SNOVA_V + SNOVA_O, ring, &work->as.spread);
    kernels->prepare(factors, WHOLE(work->W_P), LR, NL, 1);
}

/* For each k in turn, once work has the factors and an open stream. */
static inline void multiply_matrix(const snova_kernels *kernels, map_blocks *blocks, size_t k,
                                   const uint8_t *pk, products_work *work) {
    const snova_view W_P = WHOLE(work->W_P);
    const snova_factors W = {work->factors, LR, NL, 0, NL, 1};
    const snova_factors W_of_oil = {work->factors, LR, NL, VL, OL, 1};
    times_top_rows(&work->as.pass.stream, W_P, W, k, &work->as.pass.chunk);
    read_bottom_rows(&work->as.pass.stream, WHOLE(work->as.pass.chunk.rows), k, pk + SNOVA_PK_SEED_BYTES);
    times_public(kernels)(W_P, &W_of_oil, WHOLE(work->as.pass.chunk.rows), NL, 1);
    make_blocks(kernels, blocks, k, &W, W_P, &work->as.pass.blocks);
}

#endif
