/* UOV's AVX-512 backend: how the shared vector loops are tiled. */
#ifndef UOV_BACKEND_H
#define UOV_BACKEND_H

#include "pqov_backend_name.h"
#include "uov/parts/matrix.h"

#include "isa.h"

#define UOV_BACKEND_NEEDS ISA_NEEDS
/* Where an entry is shorter than a vector, one-shot signing is slower than with gfni. */
#define UOV_BACKEND_ON_REQUEST (UOV_M / UOV_PER_BYTE < VEC_BYTES)

#define BY_LOOKUP (GF_BLOCK_DEPTH == 1)

#define SWEEP_ROWS 4
#define SWEEP_EQUAL_ROWS (BY_LOOKUP && UOV_Q == 16 ? 6 : 1)
#define SIGN_FETCHES_AHEAD BY_LOOKUP
#define VERIFY_FETCHES_AHEAD 1
/* Beside the look-up tables, a wider tile would take a small set past pqov.h's limit on the heap. */
#define TILE_VECTORS (BY_LOOKUP && UOV_Q == 256 && UOV_M < 64 ? 1 : 3)
#define TILE_PAIRS 4
/* Two products at a time, which the compiler adds with one vpternlog. */
#define TILE_STEPS 2
#define SLAB_TILES (3 / TILE_VECTORS)
#define SLAB_FETCH_AHEAD 2048

#include "uov/simd/work.h"

#endif
