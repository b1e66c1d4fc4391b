/* The constants A, B, Q1 and Q2 of the terms, laid out for the kernels. All of them are public.
 *
 * Each output of the public map is a sum of N terms, and each term has four small constant matrices. The
 * same element of every term lies in one row, so that a vector multiplies many terms side by side. */
#ifndef SNOVA_TERMS_H
#define SNOVA_TERMS_H

#include "field/gf.h"
#include "ring.h"

/* Where each of the four runs starts, in elements. */
enum {
    A_AT = 0,
    B_AT = A_AT + SNOVA_O * SNOVA_N * RR,
    Q1_AT = B_AT + SNOVA_O * SNOVA_N * LR,
    Q2_AT = Q1_AT + SNOVA_O * SNOVA_N * SNOVA_L,
    CONSTANT_BYTES = (Q2_AT + SNOVA_O * SNOVA_N * SNOVA_L) / 2
};

/* The terms of a group of outputs are worked on side by side. More of them fill vectors better, and take more
 * memory. */
enum {
    GROUP_OUTPUTS = SNOVA_SMALL     ? 1
                    : SNOVA_O == 10 ? 5
                                    : SNOVA_O,
    TERMS = GROUP_OUTPUTS * SNOVA_N,
    /* At most so many of them use one public matrix. */
    MATRIX_TERMS = GROUP_OUTPUTS * (SNOVA_N / SNOVA_M) +
                   MIN_OF(GROUP_OUTPUTS, SNOVA_N % SNOVA_M) * DIV_UP(GROUP_OUTPUTS, SNOVA_M)
};

_Static_assert(TERMS < 256 && SNOVA_O % GROUP_OUTPUTS == 0,
               "terms are counted in a byte, and groups are equal");

/* A row of coefficients has those of Q1, those of Q2, and then every product of one of Q2 and one of Q1. */
enum { Q1_COLUMN = 0, Q2_COLUMN = SNOVA_L, Q2_Q1_COLUMN = 2 * SNOVA_L };

/* Term a of the group's output i is column i N + a. The prepare kernel reads past the end of the
 * coefficients, A and B, so none of them may come last. */
typedef struct {
    /* The terms that use each public matrix. */
    uint8_t coefficients[SNOVA_M][MATRIX_TERMS][Q2_Q1_COLUMN + LL];
    uint8_t term[SNOVA_M][MATRIX_TERMS];
    uint8_t count[SNOVA_M];
    SNOVA_MATRIX(A, RR, TERMS);
    SNOVA_MATRIX(B, LR, TERMS);
    SNOVA_MATRIX(Q1, LL, TERMS);
    SNOVA_MATRIX(Q2, LL, TERMS);
    uint8_t q1[SNOVA_L][SNOVA_STRIDE(TERMS)], q2[SNOVA_L][SNOVA_STRIDE(TERMS)];
} snova_terms;

static uint8_t product_var(uint8_t a, uint8_t b) {
    static const uint8_t logarithm[16] = {29, 0, 1, 4, 2, 8, 5, 10, 3, 14, 9, 7, 6, 13, 11, 12};
    static const uint8_t power[59] = {1, 2, 4, 8, 3, 6, 12, 11, 5, 10, 7, 14, 15, 13, 9,
                                      1, 2, 4, 8, 3, 6, 12, 11, 5, 10, 7, 14, 15, 13};
    return power[logarithm[a & 15] + logarithm[b & 15]];
}

static int is_invertible_var(const uint8_t *matrix) {
    uint8_t rows[SNOVA_L][SNOVA_L];
    memcpy(rows, matrix, sizeof rows);
    UNROLL
    for (size_t p = 0; p < SNOVA_L; p++) {
        for (size_t i = p + 1; rows[p][p] == 0 && i < SNOVA_L; i++) {
            add_elements(rows[p], rows[i], SNOVA_L);
        }
        if (rows[p][p] == 0) {
            return 0;
        }
        for (size_t i = p + 1; i < SNOVA_L; i++) {
            for (size_t j = p + 1; j < SNOVA_L; j++) {
                rows[i][j] = product_var(rows[p][p], rows[i][j]) ^ product_var(rows[i][p], rows[p][j]);
            }
        }
    }
    return 1;
}

/* An A or a B of so many elements, into a column. Only when r = l are they repaired; the additions
 * accumulate. */
INLINE void place_matrix_var(snova_view column, const uint8_t *packed, size_t first, size_t elements) {
    uint8_t matrix[RR];
    for (size_t e = 0; e < elements; e++) {
        matrix[e] = gf_element(16, packed, first + e);
    }
    for (uint8_t e = 1; LR == LL && e < 16 && !is_invertible_var(matrix); e++) {
        for (size_t a = 0; a < SNOVA_L; a++) {
            for (size_t b = 0; b < SNOVA_L; b++) {
                matrix[a * SNOVA_L + b] ^= product_var(e, element_of_S(a, b));
            }
        }
    }
    copy_matrix(column, (snova_view){matrix, 1}, elements, 1);
}

static void place_term_var(snova_terms *out, size_t column, size_t k, const uint8_t *packed, size_t term) {
    uint8_t *q = out->coefficients[k][out->count[k]];
    out->term[k][out->count[k]++] = (uint8_t)column;
    place_matrix_var(VIEW(out->A, 0, column), packed, A_AT + term * RR, RR);
    place_matrix_var(VIEW(out->B, 0, column), packed, B_AT + term * LR, LR);
    read_coefficients(q + Q1_COLUMN, packed, Q1_AT + term * SNOVA_L);
    read_coefficients(q + Q2_COLUMN, packed, Q2_AT + term * SNOVA_L);
    for (size_t i = 0; i < SNOVA_L; i++) {
        out->q1[i][column] = q[Q1_COLUMN + i];
        out->q2[i][column] = q[Q2_COLUMN + i];
        for (size_t j = 0; j < SNOVA_L; j++) {
            q[Q2_Q1_COLUMN + i * SNOVA_L + j] = product_var(q[Q2_COLUMN + i], q[Q1_COLUMN + j]);
        }
    }
}

/* The group that starts with this output. Without a ring, Q1 and Q2 get only their coefficients. */
static NO_INLINE void place_terms_var(const snova_kernels *kernels, snova_terms *out, size_t first,
                                      const uint8_t packed[CONSTANT_BYTES], const snova_ring *ring) {
    memset(out, 0, sizeof *out);
    for (size_t i = 0; i < GROUP_OUTPUTS; i++) {
        /* k = (first + i + a) mod m, and o is at most m. */
        for (size_t a = 0, k = first + i; a < SNOVA_N; a++, k = k + 1 == SNOVA_M ? 0 : k + 1) {
            place_term_var(out, i * SNOVA_N + a, k, packed, (first + i) * SNOVA_N + a);
        }
    }
    if (ring != NULL) {
        ring_of_each(kernels, WHOLE(out->Q1), WHOLE(out->q1), TERMS, ring);
        ring_of_each(kernels, WHOLE(out->Q2), WHOLE(out->q2), TERMS, ring);
    }
}

_Static_assert(SNOVA_O <= SNOVA_M, "an output's number is that of its first matrix");

#endif
