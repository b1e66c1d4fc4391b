/* All of SNOVA for one set, as libpqov's table. A file in src/instances names the set. */
#include "tokens.h"

ASSERT_FITS_LIBRARY(SNOVA_SEED_BYTES, SNOVA_SALT_BYTES, SNOVA_SIGNATURE_BYTES, SNOVA_BATCH);

const scheme_operations SNOVA_OPERATIONS = {OPERATIONS_NAMED(snova_op_), .checks_exactly = 1,
                                            .batch = SNOVA_BATCH, .token_bytes = sizeof(snova_token),
                                            .online_bytes = sizeof(snova_secret)};
