/* NEON: 32 registers of 16 bytes, multiplied by look-ups or as polynomials. field/gf_vec.h explains the
 * names. */
#ifndef UOV_ISA_H
#define UOV_ISA_H

#include "cpu.h"

#if defined(__aarch64__) && !defined(__AARCH64EB__)
#define ISA_COMPILES
#endif
#define ISA_NAME "neon"

/* The compiler joins two XORs into SHA3's EOR3: in libpqov's extended compilation, or if its target has it.
 */
#if defined(UOV_EXTENDED_ISA) || defined(__ARM_FEATURE_SHA3)
#define ISA_HAS_EOR3
#define ISA_NEEDS (CPU_NEON | CPU_ARM_SHA3)
#else
#define ISA_NEEDS CPU_NEON
#endif

#if !defined(UOV_EXTENDED_ISA) || defined(__ARM_FEATURE_SHA3)
#define BEGIN_ISA
#define END_ISA
#else
/* GNU as takes EOR3 only from Armv8.2 on, and gcc inlines nothing into a function with fewer features. So a
 * later target is added to, and an earlier one is raised. */
#if defined(__clang__)
#define BEGIN_ISA BEGIN_TARGET("sha3")
#elif defined(__ARM_FEATURE_FP16_SCALAR_ARITHMETIC) || defined(__ARM_FEATURE_DOTPROD) ||                     \
    defined(__ARM_FEATURE_JCVT)
#define BEGIN_ISA BEGIN_TARGET("+sha3")
#else
#define BEGIN_ISA BEGIN_TARGET("arch=armv8.2-a+crypto+sha3")
#endif
#define END_ISA END_TARGET
#endif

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
