/* SNOVA's kernels on one backend, as libpqov compiles them. A file in src/instances names the backend. */
#include "common/backends.h"
#include "kernels.h"

#define GF_Q 16
#include "field/chosen_isa.h"

#ifdef ISA_COMPILES
/* NOLINTBEGIN(bugprone-suspicious-include): one translation unit, so that no file needs a flag */
BEGIN_ISA
#ifdef VEC_BYTES
#include "simd/kernels.c"
#else
#include "ref/kernels.c"
#endif
END_ISA
/* NOLINTEND(bugprone-suspicious-include) */

const backend_facts SNOVA_BACKEND_OF(PQOV_BACKEND_ID) = {PQOV_BACKEND_NAME, ISA_NEEDS, ISA_HAS_512_BITS,
                                                         snova_self_test};
#else
const backend_facts SNOVA_BACKEND_OF(PQOV_BACKEND_ID) = {PQOV_BACKEND_NAME, ISA_NEEDS, 0, NULL};
const snova_kernels SNOVA_KERNELS_OF(PQOV_BACKEND_ID) = {0};
#endif
