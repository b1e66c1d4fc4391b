/* Block inversion, after Shim, Lee and Koo, over the solver of the including file and in the shared field.
 *
 * With L = (A B; C D), it inverts only A and Z = D + C A^-1 B. At depth 2 it treats those two in the same
 * way. It fails when a block is singular, even if L is not, and elimination then takes over. That shows in
 * the time.
 *
 * A matrix is stored column by column, and may be read up to 16 bytes beyond its end. Its side must be
 * divisible by two for each level of depth. */
#ifndef RAINBOW_BLOCKS_H
#define RAINBOW_BLOCKS_H

#include "ct.h"

/* A tree, in which the A and Z of node i are nodes 2 i + 1 and 2 i + 2. */
typedef struct {
    int is_leaf;
    union {
        inverse leaf;
        struct {
            column C[MOST_SIDE / 2], A_inverse_B[MOST_SIDE / 2];
        };
    };
} factored[7];

/* NOLINTBEGIN(misc-no-recursion): no deeper than the tree */

/* x = L^-1 r. */
static void apply_factors(column x, const factored tree, size_t i, const uint8_t *r, size_t side) {
    if (tree[i].is_leaf) {
        apply_inverse(x, &tree[i].leaf, r, side);
        return;
    }
    const size_t half = side / 2;
    column lower = {0};
    column x2;
    apply_factors(x, tree, 2 * i + 1, r, half);
    memcpy(lower, r + half / GF_PER_BYTE, half / GF_PER_BYTE);
    add_matrix_times(lower, tree[i].C, x, half);
    apply_factors(x2, tree, 2 * i + 2, lower, half);
    add_matrix_times(x, tree[i].A_inverse_B, x2, half);
    memcpy(x + half / GF_PER_BYTE, x2, half / GF_PER_BYTE);
}

/* Returns all ones if every block was invertible. */
static uint32_t factor(factored tree, size_t i, const uint8_t *L, size_t stride, size_t side,
                       unsigned depth) {
    tree[i].is_leaf = depth == 0;
    if (depth == 0) {
        return invert(&tree[i].leaf, L, stride, side);
    }
    const size_t half = side / 2;
    const size_t len = half / GF_PER_BYTE;
    column Z[MOST_SIDE / 2] = {{0}};
    uint32_t invertible = factor(tree, 2 * i + 1, L, stride, half, depth - 1);
    /* In two passes, so that no column waits for the one before. */
    for (size_t j = 0; j < half; j++) {
        memcpy(tree[i].C[j], L + j * stride + len, len);
        memcpy(Z[j], L + (half + j) * stride + len, len);
        apply_factors(tree[i].A_inverse_B[j], tree, 2 * i + 1, L + (half + j) * stride, half);
    }
    for (size_t j = 0; j < half; j++) {
        add_matrix_times(Z[j], (const column *)tree[i].C, tree[i].A_inverse_B[j], half);
    }
    return invertible & factor(tree, 2 * i + 2, (const uint8_t *)Z, sizeof Z[0], half, depth - 1);
}

/* NOLINTEND(misc-no-recursion) */

static int is_invertible(uint32_t mask) {
    /* Public: a singular matrix is thrown away, or given to elimination. */
    ct_declassify(&mask, sizeof mask);
    return mask != 0;
}

/* Both return whether L is invertible. */

static inline int factor_or_invert(factored tree, const uint8_t *L, size_t stride, size_t side,
                                   unsigned depth) {
    return (depth > 0 && is_invertible(factor(tree, 0, L, stride, side, depth))) ||
           is_invertible(factor(tree, 0, L, stride, side, 0));
}

static inline int solve(column x, const uint8_t *L, size_t stride, const uint8_t *r, size_t side,
                        unsigned depth, factored tree) {
    if (depth > 0 && is_invertible(factor(tree, 0, L, stride, side, depth))) {
        apply_factors(x, (const void *)tree, 0, r, side);
        return 1;
    }
    return is_invertible(solve_by_elimination(x, L, stride, r, side));
}

#endif
