/* AVX-512: 32 registers of 64 bytes, with masks. field/gf_vec.h explains the names.
 *
 * It multiplies by look-ups, or with GFNI: in libpqov's extended compilation, and in a single instance if the
 * compiler's target has it. */
#ifndef PQOV_ISA_H
#define PQOV_ISA_H

#include "cpu.h"

#ifdef __x86_64__
#define ISA_COMPILES
#endif
#define ISA_NAME "avx512"

#if defined(PQOV_EXTENDED_ISA) || (defined(__GFNI__) && !defined(PQOV_LIBRARY))
#define ISA_NEEDS (CPU_AVX2 | CPU_AVX512 | CPU_AVX512BW | CPU_GFNI)
#define BEGIN_ISA BEGIN_TARGET("avx512f,avx512bw,avx512vl,gfni")
#define GF_ARITHMETIC "gfni/gf_gfni.h"
#define GF_FACTOR_BYTES (GF_Q == 16 ? 8 : 1)
#define GF_BLOCK_BYTES 8
#define GF_BLOCK_DEPTH 2
#else
#define ISA_NEEDS (CPU_AVX2 | CPU_AVX512 | CPU_AVX512BW)
#define BEGIN_ISA BEGIN_TARGET("avx512f,avx512bw,avx512vl")
#define GF_ARITHMETIC "field/gf_lookup_rows.h"
#define GF_FACTOR_BYTES (GF_Q == 16 ? 16 : 32)
#define GF_BLOCK_BYTES 16
#define GF_BLOCK_DEPTH 1
#endif
#define END_ISA END_TARGET

#define VEC_HEADER "avx512/vec.h"
#define VEC_BYTES 64
#define COMBINATION_VECTORS 16

#include "field/isa_contract.h"

#endif
