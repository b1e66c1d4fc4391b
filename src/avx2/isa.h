/* AVX2: 16 registers of 32 bytes, multiplied by table look-ups. */
#ifndef PQOV_ISA_H
#define PQOV_ISA_H

#include "cpu.h"
#include "pqov_backend_name.h"

#ifdef __x86_64__
#define ISA_COMPILES
#endif
#define ISA_NEEDS CPU_AVX2
#define ISA_TARGET "avx2"

#define VEC_HEADER "x86/vec.h"
#define VEC_BYTES 32

#include "field/isa_contract.h"

#endif
