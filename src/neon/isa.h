/* NEON: 32 registers of 16 bytes, multiplied by look-ups or as polynomials. */
#ifndef PQOV_ISA_H
#define PQOV_ISA_H

#include "cpu.h"
#include "pqov_backend_name.h"

#if defined(__aarch64__) && !defined(__AARCH64EB__)
#define ISA_COMPILES
#endif

/* The compiler joins two XORs into SHA3's EOR3: in libpqov's extended compilation, or if its target has it.
 */
#if defined(PQOV_EXTENDED_ISA) || defined(__ARM_FEATURE_SHA3)
#define ISA_HAS_EOR3
#define ISA_NEEDS (CPU_NEON | CPU_ARM_SHA3)
#else
#define ISA_NEEDS CPU_NEON
#endif

#if defined(PQOV_EXTENDED_ISA) && !defined(__ARM_FEATURE_SHA3) && defined(ISA_COMPILES)
#ifdef __clang__
#define ISA_TARGET "sha3"
#else
/* gcc inlines nothing into a function with fewer features, so the target is only ever added to. But GNU as
 * may take SHA3's instructions only from Armv8.2 on, so it is taught the two that gcc makes of XORs. */
__asm__(".ifndef .Lpqov_v0.16b\n"
        ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
        ".set .Lpqov_v\\n\\().16b, \\n\n"
        ".endr\n"
        ".macro pqov_sha3 code, d, n, m, a\n"
        ".inst \\code | .Lpqov_\\d | (.Lpqov_\\n << 5) | (.Lpqov_\\a << 10) | (.Lpqov_\\m << 16)\n"
        ".endm\n"
        ".macro eor3 operands:vararg\npqov_sha3 0xce000000, \\operands\n.endm\n"
        ".macro bcax operands:vararg\npqov_sha3 0xce200000, \\operands\n.endm\n"
        ".endif");
#define ISA_TARGET "+sha3"
#endif
#endif

#define VEC_HEADER "neon/vec.h"
#define VEC_BYTES 16
#define VEC_SHIFTS_AND_ADDS 1
#define VEC_SWAPS_NIBBLES 1

/* PQOV_NEON_LOOKUP builds the slower choice, for `make estimates` to compare. More rows in a sweep would take
 * too much heap. */
#if GF_Q == 16 || defined(PQOV_NEON_LOOKUP)
#define COMBINATION_VECTORS 20
#define SWEEP_ROWS 8
#else
#define GF_ARITHMETIC "neon/gf_pmull_rows.h"
#define GF_FACTOR_BYTES 1
#define COMBINATION_VECTORS 10 /* a sum takes three registers until it is reduced */
#define SWEEP_ROWS 10
#endif

#define MOST_TILE_VECTORS 4
#define SLAB_VECTORS 8
#ifdef ISA_HAS_EOR3
#define TILE_PAIRS 4
#define TILE_STEPS 2
#else
#define TILE_PAIRS 5
#endif

/* Fetching ahead has not been measured on AArch64. */
#define SIGN_FETCHES_AHEAD 0
#define VERIFY_FETCHES_AHEAD 0
#define SLAB_FETCH_AHEAD 0

#include "field/isa_contract.h"

#endif
