/* AVX2: vectors of 32 bytes, multiplied by table look-ups in registers. field/gf_vec.h explains the names. */
#ifndef PQOV_ISA_H
#define PQOV_ISA_H

#include "cpu.h"

#ifdef __x86_64__
#define ISA_COMPILES
#endif
#define ISA_NAME "avx2"
#define ISA_NEEDS CPU_AVX2
#define BEGIN_ISA BEGIN_TARGET("avx2")
#define END_ISA END_TARGET

#define VEC_HEADER "x86/vec.h"
#define VEC_BYTES 32
#define GF_ARITHMETIC "field/gf_lookup_rows.h"
#define GF_FACTOR_BYTES (GF_Q == 16 ? 16 : 32)
#define GF_BLOCK_BYTES 16
#define GF_BLOCK_DEPTH 1
#define COMBINATION_VECTORS 9

#include "field/isa_contract.h"

#endif
