/* UOV's kernels for one set on one backend, as libpqov compiles them. A file in src/instances names the two.
 */
#include "common/backends.h"
#include "kernels.h"

#if UOV_BACKEND_SERVES && defined(ISA_COMPILES)
/* NOLINTBEGIN(bugprone-suspicious-include): one translation unit, so that no file needs a flag */
#include "parts/prepared_kernels.h"
BEGIN_ISA
#ifdef VEC_BYTES
#include "simd/kernels.c"
#include "simd/simd_batches.h"
#else
#include "ref/kernels.c"
#include "ref/ref_prepared.h"
#endif
END_ISA
/* NOLINTEND(bugprone-suspicious-include) */

const backend_facts UOV_INSTANCE(backend) = {PQOV_BACKEND_NAME, ISA_NEEDS, ISA_HAS_512_BITS, uov_self_test};
#else
const backend_facts UOV_INSTANCE(backend) = {PQOV_BACKEND_NAME, ISA_NEEDS, 0, NULL};
#endif
