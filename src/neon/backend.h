/* The NEON backend: the shared vector loops, tiled for 32 registers of 16 bytes. */
#ifndef UOV_BACKEND_H
#define UOV_BACKEND_H

#include "cpu.h"
#include "params.h"

#define UOV_BACKEND neon
#ifdef UOV_SIMDE
#define UOV_BACKEND_NEEDS 0
#elif defined(__ARM_FEATURE_SHA3)
#define UOV_BACKEND_NEEDS (CPU_NEON | CPU_ARM_SHA3)
#else
#define UOV_BACKEND_NEEDS CPU_NEON
#endif

#define VEC_BYTES 16
/* UOV_NEON_LOOKUP builds the slower choice, for `make estimates` to compare. */
#if UOV_Q == 16 || defined(UOV_NEON_LOOKUP)
#define GF_ARITHMETIC "gf_lookup_rows.h"
#define GF_FACTOR_BYTES (UOV_Q == 16 ? 16 : 32)
#define SWEEP_ROWS 8
#define COMBINATION_VECTORS 20
#else
#define GF_ARITHMETIC "gf_pmull_rows.h"
#define GF_FACTOR_BYTES 1
#define SWEEP_ROWS 10 /* more would take too much heap for the rows of a stream */
#define COMBINATION_VECTORS 10
#endif
#define GF_BLOCK_BYTES 16
#define GF_BLOCK_DEPTH 1

#define SWEEP_EQUAL_ROWS (UOV_Q == 16 ? 8 : 1)
#define SIGN_FETCHES_AHEAD 0 /* neither has been measured on AArch64 */
#define VERIFY_FETCHES_AHEAD 0
#define TILE_VECTORS 4
#ifdef __ARM_FEATURE_SHA3
/* Two products at a time, which the compiler adds with one EOR3. */
#define TILE_PAIRS 4
#define TILE_STEPS 2
#else
#define TILE_PAIRS 5
#define TILE_STEPS 1
#endif

#include "simd_work.h"

#endif
