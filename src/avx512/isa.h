/* AVX-512: 32 registers of 64 bytes, with masks.
 *
 * It multiplies by look-ups, or with GFNI: in libpqov's extended compilation, and in a single instance if the
 * compiler's target has it. */
#ifndef PQOV_ISA_H
#define PQOV_ISA_H

#include "cpu.h"
#include "pqov_backend_name.h"

#ifdef __x86_64__
#define ISA_COMPILES
#endif

#if defined(PQOV_EXTENDED_ISA) || (defined(__GFNI__) && !defined(PQOV_LIBRARY))
#define ISA_NEEDS (CPU_AVX2 | CPU_AVX512 | CPU_AVX512BW | CPU_GFNI)
#define ISA_TARGET "avx512f,avx512bw,avx512vl,gfni"
#include "gfni/gf_gfni_sizes.h"
#else
#define ISA_NEEDS (CPU_AVX2 | CPU_AVX512 | CPU_AVX512BW)
#define ISA_TARGET "avx512f,avx512bw,avx512vl"
/* Rows are held for a pass on the heap, which pqov.h limits, and these vectors are twice as wide. */
#define SWEEP_ROWS 4
#define SWEEP_EQUAL_ROWS (GF_Q == 16 ? 6 : 1)
#endif

#define VEC_HEADER "avx512/vec.h"
#define VEC_BYTES 64
#define VEC_ROTATES 1
#define VEC_SWAPS_NIBBLES 1

#define SLAB_VECTORS 3
#define COMBINATION_VECTORS 16
#define TILE_PAIRS 4
#define TILE_STEPS 2 /* with vpternlog */

#include "field/isa_contract.h"

#endif
