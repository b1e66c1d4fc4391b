/* The dimensions of the set that an option such as SNOVA_SET_I_K chooses, under the specification's names.
 *
 * There are v vinegar and o oil blocks. A block of the key is l by l elements of GF(16), and a block of
 * the signature is l by r. In wire format a byte holds two elements, and a large matrix is stored block by
 * block. Inside the code a matrix is stored row by row, with one element in each byte. */
#ifndef SNOVA_PARAMS_H
#define SNOVA_PARAMS_H

#include "compiler.h"
#include "scheme.h"
#include "sets.h"

/* Sides of matrices, in elements. */
enum {
    VL = SNOVA_V * SNOVA_L,
    OL = SNOVA_O * SNOVA_L,
    NL = VL + OL,
    LL = SNOVA_L * SNOVA_L,
    LR = SNOVA_L * SNOVA_R,
    RR = SNOVA_R * SNOVA_R,
    R_OL = SNOVA_R * OL,
    L_OL = SNOVA_L * OL,
    EQUATIONS = SNOVA_O * LR
};

enum {
    SNOVA_BINDING_BYTES = SNOVA_HASHES_KEY ? SNOVA_KEY_HASH_BYTES : SNOVA_PK_SEED_BYTES,
    SNOVA_DIGEST_BYTES = 64,
    SNOVA_X_BYTES = NL * SNOVA_R / 2,
    SNOVA_V_BYTES = VL * SNOVA_R / 2
};

_Static_assert(VL % 2 == 0 && EQUATIONS % 2 == 0, "a column of T and a row of L fill their bytes");

#endif
