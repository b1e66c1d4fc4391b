/* GFNI: the Galois field instructions, on AVX2's 16 registers of 32 bytes. */
#ifndef PQOV_ISA_H
#define PQOV_ISA_H

#include "cpu.h"
#include "pqov_backend_name.h"

#ifdef __x86_64__
#define ISA_COMPILES
#endif
#ifdef PQOV_SIMDE
#define ISA_NEEDS CPU_AVX2
#define ISA_TARGET "avx2"
#else
#define ISA_NEEDS (CPU_AVX2 | CPU_GFNI)
#define ISA_TARGET "avx2,gfni"
#endif

#define VEC_HEADER "x86/vec.h"
#define VEC_BYTES 32
#include "gf_gfni_sizes.h"

#define SIGN_FETCHES_AHEAD 0 /* it costs a tenth when the key is in a cache */

#include "field/isa_contract.h"

#endif
