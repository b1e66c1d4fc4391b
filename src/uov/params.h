/* The dimensions of the chosen parameter set, and where each matrix lies in a key.
 *
 * A key has one matrix for each of the m equations, and stores them together. The m elements that they
 * have at one position are called an entry. Entries follow each other row by row. P1 and P3 are upper
 * triangles, whose rows start at the diagonal, and P2 and S are full rectangles. O is stored column by
 * column. Over GF(16) a byte holds two elements, the first in its low nibble. */
#ifndef UOV_PARAMS_H
#define UOV_PARAMS_H

#include "scheme.h"
#include "sets.h"

#define UOV_V (UOV_N - UOV_M)
#define UOV_PER_BYTE (UOV_Q == 16 ? 2 : 1)

/* An entry is m elements: one coefficient position in each of the m equations. */
#define UOV_ENTRY_BYTES UOV_PACKED(UOV_Q, UOV_M)
#define UOV_VINEGAR_BYTES UOV_PACKED(UOV_Q, UOV_V)
#define UOV_SIGNATURE_BYTES (UOV_PACKED(UOV_Q, UOV_N) + UOV_SALT_BYTES)

/* A row of v entries, as at the top of P1, and a row of m entries, as in P2 and S. */
#define UOV_V_ROW_BYTES (UOV_V * UOV_ENTRY_BYTES)
#define UOV_M_ROW_BYTES (UOV_M * UOV_ENTRY_BYTES)

#define UOV_O_BYTES (UOV_M * UOV_VINEGAR_BYTES)
#define UOV_P1_BYTES (UOV_TRIANGLE(UOV_V) * UOV_ENTRY_BYTES)
#define UOV_P2_BYTES (UOV_V * UOV_M_ROW_BYTES)
#define UOV_P3_BYTES (UOV_TRIANGLE(UOV_M) * UOV_ENTRY_BYTES)

/* An expanded secret key is sk_seed, O, P1, S. */
#define UOV_SK_O UOV_SK_SEED_BYTES
#define UOV_SK_P1 (UOV_SK_O + UOV_O_BYTES)

/* A public key ends with P3, after P1 and P2 or after pk_seed. */
#define UOV_PK_P3(variant) ((variant) == UOV_CLASSIC ? UOV_P1_BYTES + UOV_P2_BYTES : UOV_PK_SEED_BYTES)

#define UOV_PK_BYTES(variant)                                                                                \
    ((size_t)((variant) == UOV_CLASSIC ? UOV_EXPANDED_PK_BYTES : UOV_COMPACT_PK_BYTES))
#define UOV_SK_BYTES(variant) ((size_t)((variant) == UOV_PKC_SKC ? UOV_SK_SEED_BYTES : UOV_EXPANDED_SK_BYTES))

/* The kernels are the same for all variants, but two instances that were each compiled by hand must not
 * clash, nor one of them with libpqov. PQOV_BACKEND_ID comes from isa.h. */
#if defined(PQOV_LIBRARY)
#define UOV_INSTANCE(name) UOV_SYMBOL_OF(UOV_Q, UOV_N, UOV_M, PQOV_BACKEND_ID, name)
#elif defined(PQOV_SHARED_KERNELS)
#define UOV_INSTANCE(name) UOV_SYMBOL_OF(UOV_Q, UOV_N, UOV_M, PQOV_BACKEND_ID, core_##name)
#else
#include "selection.h"
#define UOV_INSTANCE(name)                                                                                   \
    UOV_SYMBOL_OF(UOV_Q, UOV_N, UOV_M, PQOV_BACKEND_ID, PQOV_JOIN(UOV_VARIANT_ID, _##name))
#endif

#endif
