/* An AES-CTR stream that has been set up with this build's portable routine. */
#ifndef PROOFS_STREAM_H
#define PROOFS_STREAM_H

#include "aes_routine.h"

#ifdef PQOV_AES_TABLES
#define AES_ROUTINE aes_tables
#define SCHEDULE(stream) SPAN(&(stream)->as.round_keys[0], (AES_ROUNDS + 1) * AES_BLOCK_BYTES)
#else
#define AES_ROUTINE aes_bitsliced
#define SCHEDULE(stream) SPAN(&(stream)->as.key_slices[0][0], (AES_ROUNDS + 1) * 8)
#endif

#define KEYED(stream) (\valid_read(stream) && \initialized(SCHEDULE(stream)))
#define STREAM(stream)                                                                                       \
    (KEYED(stream) && \initialized(&(stream)->routine) && (stream)->routine == &AES_ROUTINE)

#endif
