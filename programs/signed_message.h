/* Where the chosen instance's specification puts the two parts of a signed message. */
#ifndef PQOV_SIGNED_MESSAGE_H
#define PQOV_SIGNED_MESSAGE_H

#include "api.h"

#ifdef SNOVA_KAT_NAME
#define MESSAGE_AT CRYPTO_BYTES
#define SIGNATURE_AT(message_len) 0
#else
#define MESSAGE_AT 0
#define SIGNATURE_AT(message_len) (message_len)
#endif

#endif
