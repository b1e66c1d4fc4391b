/* libpqov-keyfile: the key files of the pqov command. SPDX-License-Identifier: CC0-1.0 OR Apache-2.0
 *
 * It needs libpqov and OpenSSL's libcrypto. Any thread may call. A path is UTF-8 on Windows.
 *
 * These arguments may be NULL:
 * - alg: the algorithm that the key must have. Only a raw or hex key needs it.
 * - passphrase: opens an encrypted key, or encrypts a secret key that is written.
 * - reason: after an error it holds a phrase of printable ASCII, to follow "FILE: ". */
#ifndef PQOV_KEYFILE_H
#define PQOV_KEYFILE_H

#include "pqov.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifndef PQOV_KEYFILE_API
#define PQOV_KEYFILE_API PQOV_API
#endif

#define PQOV_KEYFILE_REASON_BYTES 200

typedef enum {
    PQOV_KEYFILE_OK = 0,
    PQOV_KEYFILE_ERR_SYSTEM = -1,     /* errno says why, as it does for a file that is missing or exists */
    PQOV_KEYFILE_ERR_KEY = -2,        /* not a sound key of that kind and algorithm */
    PQOV_KEYFILE_ERR_PASSPHRASE = -3, /* missing, wrong or empty */
    PQOV_KEYFILE_ERR_OTHER = -4       /* a NULL argument, a limit, no memory, or a failure in OpenSSL */
} pqov_keyfile_status;

typedef enum { PQOV_KEYFILE_PUBLIC = 1, PQOV_KEYFILE_SECRET = 2 } pqov_keyfile_kind;

/* The arguments of libpqov's functions. A secret key comes with its public key. */
typedef struct {
    const pqov_alg *alg;
    uint8_t *pk;
    size_t pk_len;
    uint8_t *sk; /* NULL in a public key */
    size_t sk_len;
} pqov_keyfile_key;

/* Reads PEM, DER, hex, raw bytes or a certificate, of at most 32 MiB. A secret key is checked, which costs
 * about a key generation. A raw seed that is all ASCII is refused as damaged hex. After an error *out is all
 * zero. */
PQOV_KEYFILE_API PQOV_MUST_CHECK pqov_keyfile_status
pqov_keyfile_read(pqov_keyfile_key *out, pqov_keyfile_kind kind, const char *path, const pqov_alg *alg,
                  const char *passphrase, char reason[PQOV_KEYFILE_REASON_BYTES]);

/* The same from memory. */
PQOV_KEYFILE_API PQOV_MUST_CHECK pqov_keyfile_status
pqov_keyfile_parse(pqov_keyfile_key *out, pqov_keyfile_kind kind, const uint8_t *file, size_t len,
                   const pqov_alg *alg, const char *passphrase, char reason[PQOV_KEYFILE_REASON_BYTES]);

/* Writes the PEM that `pqov keygen` would, to a new file. Only its owner can read a secret key. After an
 * error there is no new file. key may point at the caller's own buffers. */
PQOV_KEYFILE_API PQOV_MUST_CHECK pqov_keyfile_status
pqov_keyfile_write(const pqov_keyfile_key *key, pqov_keyfile_kind kind, const char *path,
                   const char *passphrase, char reason[PQOV_KEYFILE_REASON_BYTES]);

/* Wipes, frees and zeroes what reading gave. key may be NULL or all zero. */
PQOV_KEYFILE_API void pqov_keyfile_free(pqov_keyfile_key *key);

#ifdef __cplusplus
}
#endif

#endif
