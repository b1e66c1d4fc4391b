/* UOV's NEON backend: how the shared vector loops are tiled. */
#ifndef UOV_BACKEND_H
#define UOV_BACKEND_H

#include "pqov_backend_name.h"
#include "uov/parts/matrix.h"

#include "isa.h"

#define UOV_BACKEND_NEEDS ISA_NEEDS

#define SWEEP_ROWS                                                                                           \
    (GF_FACTOR_BYTES == 1 ? 10 : 8) /* more would take too much heap for the rows of a stream */
#define SWEEP_EQUAL_ROWS (UOV_Q == 16 ? 8 : 1)
#define SIGN_FETCHES_AHEAD 0 /* neither has been measured on AArch64 */
#define VERIFY_FETCHES_AHEAD 0
#define TILE_VECTORS 4
#ifdef ISA_HAS_EOR3
/* Two products at a time, which the compiler adds with one EOR3. */
#define TILE_PAIRS 4
#define TILE_STEPS 2
#else
#define TILE_PAIRS 5
#define TILE_STEPS 1
#endif
#define SLAB_TILES 2
#define SLAB_FETCH_AHEAD 0

#include "uov/simd/work.h"

#endif
