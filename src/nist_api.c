/* One instance of UOV, behind the NIST API and ov.h. Macros such as _OV16_160_64 and _OV_PKC choose it. */
/* NOLINTBEGIN(bugprone-suspicious-include): one file, so that a build by hand needs no list */
#include "uov/nist.c"
#include "uov/parts/ov_functions.h"

/* make compiles the kernels by themselves: with their backend's flags, and once for all variants. */
#ifndef PQOV_SHARED_KERNELS
BEGIN_ISA
#ifdef VEC_BYTES
#include "uov/simd/kernels.c"
#else
#include "uov/ref/kernels.c"
#endif
END_ISA
#endif
/* NOLINTEND(bugprone-suspicious-include) */
