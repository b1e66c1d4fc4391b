/* The linear system of a signature: signing, steps 3.2 to 3.4.
 *
 * The small matrices of all terms are multiplied side by side. The sums over an output's terms are then two
 * products, with the constants as their left factors. Element (c, d) of Z is unknown number d o l + c here.
 */
#ifndef SNOVA_LINEAR_SYSTEM_H
#define SNOVA_LINEAR_SYSTEM_H

#include "public_map.h"

/* Row j of matrix k holds (S^j.V)^T F12[k], or (S^j.V)^T F21[k]^T. */
typedef struct {
    _Alignas(SNOVA_ALIGNMENT) uint8_t of_matrix[SNOVA_M][SNOVA_L][SNOVA_STRIDE(R_OL)];
} oil_products;

/* All that the system needs of the vinegar. */
typedef struct {
    map_blocks blocks;
    oil_products F12, F21;
} vinegar_products;

static NO_INLINE void keep_rows(oil_products *out, size_t k, snova_view W_F) {
    for (size_t j = 0; j < SNOVA_L; j++) {
        copy_matrix((snova_view){out->of_matrix[k][j], OL}, part_of(W_F, j * SNOVA_R, 0), SNOVA_R, OL);
    }
}

typedef struct {
    SNOVA_MATRIX(L, EQUATIONS, EQUATIONS / 2); /* packed */
    SNOVA_BYTES(y, EQUATIONS);
} linear_system;

/* The steps go from one of these to another, and end with G in the first and H^T in the second. */
typedef union {
    SNOVA_MATRIX(by_term, TERMS, R_OL);
    SNOVA_MATRIX(lanes, R_OL, TERMS);
} term_matrices;

typedef struct {
    SNOVA_PUBLIC_FACTORS(factors, RR, SNOVA_N);
    SNOVA_MATRIX(G_B, LR, R_OL + SNOVA_SLACK);
    SNOVA_MATRIX(A_H, RR, L_OL + SNOVA_SLACK);
    uint8_t rows[LR][EQUATIONS + SNOVA_SLACK];
} rows_work;

typedef struct {
    term_matrices G;
    SNOVA_MATRIX(H_transposed, TERMS, L_OL);
    union {
        combine_work combine;
        term_matrices other;
        rows_work rows;
    } as;
} terms_work;

typedef struct {
    terms_room room;
    union {
        terms_work terms;
        map_work map;
    } as;
} system_work;

/* For every term, the transpose of F12^T (Q1.V) or of F21 (Q2.V), in the other lanes. */
static void combine_rows(const snova_kernels *kernels, const oil_products *products, size_t column,
                         const snova_terms *terms, terms_work *work) {
    for (size_t k = 0; k < SNOVA_M; k++) {
        combine_for_terms(kernels, WHOLE(work->G.by_term), terms, k, column, WHOLE(products->of_matrix[k]),
                          SNOVA_L, R_OL, &work->as.combine);
    }
    kernels->transpose(WHOLE(work->as.other.lanes), WHOLE(work->G.by_term), TERMS, R_OL);
}

/* A Q is symmetric, and acts on each run of l columns of a transposed matrix. */
static void make_terms(const snova_kernels *kernels, const vinegar_products *products,
                       const snova_terms *terms, terms_work *work) {
    const snova_lanes *one = LANES(work->G.lanes, OL);
    const snova_lanes *other = LANES(work->as.other.lanes, OL);
    const snova_lanes *runs_of_one = LANES_T(work->G.lanes, SNOVA_L);
    const snova_lanes *runs_of_other = LANES_T(work->as.other.lanes, SNOVA_L);

    combine_rows(kernels, &products->F21, Q2_COLUMN, terms, work);
    kernels->multiply_each(one, LANES_T(terms->B, SNOVA_L), other,
                           &(snova_shape){SNOVA_L, SNOVA_R, OL, TERMS});
    kernels->multiply_each(runs_of_other, LANES(terms->Q1, SNOVA_L), runs_of_one,
                           &(snova_shape){SNOVA_L, SNOVA_L, OL, TERMS});
    kernels->transpose(WHOLE(work->H_transposed), WHOLE(work->as.other.lanes), L_OL, TERMS);

    combine_rows(kernels, &products->F12, Q1_COLUMN, terms, work);
    kernels->multiply_each(runs_of_one, LANES(terms->Q2, SNOVA_L), runs_of_other,
                           &(snova_shape){SNOVA_L, SNOVA_L, SNOVA_R * SNOVA_O, TERMS});
    kernels->multiply_each(other, LANES(terms->A, SNOVA_R), one, &(snova_shape){SNOVA_R, SNOVA_R, OL, TERMS});
    kernels->transpose(WHOLE(work->G.by_term), WHOLE(work->as.other.lanes), R_OL, TERMS);
}

/* The rows of L for the group's output i. Runs are written whole words long, each over the excess of the one
 * before. */
static void make_rows(const snova_kernels *kernels, snova_view L, size_t i, const snova_terms *terms,
                      terms_work *work) {
    rows_work *sums = &work->as.rows;
    const size_t first = i * SNOVA_N;
    multiply_once(kernels, WHOLE(sums->G_B), VIEW(terms->B, 0, first), VIEW(work->G.by_term, first, 0), LR,
                  SNOVA_N, R_OL, sums->factors);
    multiply_once(kernels, WHOLE(sums->A_H), VIEW(terms->A, 0, first), VIEW(work->H_transposed, first, 0), RR,
                  SNOVA_N, L_OL, sums->factors);
    for (size_t x = 0; x < SNOVA_R; x++) {
        for (size_t w = 0; w < SNOVA_L; w++) {
            UNROLL
            for (size_t d = 0; d < SNOVA_R; d++) {
                uint8_t run[ROUND_UP(OL, DIV_UP(SNOVA_TILE, 2))];
                memcpy(run, &sums->G_B[d * SNOVA_L + w][x * OL], sizeof run);
                add_elements(run, &sums->A_H[x * SNOVA_R + d][w * OL], sizeof run);
                memcpy(&sums->rows[x * SNOVA_L + w][d * OL], run, sizeof run);
            }
        }
    }
    for (size_t row = 0; row < LR; row++) {
        pack(L.at + row * L.stride, sums->rows[row], EQUATIONS / 2);
    }
}

static NO_INLINE void make_system(const snova_kernels *kernels, linear_system *system,
                                  const vinegar_products *products, const snova_constants *constants,
                                  system_work *work) {
    for (size_t first = 0; first < SNOVA_O; first += GROUP_OUTPUTS) {
        const snova_terms *terms = terms_of(kernels, constants, first, &work->room);
        sum_terms(kernels, system->y + first * LR, &products->blocks, terms, &work->as.map);
        make_terms(kernels, products, terms, &work->as.terms);
        for (size_t i = 0; i < GROUP_OUTPUTS; i++) {
            make_rows(kernels, VIEW(system->L, (first + i) * LR, 0), i, terms, &work->as.terms);
        }
    }
}

#endif
