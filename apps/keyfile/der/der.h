/* Keys as SubjectPublicKeyInfo and PKCS#8, in the forms of docs/file-formats.md.
 *
 * This folder alone decides which OID and which layout mean which algorithm. It needs only pqov.h and
 * <string.h>, keeps no state and allocates nothing itself. It is no part of libpqov: whatever wants it
 * compiles the folder's files, and does its own PEM and encryption. Over a libpqov that only verifies,
 * define PQOV_VERIFY_ONLY here too, and secret keys are then not read. */
#ifndef PQOV_DER_H
#define PQOV_DER_H

#include "pqov.h"

/* Whose OID a key has, and so whose layout. KEYFILE_OWN is an OID under the UUID arc 2.25. The forms that end
 * in _ESK hold an expanded secret key, of which we keep and write only the short key at its end. Those with
 * _R2 or _R3 are Bouncy Castle's after 1.87, whose OIDs end in the round. */
typedef enum {
    KEYFILE_DEFAULT_FORM,
    KEYFILE_OQS,
    KEYFILE_BOUNCY_CASTLE,
    KEYFILE_OWN,
    KEYFILE_OQS_ESK,
    KEYFILE_BOUNCY_CASTLE_ESK,
    KEYFILE_BOUNCY_CASTLE_R2,
    KEYFILE_BOUNCY_CASTLE_R2_ESK,
    KEYFILE_BOUNCY_CASTLE_R3
} keyfile_form;

/* pk and sk point to raw keys of the algorithm's lengths, or are NULL. */
typedef struct {
    const pqov_alg *alg;
    const uint8_t *pk, *sk;
    keyfile_form form;
    int round_assumed; /* after reading: the bytes would fit the other round too, and none was named */
} pqov_der_key;

typedef enum {
    PQOV_DER_OK = 0,
    PQOV_DER_MALFORMED = 1,       /* not a whole key of the kind wanted, of any algorithm */
    PQOV_DER_FOREIGN = 2,         /* the OID is none of ours */
    PQOV_DER_PARAMETERS = 3,      /* the AlgorithmIdentifier has parameters */
    PQOV_DER_LAYOUT = 4,          /* the key lacks the OCTET STRING that its form puts around it */
    PQOV_DER_LENGTH = 5,          /* the key has the wrong length */
    PQOV_DER_DAMAGED_SECRET = 6,  /* the secret key is not what its seed stands for */
    PQOV_DER_MISMATCHED = 7,      /* the public key that is stored with the secret key is not its own */
    PQOV_DER_LEFT_OUT = 8,        /* this build of libpqov lacks the key's algorithm */
    PQOV_DER_OTHER_ALGORITHM = 9, /* the key is not of the algorithm named */
    PQOV_DER_NO_MEMORY = 10       /* libpqov had none to check the pair with */
} pqov_der_status;

/* Finds the key in a PKCS#8 if secret is set, and otherwise in a SubjectPublicKeyInfo. After an error *out is
 * all zero.
 *
 *   out     its keys point into der, which must not change while they are in use
 *   named   NULL, or the algorithm that the key must be of. It settles a round that the file does not tell.
 *
 * If a secret key is stored with its public key, the pair has been checked, at the cost of a key generation.
 * Otherwise out->pk is NULL, and pqov_public_key_from_secret is still needed to find and check it. */
PQOV_MUST_CHECK pqov_der_status pqov_der_read(pqov_der_key *out, int secret, const uint8_t *der, size_t len,
                                              const pqov_alg *named);

/* Encodes key as PKCS#8 if it has sk, and otherwise as a SubjectPublicKeyInfo. A secret key without pk is
 * written without its public key, even in OQS's form. The keys are not checked.
 *
 * Returns the length of the encoding, which is written to out only if room is at least that. Returns 0 if the
 * algorithm has no OID in key->form, or if the encoding would read back as another algorithm. */
PQOV_MUST_CHECK size_t pqov_der_write(uint8_t *out, size_t room, const pqov_der_key *key);

#endif
