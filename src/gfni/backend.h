/* The GFNI backend: the shared vector loops, multiplying with the 256-bit Galois field instructions. */
#ifndef UOV_BACKEND_H
#define UOV_BACKEND_H

#include "cpu.h"

#define UOV_BACKEND gfni
#ifdef UOV_SIMDE
#define UOV_BACKEND_NEEDS CPU_AVX2
#else
#define UOV_BACKEND_NEEDS (CPU_AVX2 | CPU_GFNI)
#endif

#define VEC_BYTES 32
#define GF_ARITHMETIC "gf_gfni.h"
#define GF_FACTOR_BYTES (UOV_Q == 16 ? 8 : 1)
#define GF_BLOCK_BYTES 8
#define GF_BLOCK_DEPTH 2

#define SWEEP_ROWS 8
#define SWEEP_EQUAL_ROWS 1
#define SIGN_FETCHES_AHEAD 0 /* it costs a sixth when the key is in a cache, as a signer's usually is */
#define VERIFY_FETCHES_AHEAD 1
#define TILE_VECTORS 3
#define TILE_PAIRS 3
#define TILE_STEPS 1
#define COMBINATION_VECTORS 9

#include "simd_work.h"

#endif
