/* The ring of polynomials in S, from which T, Q1 and Q2 take their blocks.
 *
 * S is a fixed symmetric l by l matrix. A block of the ring is given by its l coefficients, and
 * multiplying the powers of S by those turns it into a matrix. */
#ifndef SNOVA_RING_H
#define SNOVA_RING_H

#include "ct.h"
#include "matrices.h"

/* The powers of S below l, twice: element (a, b) of S^k is row a l + b and column k of the one, and row k l +
 * a and column b of the other. */
typedef struct {
    SNOVA_MATRIX(by_element, LL, SNOVA_L);
    SNOVA_MATRIX(stacked, LL, SNOVA_L);
} snova_ring;

static inline uint8_t element_of_S(size_t a, size_t b) {
    return (uint8_t)(a + b == 8 ? 9 : 8 - a - b);
}

static NO_INLINE void make_ring(const snova_kernels *kernels, snova_ring *ring) {
    SNOVA_PUBLIC_FACTORS(room, SNOVA_L, SNOVA_L);
    start_workspace(kernels, room, sizeof room);
    memset(ring, 0, sizeof *ring);
    for (size_t a = 0; a < SNOVA_L; a++) {
        for (size_t b = 0; b < SNOVA_L; b++) {
            ring->stacked[a][b] = a == b;
            ring->stacked[SNOVA_L + a][b] = element_of_S(a, b);
        }
    }
    const snova_factors S =
        public_factors_of(kernels, room, VIEW(ring->stacked, SNOVA_L, 0), SNOVA_L, SNOVA_L);
    for (size_t k = 2; k < SNOVA_L; k++) {
        kernels->multiply(VIEW(ring->stacked, k * SNOVA_L, 0), &S, VIEW(ring->stacked, (k - 1) * SNOVA_L, 0),
                          SNOVA_L, 0);
    }
    for (size_t k = 0; k < SNOVA_L; k++) {
        for (size_t a = 0; a < SNOVA_L; a++) {
            for (size_t b = 0; b < SNOVA_L; b++) {
                ring->by_element[a * SNOVA_L + b][k] = ring->stacked[k * SNOVA_L + a][b];
            }
        }
    }
}

/* The l coefficients from this element on. Round 2 replaces a last one that is zero. */
INLINE void read_coefficients(uint8_t c[SNOVA_L], const uint8_t *packed, size_t first) {
    for (size_t k = 0; k < SNOVA_L; k++) {
        c[k] = packed[(first + k) >> 1] >> ((first + k) & 1) * 4 & 15;
    }
    if (SNOVA_ROUND == 2) {
        const size_t instead = 15 - ((c[0] - (size_t)1) & ct_mask_nonzero(c[0]));
        c[SNOVA_L - 1] |= (uint8_t)(instead & ~ct_mask_nonzero(c[SNOVA_L - 1]));
    }
}

/* ring() of each of count columns of coefficients, with element (a, b) in row a l + b. */
static NO_INLINE void ring_of_each(const snova_kernels *kernels, snova_view out, snova_view coefficients,
                                   size_t count, const snova_ring *ring) {
    SNOVA_PUBLIC_FACTORS(room, SNOVA_L, SNOVA_L);
    start_workspace(kernels, room, sizeof room);
    for (size_t a = 0; a < SNOVA_L; a++) {
        multiply_once(kernels, part_of(out, a * SNOVA_L, 0), VIEW(ring->by_element, a * SNOVA_L, 0),
                      coefficients, SNOVA_L, SNOVA_L, count, room);
    }
}

#endif
