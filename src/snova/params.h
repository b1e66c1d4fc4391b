/* The dimensions of the set that an option such as SNOVA_SET_I_K chooses, under the specification's names. */
#ifndef SNOVA_PARAMS_H
#define SNOVA_PARAMS_H

#include "compiler.h"
#include "instance_config.h"
#include "options.h"
#include "scheme.h"

#define SNOVA_IF_CHOSEN(name, id, v, o, l, r, m, N, round, level)                                            \
    UOV_WITH(SNOVA_SET_##id, SNOVA_V = (v), SNOVA_O = (o), SNOVA_L = (l), SNOVA_R = (r), SNOVA_M = (m),      \
             SNOVA_N = (N), SNOVA_ROUND = (round))
enum { SNOVA_SETS(SNOVA_IF_CHOSEN) };

#define SNOVA_SYMBOL_IF_CHOSEN(name, id, ...) UOV_WITH(SNOVA_SET_##id, PQOV_SYMBOL(snova_##id##_instance))
#define SNOVA_INSTANCE SNOVA_SETS(SNOVA_SYMBOL_IF_CHOSEN)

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
    SNOVA_HASHES_KEY = SNOVA_HASHES_KEY_OF(SNOVA_L, SNOVA_ROUND),
    SNOVA_BINDING_BYTES = SNOVA_HASHES_KEY ? SNOVA_KEY_HASH_BYTES : SNOVA_PK_SEED_BYTES,
    SNOVA_DIGEST_BYTES = 64,
    SNOVA_PK_BYTES = SNOVA_PK_BYTES_OF(SNOVA_O, SNOVA_L, SNOVA_M),
    SNOVA_SK_BYTES = SNOVA_SK_BYTES_OF(SNOVA_L, SNOVA_ROUND),
    SNOVA_SIGNATURE_BYTES = SNOVA_SIGNATURE_BYTES_OF(SNOVA_V, SNOVA_O, SNOVA_L, SNOVA_R),
    SNOVA_X_BYTES = NL * SNOVA_R / 2,
    SNOVA_V_BYTES = VL * SNOVA_R / 2
};

_Static_assert(VL % 2 == 0 && EQUATIONS % 2 == 0, "a column of T and a row of L fill their bytes");

#endif
