/* The part of an incremental verifier that is the same for every scheme. The including file has included its
 * scheme's api.h.
 *
 * A witness keeps its own record of every call: the signature, the fingerprint, the lengths and the hash of
 * the message. A hardened verifier has two, which share only the evaluation of the public map. */
#ifndef PQOV_WITNESS_H
#define PQOV_WITNESS_H

#include "shake256.h"

#ifdef PQOV_HARDENED
#define PQOV_WITNESSES 2
#else
#define PQOV_WITNESSES 1
#endif
#define PQOV_FINGERPRINT_BYTES 32

typedef struct {
    shake256 message;
    size_t message_bytes, key_bytes; /* so far */
    uint8_t signature[CRYPTO_BYTES];
    uint8_t fingerprint[PQOV_FINGERPRINT_BYTES];
    uint8_t checks_fingerprint, open;
    uint8_t failed; /* a hook, while this witness was hashing */
} pqov_witness;

#endif
