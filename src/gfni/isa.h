/* GFNI: the Galois field instructions, on vectors of 32 bytes. field/gf_vec.h explains the names. */
#ifndef PQOV_ISA_H
#define PQOV_ISA_H

#include "cpu.h"

#ifdef __x86_64__
#define ISA_COMPILES
#endif
#define ISA_NAME "gfni"
#ifdef PQOV_SIMDE
#define ISA_NEEDS CPU_AVX2
#define BEGIN_ISA BEGIN_TARGET("avx2")
#else
#define ISA_NEEDS (CPU_AVX2 | CPU_GFNI)
#define BEGIN_ISA BEGIN_TARGET("avx2,gfni")
#endif
#define END_ISA END_TARGET

#define VEC_HEADER "x86/vec.h"
#define VEC_BYTES 32
#define GF_ARITHMETIC "gfni/gf_gfni.h"
#define GF_FACTOR_BYTES (GF_Q == 16 ? 8 : 1)
#define GF_BLOCK_BYTES 8
#define GF_BLOCK_DEPTH 2
#define COMBINATION_VECTORS 9

#include "field/isa_contract.h"

#endif
