/* UOV's AVX2 backend: how the shared vector loops are tiled. */
#ifndef UOV_BACKEND_H
#define UOV_BACKEND_H

#include "pqov_backend_name.h"
#include "uov/parts/matrix.h"

#include "isa.h"

#define UOV_BACKEND_NEEDS ISA_NEEDS

#define SWEEP_ROWS 6
#define SWEEP_EQUAL_ROWS (UOV_Q == 16 ? 8 : 1)
#define SIGN_FETCHES_AHEAD 1
#define VERIFY_FETCHES_AHEAD 1
#define TILE_VECTORS 3
#define TILE_PAIRS 3
#define TILE_STEPS 1
#define SLAB_TILES 2
#define SLAB_FETCH_AHEAD 2048

#include "uov/simd/work.h"

#endif
