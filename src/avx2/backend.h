/* The AVX2 backend: the shared vector loops, multiplying by table look-ups in registers. */
#ifndef UOV_BACKEND_H
#define UOV_BACKEND_H

#include "cpu.h"

#define UOV_BACKEND avx2
#define UOV_BACKEND_NEEDS CPU_AVX2

#define VEC_BYTES 32
#define GF_ARITHMETIC "gf_lookup_rows.h"
#define GF_FACTOR_BYTES (UOV_Q == 16 ? 16 : 32)
#define GF_BLOCK_BYTES 16
#define GF_BLOCK_DEPTH 1

#define SWEEP_ROWS 6
#define SWEEP_EQUAL_ROWS (UOV_Q == 16 ? 8 : 1)
#define SIGN_FETCHES_AHEAD 1
#define VERIFY_FETCHES_AHEAD 1
#define TILE_VECTORS 3
#define TILE_PAIRS 3
#define TILE_STEPS 1
#define COMBINATION_VECTORS 9

#include "simd_work.h"

#endif
