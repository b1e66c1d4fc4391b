/* The public map, as two large products and a little for each term.
 *
 * W is X, S.X, ... S^(l-1).X side by side. Each Q is a polynomial in S, so every term of a public matrix P is
 * a combination of the r by r blocks of W^T P W. */
#ifndef SNOVA_PUBLIC_MAP_H
#define SNOVA_PUBLIC_MAP_H

#include "constants.h"

enum { N_R = (SNOVA_V + SNOVA_O) * SNOVA_R };

typedef struct {
    SNOVA_MATRIX(powers, LL, N_R); /* row k l + a has that row of every block of S^k.X */
    union {
        uint8_t X[NL * SNOVA_R];
        SNOVA_MATRIX(W, NL, LR);
    } as;
} spread_work;

/* W^T, from a packed X of so many blocks. */
INLINE void spread(const snova_kernels *kernels, snova_view out, const uint8_t *X, size_t blocks,
                   const snova_ring *ring, spread_work *work) {
    SNOVA_PUBLIC_FACTORS(room, LL - SNOVA_L, SNOVA_L);
    start_workspace(kernels, room, sizeof room);
    unpack(work->as.X, X, blocks * LR / 2);
    for (size_t i = 0; i < blocks; i++) {
        copy_matrix(VIEW(work->powers, 0, i * SNOVA_R), (snova_view){work->as.X + i * LR, SNOVA_R}, SNOVA_L,
                    SNOVA_R);
    }
    multiply_once(kernels, VIEW(work->powers, SNOVA_L, 0), VIEW(ring->stacked, SNOVA_L, 0),
                  WHOLE(work->powers), LL - SNOVA_L, SNOVA_L, blocks * SNOVA_R, room);
    for (size_t i = 0; i < blocks; i++) {
        UNROLL
        for (size_t k = 0; k < SNOVA_L; k++) {
            copy_matrix(VIEW(work->as.W, i * SNOVA_L, k * SNOVA_R),
                        VIEW(work->powers, k * SNOVA_L, i * SNOVA_R), SNOVA_L, SNOVA_R);
        }
    }
    kernels->transpose(out, WHOLE(work->as.W), blocks * SNOVA_L, LR);
}

/* The blocks of each (W^T P[k] W)^T, a row each. */
typedef struct {
    _Alignas(SNOVA_ALIGNMENT) uint8_t of_matrix[SNOVA_M][LL][SNOVA_STRIDE(RR)];
} map_blocks;

static NO_INLINE void keep_blocks(map_blocks *out, size_t k, snova_view product) {
    for (size_t row = 0; row < SNOVA_L; row++) {
        for (size_t y = 0; y < SNOVA_R; y++) {
            copy_matrix(VIEW(out->of_matrix[k], row * SNOVA_L, y * SNOVA_R),
                        (snova_view){part_of(product, row * SNOVA_R + y, 0).at, SNOVA_R}, SNOVA_L, SNOVA_R);
        }
    }
}

/* The second product is made for so many matrices side by side, which fills vectors better. */
enum { MATRICES_AT_ONCE = SNOVA_SMALL ? 1 : SNOVA_M };

typedef struct {
    SNOVA_MATRIX(P_W, NL, (MATRICES_AT_ONCE - 1) * LR + ROUND_UP(LR, SNOVA_TILE));
    SNOVA_MATRIX(W_P_W, LR, MATRICES_AT_ONCE *LR);
} blocks_work;

/* The same from W^T P[k], for each k in turn. */
static inline void make_blocks(const snova_kernels *kernels, map_blocks *out, size_t k,
                               const snova_factors *W, snova_view W_P, blocks_work *work) {
    const size_t place = MATRICES_AT_ONCE == 1 ? 0 : k;
    kernels->transpose(VIEW(work->P_W, 0, place * LR), W_P, LR, W->depth);
    if (place + 1 == MATRICES_AT_ONCE) {
        (W->is_public ? times_public(kernels) : kernels->multiply)(WHOLE(work->W_P_W), W, WHOLE(work->P_W),
                                                                   MATRICES_AT_ONCE * LR, 0);
        for (size_t i = 0; i < MATRICES_AT_ONCE; i++) {
            keep_blocks(out, MATRICES_AT_ONCE == 1 ? k : i, VIEW(work->W_P_W, 0, i * LR));
        }
    }
}

typedef struct {
    SNOVA_PUBLIC_FACTORS(factors, MATRIX_TERMS, LL);
    SNOVA_MATRIX(rows, MATRIX_TERMS, MAX_OF((size_t)RR, R_OL));
} combine_work;

/* Gives each term of matrix k its row of out: the combination of depth rows, by its coefficients from this
 * column on. */
INLINE void combine_for_terms(const snova_kernels *kernels, snova_view out, const snova_terms *terms,
                              size_t k, size_t column, snova_view rows, size_t depth, size_t columns,
                              combine_work *work) {
    multiply_once(kernels, WHOLE(work->rows), VIEW(terms->coefficients[k], 0, column), rows, terms->count[k],
                  depth, columns, work->factors);
    for (size_t t = 0; t < terms->count[k]; t++) {
        memcpy(out.at + terms->term[k][t] * out.stride, work->rows[t], SNOVA_STRIDE(columns));
    }
}

/* Each step reads one of the two and writes the other. */
typedef struct {
    union {
        SNOVA_MATRIX(by_term, TERMS, RR);
        SNOVA_MATRIX(times_B, LR, TERMS); /* transposed */
    } one;
    union {
        combine_work combine;
        SNOVA_MATRIX(lanes, RR, TERMS);
    } other;
} map_work;

/* The outputs of one group. */
static NO_INLINE void sum_terms(const snova_kernels *kernels, uint8_t *value, const map_blocks *blocks,
                                const snova_terms *terms, map_work *work) {
    for (size_t k = 0; k < SNOVA_M; k++) {
        combine_for_terms(kernels, WHOLE(work->one.by_term), terms, k, Q2_Q1_COLUMN,
                          WHOLE(blocks->of_matrix[k]), LL, RR, &work->other.combine);
    }
    /* The lanes get the transpose of (Q1.X)^T P (Q2.X), and then the whole term. */
    kernels->transpose(WHOLE(work->other.lanes), WHOLE(work->one.by_term), TERMS, RR);
    kernels->multiply_each(LANES(work->one.times_B, SNOVA_R), LANES_T(terms->B, SNOVA_L),
                           LANES(work->other.lanes, SNOVA_R),
                           &(snova_shape){SNOVA_L, SNOVA_R, SNOVA_R, TERMS});
    kernels->multiply_each(LANES(work->other.lanes, SNOVA_L), LANES(terms->A, SNOVA_R),
                           LANES_T(work->one.times_B, SNOVA_R),
                           &(snova_shape){SNOVA_R, SNOVA_R, SNOVA_L, TERMS});
    kernels->transpose(WHOLE(work->one.by_term), WHOLE(work->other.lanes), LR, TERMS);
    for (size_t i = 0; i < GROUP_OUTPUTS; i++) {
        uint8_t sum[ROUND_UP(LR, SNOVA_TILE)] = {0};
        for (size_t a = 0; a < SNOVA_N; a++) {
            add_elements(sum, work->one.by_term[i * SNOVA_N + a], sizeof sum);
        }
        memcpy(value + i * LR, sum, LR);
    }
}

#endif
