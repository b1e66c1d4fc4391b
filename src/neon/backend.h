/* The NEON backend: the shared vector loops, tiled for 32 registers of 16 bytes. */
#ifndef UOV_BACKEND_H
#define UOV_BACKEND_H

#include "cpu.h"

#define UOV_BACKEND neon
#ifdef UOV_SIMDE
#define UOV_BACKEND_NEEDS 0
#else
#define UOV_BACKEND_NEEDS CPU_NEON
#endif

#define VEC_BYTES 16
#define GF_ARITHMETIC "gf_lookup.h"
#define GF_FACTOR_BYTES (UOV_Q == 16 ? 16 : 32)
#define GF_BLOCK_BYTES 16
#define GF_BLOCK_DEPTH 1

#define SWEEP_ROWS 8
#define SWEEP_EQUAL_ROWS (UOV_Q == 16 ? 8 : 4)
#define TILE_VECTORS 4
#define TILE_PAIRS 5

#include "simd_work.h"

#endif
