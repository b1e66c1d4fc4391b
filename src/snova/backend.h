/* SNOVA's kernels on one backend, as libpqov's table. A file in snova/ includes that backend's name, and its
 * isa.h if it has one, and then this. */
#include "instances/snova_backends.h"

#ifndef ISA_NAME
#define ISA_NAME "ref"
#define ISA_NEEDS 0
#define ISA_COMPILES
/* NOLINTBEGIN(bugprone-suspicious-include): one translation unit, so that no file needs a flag */
#include "ref/kernels.c"
#elif defined(ISA_COMPILES)
BEGIN_ISA
#include "simd/kernels.c"
END_ISA
/* NOLINTEND(bugprone-suspicious-include) */
#endif

const instance SNOVA_BACKEND_OF(PQOV_BACKEND_ID) = {
    .backend = ISA_NAME,
    .needs = ISA_NEEDS,
#ifdef ISA_COMPILES
    .self_test = self_test,
    .kernels = &SNOVA_KERNELS_OF(PQOV_BACKEND_ID),
#endif
};
