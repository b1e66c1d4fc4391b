/* SSSE3: 16 registers of 16 bytes, multiplied by table look-ups. */
#ifndef PQOV_ISA_H
#define PQOV_ISA_H

#include "cpu.h"
#include "pqov_backend_name.h"

#ifdef __x86_64__
#define ISA_COMPILES
#endif
#define ISA_NEEDS CPU_SSSE3
#define ISA_TARGET "ssse3"

#define VEC_HEADER "ssse3/vec.h"
#define VEC_BYTES 16

#include "field/isa_contract.h"

#endif
