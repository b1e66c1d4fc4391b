/* Where the chosen instance's specification puts the parts of a signed message, and the secret seed of a key.
 */
#ifndef PQOV_NIST_LAYOUT_H
#define PQOV_NIST_LAYOUT_H

#include "signed_message.h"

#define SECRET_SEED_BYTES 32

#ifdef SNOVA_API_H
#define SECRET_SEED_AT (SNOVA_BODY_BYTES + SNOVA_PK_SEED_BYTES)
#else
#define SECRET_SEED_AT 0
#endif

#endif
