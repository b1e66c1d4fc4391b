/* libpqov-keyfile: the key files of the pqov command. SPDX-License-Identifier: CC0-1.0 OR Apache-2.0
 *
 * This library needs libpqov and OpenSSL's libcrypto. Any thread may call it. On Windows, a path is UTF-8.
 * docs/file-formats.md describes the files. */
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

/* A key, as the arguments that libpqov's functions take. A secret key comes with its public key. */
typedef struct {
    const pqov_alg *alg;
    uint8_t *pk;
    size_t pk_len;
    uint8_t *sk; /* NULL in a public key */
    size_t sk_len;
} pqov_keyfile_key;

/* Reads a key from a file of at most 32 MiB. The file may hold PEM, DER, hex, raw bytes or a certificate.
 *
 *   out          receives the key, which pqov_keyfile_free frees; after an error it is all zero
 *   kind         whether a public or a secret key is wanted
 *   path         the file
 *   alg          the algorithm that the key must have, or NULL for any; a raw or hex key needs it
 *   passphrase   opens an encrypted secret key; may be NULL
 *   reason       after an error, receives a phrase of printable ASCII to follow "FILE: "; may be NULL
 *
 * A secret key is checked, which takes about as long as making a key pair. A raw seed that is all ASCII is
 * refused, because it is more likely to be half of a seed in hex.
 *
 * Returns PQOV_KEYFILE_OK, or any of the errors above. */
PQOV_KEYFILE_API PQOV_MUST_CHECK pqov_keyfile_status
pqov_keyfile_read(pqov_keyfile_key *out, pqov_keyfile_kind kind, const char *path, const pqov_alg *alg,
                  const char *passphrase, char reason[PQOV_KEYFILE_REASON_BYTES]);

/* Reads a key from memory.
 *
 *   file, len   what a key file would hold
 *
 * The other parameters and the results are those of pqov_keyfile_read. */
PQOV_KEYFILE_API PQOV_MUST_CHECK pqov_keyfile_status
pqov_keyfile_parse(pqov_keyfile_key *out, pqov_keyfile_kind kind, const uint8_t *file, size_t len,
                   const pqov_alg *alg, const char *passphrase, char reason[PQOV_KEYFILE_REASON_BYTES]);

/* Writes a key to a new file, as the PEM that `pqov keygen` would write. Only the file's owner can read a
 * secret key. After an error there is no new file.
 *
 *   key          a key that was read, or one whose members point at the caller's own buffers
 *   kind         whether to write its public or its secret key
 *   path         the file, which must not exist yet
 *   passphrase   encrypts a secret key; may be NULL
 *   reason       as for pqov_keyfile_read
 *
 * Returns PQOV_KEYFILE_OK, or any of the errors above. */
PQOV_KEYFILE_API PQOV_MUST_CHECK pqov_keyfile_status
pqov_keyfile_write(const pqov_keyfile_key *key, pqov_keyfile_kind kind, const char *path,
                   const char *passphrase, char reason[PQOV_KEYFILE_REASON_BYTES]);

/* Wipes and frees a key that was read, and leaves the structure all zero. key may be NULL, or point at a
 * structure that is all zero already. */
PQOV_KEYFILE_API void pqov_keyfile_free(pqov_keyfile_key *key);

#ifdef __cplusplus
}
#endif

#endif
