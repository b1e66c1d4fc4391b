/* SNOVA as firmware: all that `make firmware` puts into its C file. */
#define DEEPEST_FRAMES_BYTES 4096
#include "common/firmware_base.h"

/* NOLINTBEGIN(bugprone-suspicious-include): firmware is one file */
#include "m4/m4_kernels.c"

#include "m4/incremental.c"

#ifndef PQOV_VERIFY_ONLY
#include "nist.c"
/* NOLINTEND(bugprone-suspicious-include) */

#ifdef PQOV_HARDENED
#include "common/hardened_bodies.h"
#endif

/* Signing reads only what follows the body of an expanded key. The binding there is a hash of the public key,
 * and so a check of the seeds, except in a set that does not hash its key. */
int crypto_sign_check_key(const unsigned char *sk) {
    return sk != NULL && snova_keypair(KERNELS, SNOVA_VARIANT, NULL, NULL, sk + SNOVA_BODY_BYTES,
                                       FROM_SECRET_KEY) == SNOVA_OK
               ? 0
               : -1;
}
#endif
