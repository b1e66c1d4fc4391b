/* NEON: 32 registers of 16 bytes, multiplied by look-ups or as polynomials. field/gf_vec.h explains the
 * names. */
#ifndef UOV_ISA_H
#define UOV_ISA_H

#include "cpu.h"

#if defined(__aarch64__) && !defined(__AARCH64EB__)
#define ISA_COMPILES
#endif
#define ISA_NAME "neon"
#ifdef __ARM_FEATURE_SHA3
#define ISA_NEEDS (CPU_NEON | CPU_ARM_SHA3)
#else
#define ISA_NEEDS CPU_NEON
#endif
#define BEGIN_ISA
#define END_ISA

#define VEC_HEADER "neon/vec.h"
#define VEC_BYTES 16
/* UOV_NEON_LOOKUP builds the slower choice, for `make estimates` to compare. */
#if GF_Q == 16 || defined(UOV_NEON_LOOKUP)
#define GF_ARITHMETIC "field/gf_lookup_rows.h"
#define GF_FACTOR_BYTES (GF_Q == 16 ? 16 : 32)
#define COMBINATION_VECTORS 20
#else
#define GF_ARITHMETIC "neon/gf_pmull_rows.h"
#define GF_FACTOR_BYTES 1
#define COMBINATION_VECTORS 10
#endif
#define GF_BLOCK_BYTES 16
#define GF_BLOCK_DEPTH 1

#include "field/vec_types.h"

#endif
