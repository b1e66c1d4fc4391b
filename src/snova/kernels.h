/* What a backend gives SNOVA: products of matrices over GF(16), and a solver. One copy serves every set.
 *
 * A matrix has one element in each byte, unless it is called packed. Vector kernels work in whole vectors and
 * tiles, so they may read and write anywhere within the padding that SNOVA_MATRIX gives. Branches and
 * addresses depend on dimensions and public factors alone. Kernels cannot fail and do not allocate; the
 * caller wipes buffers and stack. */
#ifndef SNOVA_KERNELS_H
#define SNOVA_KERNELS_H

#include "compiler.h"
#include "namespace.h"

#include <stddef.h>
#include <stdint.h>

/* Without a heap, memory counts for more than time, and only the portable kernels serve. */
#ifdef PQOV_NO_HEAP
#define SNOVA_SMALL 1
#else
#define SNOVA_SMALL 0
#endif

#define SNOVA_ALIGNMENT (SNOVA_SMALL ? sizeof(size_t) : 32)
#define SNOVA_TILE (SNOVA_SMALL ? 1 : 16)
#define SNOVA_SLACK (SNOVA_SMALL ? 0 : 16)

#define SNOVA_STRIDE(columns) ROUND_UP((size_t)(columns), SNOVA_ALIGNMENT)
#define SNOVA_BYTES(name, len) _Alignas(SNOVA_ALIGNMENT) uint8_t name[SNOVA_STRIDE(len)]
#define SNOVA_MATRIX(name, rows, columns)                                                                    \
    _Alignas(SNOVA_ALIGNMENT) uint8_t name[ROUND_UP((size_t)(rows), SNOVA_TILE)][SNOVA_STRIDE(columns)]

/* Room for a matrix as the left factor of a product, in any backend's form. */
#define SNOVA_FACTORS(name, rows, depth)                                                                     \
    SNOVA_BYTES(name, DIV_UP((size_t)(rows), 2) * ROUND_UP((size_t)(depth), SNOVA_TILE) * SNOVA_TILE)

#define SNOVA_PUBLIC_FACTORS(name, rows, depth)                                                              \
    SNOVA_BYTES(name, DIV_UP((size_t)(rows), 2) * ROUND_UP((size_t)(depth), 2 * SNOVA_TILE) *                \
                          DIV_UP(SNOVA_TILE, 4))

/* Room for the solver, for systems in step, and for the inverse of a matrix in any backend's form. */
#define SNOVA_MOST_EQUATIONS 160
#define SNOVA_SOLVER_BYTES(side)                                                                             \
    (SNOVA_SMALL ? (side)*4 * ((side) / 8 + 1)                                                               \
                 : (ROUND_UP(side, 4) + ROUND_UP((side) / 2, 16)) * SNOVA_STRIDE(side))
#define SNOVA_MOST_IN_STEP 4
#define SNOVA_STEP_BYTES(side) (SNOVA_MOST_IN_STEP * ((size_t)(side) / 2 + 1) * ROUND_UP(side, 16))
#define SNOVA_INVERSE_BYTES(side) ((size_t)(side) * (ROUND_UP(side, 16) / 2 + 1))

#define SHAKE128_BLOCK_BYTES 168
#define SNOVA_STREAM_BLOCKS (SNOVA_SMALL ? 1 : 8)

typedef struct {
    uint8_t *at;
    size_t stride;
} snova_view;

/* Element (i, j) of each of many small matrices lies in one row of a matrix, with a column for each of them.
 */
typedef struct {
    uint8_t *at;
    size_t i_stride, j_stride;
} snova_lanes;

/* The columns from first to first + count - 1 of factors that were prepared with these rows and this depth.
 */
typedef struct {
    const uint8_t *prepared;
    size_t rows, depth, first, count;
    int is_public; /* so that they may choose addresses */
} snova_factors;

/* The dimensions of count products, each rows by depth times depth by columns. rows is at most 8, and depth
 * 2, 4, 5, 6 or 8.
 */
typedef struct {
    size_t rows, depth, columns, count;
} snova_shape;

typedef struct {
    unsigned needs;  /* CPU features, without which none of the functions may be called */
    int is_portable; /* and so is given workspaces that start as zeros */

    /* Keccak-f on several states, as common/hash_batch.h lays them out. With one there is no function. */
    size_t keccak_states;
    void (*permute_states)(uint64_t *lanes);

    /* Blocks first to first + count - 1 of the SHAKE variant's public stream. May go on to a multiple of
     * SNOVA_STREAM_BLOCKS blocks. */
    void (*stream)(uint8_t *out, const uint8_t *pk_seed, size_t first, size_t count);

    /* Lays count packed l by l blocks side by side, from element `skip`, 0 or 1, on. May read twice
     * SNOVA_SLACK bytes more, and overwrite SNOVA_SLACK more columns. */
    void (*unblock)(snova_view out, const uint8_t *packed, size_t skip, size_t count, size_t l);

    /* Works in tiles of SNOVA_TILE rows and columns. */
    void (*transpose)(snova_view out, snova_view in, size_t rows, size_t columns);

    /* May read SNOVA_ALIGNMENT bytes past the end of a row. */
    void (*prepare)(uint8_t *prepared, snova_view in, size_t rows, size_t depth, int is_public);

    /* out = left right, or with add, out += that. right has left->count rows, and left->first is even. An odd
     * last row of out may get a partner. */
    void (*multiply)(snova_view out, const snova_factors *left, snova_view right, size_t columns, int add);

    /* The same for a public right, whose elements may choose addresses. Only small builds call it. */
    void (*multiply_public)(snova_view out, const snova_factors *left, snova_view right, size_t columns,
                            int add);

    /* out = a b, for each of the small matrices. */
    void (*multiply_each)(const snova_lanes *out, const snova_lanes *a, const snova_lanes *b,
                          const snova_shape *shape);

    /* Solves L z = y, given the packed rows of L; z is packed too. The side is even, above 64, not from 97
     * to 112 or from 129 to 144, and at most SNOVA_MOST_EQUATIONS. Returns all ones if L is invertible, and
     * zero, with any z, if not. */
    uint32_t (*solve)(uint8_t *z, snova_view L, const uint8_t *y, size_t side, uint8_t *work);

    /* The same in two steps. The inverse may lie at any address. */
    uint32_t (*invert)(uint8_t *inverse, snova_view L, size_t side, uint8_t *work);
    void (*apply_inverse)(uint8_t *z, const uint8_t *inverse, const uint8_t *y, size_t side);

    /* The same for systems_in_step systems at once, unless that is below 2. Each is first put in its place k
     * among the systems. Their solutions follow each other in z, and bit k of the result is set if L is
     * invertible there. */
    size_t systems_in_step;
    void (*put_in_step)(uint8_t *systems, size_t k, snova_view L, const uint8_t *y, size_t side,
                        uint8_t *work);
    uint32_t (*solve_in_step)(uint8_t *z, uint8_t *systems, size_t side);
} snova_kernels;

/* The second step lets the argument be a macro. */
#define SNOVA_KERNELS_OF(backend) SNOVA_SYMBOL_JOINED(backend, kernels)
#define SNOVA_BACKEND_OF(id) SNOVA_SYMBOL_JOINED(id, backend)
#define SNOVA_SYMBOL_JOINED(id, name) PQOV_SYMBOL(snova_##id##_##name)

#endif
