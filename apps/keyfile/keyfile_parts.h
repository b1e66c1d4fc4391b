/* What the files of the key-file module share among themselves. */
#ifndef KEYFILE_PARTS_H
#define KEYFILE_PARTS_H

#include "keyfile.h"

#include <openssl/x509.h>

/* What a certificate holds beside its key, or a secret key in attributes. */
#define KEYFILE_MAX_EXTRA_BYTES ((size_t)1 << 20)
/* Printing a longer OID takes quadratic time in early releases of OpenSSL 3.0. */
#define KEYFILE_MAX_OID_BYTES 128
/* A secret key up to this length is its seeds, and at most a digest. It keeps the file under 500 bytes. */
#define KEYFILE_MAX_COMPACT_BYTES 128

/* keyfile_bytes.c */

#if defined(__GNUC__) && !defined(_WIN32) /* where gcc would check against Microsoft's printf */
__attribute__((format(printf, 2, 3)))
#endif
void keyfile_explain(keyfile_context *context, const char *format, ...);

/* Sets the reason, and has the value of status. */
#define FAIL(context, status, ...) (keyfile_explain(context, __VA_ARGS__), (status))
#define NO_MEMORY(context) FAIL(context, KEYFILE_FAILED, "out of memory")
#define MISMATCHED(context)                                                                                  \
    FAIL(context, KEYFILE_MISMATCHED,                                                                        \
         "mismatched pair: the public key inside does not belong to the secret key")

/* len bytes, copied from source unless that is NULL. */
keyfile_status keyfile_bytes_new(keyfile_context *context, keyfile_bytes *out, const void *source,
                                 size_t len);

/* The first place in bytes where the pattern is, or NULL. */
const uint8_t *keyfile_find(const uint8_t *bytes, size_t len, const void *pattern, size_t pattern_len);

/* An ASN.1 value from DER that holds it and nothing more, or NULL. */
void *keyfile_parse(const ASN1_ITEM *item, const uint8_t *der, size_t len);
keyfile_status keyfile_serialise(keyfile_context *context, keyfile_bytes *out, const ASN1_ITEM *item,
                                 const void *value);

/* keyfile_key.c */

/* A secret key without its public key is checked, and gets one. With it, the pair is taken to be sound. */
keyfile_status keyfile_copy(keyfile_context *context, keyfile_key *out, const pqov_der_key *key,
                            keyfile_encoding encoding);

/* Explains PQOV_ERR_SECRET_KEY, and gives KEYFILE_DAMAGED. */
keyfile_status keyfile_damaged_secret(keyfile_context *context, const pqov_alg *alg);

/* keyfile_shape.c */

/* Whether one of the OIDs is near the start, as it is in a key that is too damaged to parse. */
int keyfile_starts_like_ours(const uint8_t *der, size_t len);

/* The whole length that the SEQUENCE at the start of der claims, or 0 if there is none. */
size_t keyfile_sequence_bytes(const uint8_t *der, size_t len);

/* The first tag inside the outer SEQUENCE: INTEGER in a PrivateKeyInfo, SEQUENCE in all else that we read. */
int keyfile_first_field_is(int wanted_tag, const uint8_t *der, size_t len);

/* Whether der is, from end to end, a public, secret or encrypted key of any algorithm. */
int keyfile_is_whole_key(const uint8_t *der, size_t len);

/* keyfile_certificate.c */

int keyfile_is_certificate(const uint8_t *der, size_t len);

/* Only takes the key out: the certificate's signature, dates, names and extensions are not looked at. */
keyfile_status keyfile_decode_certificate(keyfile_context *context, keyfile_key *out, const uint8_t *der,
                                          size_t len);

/* keyfile_standard.c */

/* These give NULL and 0 unless the context takes such keys. */
const keyfile_standard *keyfile_standard_of(const keyfile_context *context, const keyfile_outline *outline);
int keyfile_starts_like_standard(const keyfile_context *context, const uint8_t *der, size_t len);

keyfile_status keyfile_decode_standard(keyfile_context *context, keyfile_key *out,
                                       const keyfile_standard *standard, const keyfile_outline *outline);

/* keyfile_foreign.c */

/* What a file of other software is, as "an SSH signature", or NULL. Only for one that could not be read. */
const char *keyfile_foreign_format(const uint8_t *file, size_t len);

/* keyfile_encryption.c */

keyfile_status keyfile_decode_encrypted(keyfile_context *context, keyfile_key *out, const X509_SIG *sealed);

/* keyfile_text.c */

/* The length of the white-space character that text starts with, or 0. len is not 0. */
size_t keyfile_space_at(const uint8_t *text, size_t len);

unsigned keyfile_is_base64_digit(uint8_t c);

/* Looks for the tags from BOOLEAN to OBJECT IDENTIFIER, which every key and certificate in DER has. */
int keyfile_has_binary(const keyfile_bytes *text);

/* Hex and base64 are decoded, and anything else is copied. *was_text says which happened. */
keyfile_status keyfile_from_text(keyfile_context *context, keyfile_bytes *out, int *was_text,
                                 const uint8_t *file, size_t len);

/* keyfile_pem.c */

#define KEYFILE_BEGIN "-----BEGIN "
#define KEYFILE_END "-----END "
#define KEYFILE_DASHES "-----"
#define FIND(from, to, word) keyfile_find(from, (size_t)((to) - (from)), word, sizeof(word) - 1)

int keyfile_has_pem(const keyfile_bytes *text);
int keyfile_has_several_pem(const keyfile_bytes *text);

/* How many blocks are public keys or certificates. */
size_t keyfile_count_public_pem(const keyfile_bytes *text);

/* Where the first of those has its BEGIN, or NULL. */
const uint8_t *keyfile_first_public_pem(const keyfile_bytes *text);

/* The DER in the block that keyfile_read describes, or else in the first key of the other kind. */
keyfile_status keyfile_from_pem(keyfile_context *context, keyfile_bytes *out, keyfile_kind wanted,
                                const keyfile_bytes *text);

/* The DER in the first block of this label whose BEGIN has a line to itself. Empty if there is none, or if it
 * is the block that keyfile_from_pem takes for a public key. */
keyfile_status keyfile_rival_pem(keyfile_context *context, keyfile_bytes *out, const char *label,
                                 const keyfile_bytes *text);

/* A copy that OpenSSL's PEM reader may see: the digits of every secret key are 'A'. */
keyfile_status keyfile_without_secrets(keyfile_context *context, keyfile_bytes *out,
                                       const keyfile_bytes *text);

/* keyfile_lines.c */

/* Takes one block, from its BEGIN to the end of its END. */
typedef keyfile_status keyfile_block_taker(void *taker, const uint8_t *block, size_t len);

/* Hands each PEM block of text to take, which may be NULL. Refuses text in which a person would see other
 * keys than those. The reason for any failure names the line. */
keyfile_status keyfile_check_lines(keyfile_context *context, const keyfile_bytes *text,
                                   keyfile_block_taker *take, void *taker);

/* Refuses a block whose BEGIN, at begin, is on a line that starts with '#'. */
keyfile_status keyfile_check_not_commented(keyfile_context *context, const keyfile_bytes *text,
                                           const uint8_t *begin);

/* keyfile_rivals.c */

/* Refuses the text that a public key came from if other software would take another key from it. */
keyfile_status keyfile_check_rivals(keyfile_context *context, const keyfile_key *key,
                                    const keyfile_bytes *text);

#endif
