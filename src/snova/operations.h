/* All of SNOVA for one set, as libpqov's table. A file in snova/ names the set and includes this. */
#include "instances/instance_functions.h"
#include "tokens.h"

_Static_assert(SNOVA_BATCH <= INSTANCE_MAX_BATCH && SNOVA_SALT_BYTES <= INSTANCE_MAX_SALT_BYTES &&
                   SNOVA_SIGNATURE_BYTES <= INSTANCE_MAX_SIGNATURE_BYTES,
               "libpqov's buffers hold no more");

const instance SNOVA_INSTANCE = {INSTANCE_FUNCTIONS, .checks_exactly = 1, .batch = SNOVA_BATCH,
                                 .token_bytes = sizeof(snova_token), .online_bytes = sizeof(snova_secret)};
