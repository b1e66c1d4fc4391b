/* W^T P in 2l - 1 products for each block of X and column of P, instead of l^2, for a P that is kept in
 * memory.
 *
 * Any l elements are f(S) times the first unit vector, for one polynomial f below degree l. So x^T S^k p is a
 * linear function of the product of two polynomials, which follows from their values at 2l - 1 points (Toom's
 * method). Evaluating P costs about what this saves on one X. */
#ifndef SNOVA_EVALUATED_H
#define SNOVA_EVALUATED_H

#include "public_map.h"
#include "toom_tables.h"

enum { POINTS = 2 * SNOVA_L - 1 };

/* Row t of E gives the value at the element t. S^k is the sum over t of I[k][t] E[t]^T E[t]. */
static const struct {
    uint8_t E[POINTS][SNOVA_L], I[SNOVA_L][POINTS], slack[32];
} toom = {.E = TOOM_E, .I = TOOM_I};

/* Each row of blocks is POINTS rows here: one in each plane. */
#define EVALUATED_MATRIX(name, blocks, columns)                                                              \
    _Alignas(32) uint8_t name[POINTS][blocks][SNOVA_STRIDE(columns)]

typedef struct {
    SNOVA_PUBLIC_FACTORS(E, POINTS, SNOVA_L);
    SNOVA_MATRIX(values, POINTS, MAX_OF(NL + OL, (size_t)N_R) + 32 * SNOVA_R);
} evaluate_work;

static snova_factors factors_of_E(const snova_kernels *kernels, evaluate_work *work) {
    return public_factors_of(kernels, work->E, WHOLE(toom.E), POINTS, SNOVA_L);
}

/* Fills an EVALUATED_MATRIX. */
static void evaluate_matrix(const snova_kernels *kernels, uint8_t *out, snova_view in, size_t blocks,
                            size_t columns, evaluate_work *work) {
    const snova_factors E = factors_of_E(kernels, work);
    const size_t stride = SNOVA_STRIDE(columns);
    for (size_t i = 0; i < blocks; i++) {
        kernels->multiply(WHOLE(work->values), &E, part_of(in, i * SNOVA_L, 0), columns, 0);
        for (size_t t = 0; t < POINTS; t++) {
            uint8_t *row = out + (t * blocks + i) * stride;
            memcpy(row, work->values[t], columns);
            memset(row + columns, 0, stride - columns);
        }
    }
}

/* X^T at each point, and I, as left factors. */
typedef struct {
    struct {
        SNOVA_FACTORS(room, SNOVA_R, SNOVA_V + SNOVA_O);
    } at_point[POINTS];
    SNOVA_PUBLIC_FACTORS(room, SNOVA_L, POINTS);
    snova_factors X[POINTS], I;
} evaluated_X;

typedef struct {
    evaluate_work evaluate;
    SNOVA_MATRIX(X_transposed, SNOVA_R, SNOVA_V + SNOVA_O);
} evaluate_X_work;

/* From what spread has left. */
static void evaluate_X(const snova_kernels *kernels, evaluated_X *out, const spread_work *spread,
                       size_t blocks, int is_public, evaluate_X_work *work) {
    const snova_factors E = factors_of_E(kernels, &work->evaluate);
    kernels->multiply(WHOLE(work->evaluate.values), &E, WHOLE(spread->powers), blocks * SNOVA_R, 0);
    for (size_t t = 0; t < POINTS; t++) {
        kernels->transpose(WHOLE(work->X_transposed), (snova_view){work->evaluate.values[t], SNOVA_R}, blocks,
                           SNOVA_R);
        out->X[t] = (is_public ? public_factors_of : factors_of)(kernels, out->at_point[t].room,
                                                                 WHOLE(work->X_transposed), SNOVA_R, blocks);
    }
    out->I = public_factors_of(kernels, out->room, WHOLE(toom.I), SNOVA_L, POINTS);
}

/* W^T P, and room for the partner of an odd last power. Both have the stride of P's rows. */
typedef struct {
    SNOVA_MATRIX(W_P, LR + SNOVA_R, NL + OL);
    SNOVA_MATRIX(values, POINTS *ROUND_UP(SNOVA_R, 2), NL + OL);
} evaluated_product;

static snova_view times_evaluated(const snova_kernels *kernels, evaluated_product *out, const evaluated_X *X,
                                  const uint8_t *P, size_t columns) {
    const size_t stride = SNOVA_STRIDE(columns);
    const snova_view values = {(uint8_t *)out->values, ROUND_UP(SNOVA_R, 2) * stride};
    for (size_t t = 0; t < POINTS; t++) {
        kernels->multiply((snova_view){values.at + t * values.stride, stride}, &X->X[t],
                          (snova_view){(uint8_t *)P + t * X->X[0].depth * stride, stride}, stride, 0);
    }
    kernels->multiply((snova_view){(uint8_t *)out->W_P, SNOVA_R * stride}, &X->I, values, SNOVA_R * stride,
                      0);
    return (snova_view){(uint8_t *)out->W_P, stride};
}

#endif
