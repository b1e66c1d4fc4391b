/* Small helpers on matrices with an element in each byte.
 *
 * A matrix is stored row by row, and its rows are padded so that vector kernels can work on whole vectors.
 * A view is a pointer to one element together with the distance between rows, so any block of a matrix is
 * a view too. */
#ifndef SNOVA_MATRICES_H
#define SNOVA_MATRICES_H

#include "ct.h"
#include "little_endian.h"
#include "snova/kernels.h"
#include "snova/params.h"

#include <string.h>

/* The part of a SNOVA_MATRIX from this row and column on. Kernels do not write to their inputs. */
#define VIEW(matrix, row, column)                                                                            \
    ((snova_view){(uint8_t *)&(matrix) + (row) * sizeof(matrix)[0] + (column), sizeof(matrix)[0]})
#define WHOLE(matrix) VIEW(matrix, 0, 0)

INLINE snova_view part_of(snova_view matrix, size_t row, size_t column) {
    return (snova_view){matrix.at + row * matrix.stride + column, matrix.stride};
}

/* Small matrices with so many columns, whose elements are the rows of a SNOVA_MATRIX in order; and their
 * transposes. */
#define LANES(matrix, columns)                                                                               \
    (&(snova_lanes){(uint8_t *)&(matrix), (columns) * sizeof(matrix)[0], sizeof(matrix)[0]})
#define LANES_T(matrix, columns)                                                                             \
    (&(snova_lanes){(uint8_t *)&(matrix), sizeof(matrix)[0], (columns) * sizeof(matrix)[0]})

/* Rows are added and multiplied with their padding, whose content never reaches a result. For the portable
 * kernels a workspace starts as zeros, so that every byte read has been written. */
static inline void start_workspace(const snova_kernels *kernels, void *work, size_t len) {
    if (kernels->is_portable) {
        memset(work, 0, len);
    }
}

INLINE void unpack(uint8_t *restrict elements, const uint8_t *restrict packed, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        elements[2 * i] = packed[i] & 15;
        elements[2 * i + 1] = packed[i] >> 4;
    }
}

INLINE void pack(uint8_t *restrict packed, const uint8_t *restrict elements, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        packed[i] = (uint8_t)(elements[2 * i] | elements[2 * i + 1] << 4);
    }
}

/* By words. Given short runs of bytes, gcc vectorises across the caller's loops and fills the stack with
 * them. */
INLINE void add_elements(uint8_t *sum, const uint8_t *more, size_t count) {
    size_t at = 0;
    for (; at + sizeof(size_t) <= count; at += sizeof(size_t)) {
        size_t words[2];
        copy_word(&words[0], sum + at, sizeof(size_t));
        copy_word(&words[1], more + at, sizeof(size_t));
        words[0] ^= words[1];
        copy_word(sum + at, &words[0], sizeof(size_t));
    }
    for (; at < count; at++) {
        sum[at] ^= more[at];
    }
}

static NO_INLINE void add_matrix(snova_view sum, snova_view more, size_t rows, size_t columns) {
    /* The barrier keeps the compiler from unrolling this for every shape. */
    rows = ct_barrier(rows);
    for (size_t i = 0; i < rows; i++) {
        add_elements(sum.at + i * sum.stride, more.at + i * more.stride, columns);
    }
}

INLINE void copy_matrix(snova_view out, snova_view in, size_t rows, size_t columns) {
    for (size_t i = 0; i < rows; i++) {
        copy_word(out.at + i * out.stride, in.at + i * in.stride, columns);
    }
}

static inline snova_factors factors_of(const snova_kernels *kernels, uint8_t *room, snova_view matrix,
                                       size_t rows, size_t depth) {
    kernels->prepare(room, matrix, rows, depth, 0);
    return (snova_factors){room, rows, depth, 0, depth, 0};
}

static inline snova_factors public_factors_of(const snova_kernels *kernels, uint8_t *room, snova_view matrix,
                                              size_t rows, size_t depth) {
    kernels->prepare(room, matrix, rows, depth, 1);
    return (snova_factors){room, rows, depth, 0, depth, 1};
}

/* The kernel for a product whose right factor is public. */
#define times_public(kernels) (SNOVA_SMALL ? (kernels)->multiply_public : (kernels)->multiply)

/* out = left right, for a public left that is used once. */
static inline void multiply_once(const snova_kernels *kernels, snova_view out, snova_view left,
                                 snova_view right, size_t rows, size_t depth, size_t columns, uint8_t *room) {
    const snova_factors factors = public_factors_of(kernels, room, left, rows, depth);
    kernels->multiply(out, &factors, right, columns, 0);
}

#endif
