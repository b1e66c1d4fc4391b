/* All of UOV for one set and one backend, as libpqov's table. A file in src/instances names the two. */
#include "common/operations.h"
#include "kernels.h"

#if UOV_BACKEND_SERVES && defined(ISA_COMPILES)
#include "tokens.h"

ASSERT_FITS_LIBRARY(UOV_SK_SEED_BYTES, UOV_SALT_BYTES, UOV_SIGNATURE_BYTES, UOV_BATCH);

const scheme_operations UOV_INSTANCE(operations) = {OPERATIONS_NAMED(uov_op_), .batch = UOV_BATCH,
                                                    .token_bytes = sizeof(uov_token),
                                                    .online_bytes = UOV_O_BYTES};
#else
const scheme_operations UOV_INSTANCE(operations) = {0};
#endif
