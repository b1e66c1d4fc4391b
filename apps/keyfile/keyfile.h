/* Keys as SubjectPublicKeyInfo, PKCS#8, raw bytes and text, for the programs in apps/.
 *
 * Everything works on memory and keeps no state, so any thread may call with a context of its own. OpenSSL's
 * error stack is left as it was found. After a failure the output is empty and context->reason says why.
 * docs/file-formats.md describes the formats. */
#ifndef KEYFILE_H
#define KEYFILE_H

#include "keyfile_names.h"
#include "pqov.h"

#include <openssl/types.h>

#define KEYFILE_MAX_KEY_BYTES ((size_t)32 << 20)
#define KEYFILE_MAX_SIGNATURE_BYTES ((size_t)64 << 10)
#define KEYFILE_FINGERPRINT_BYTES PQOV_FINGERPRINT_BYTES

/* What messages call the keys and signatures that we read. */
#define KEYFILE_SCHEMES "UOV or SNOVA"
/* Follows the name of an algorithm whose set was left out. */
#define KEYFILE_LEFT_OUT "is not in this build of libpqov"

typedef enum {
    KEYFILE_OK = 0,
    KEYFILE_FOREIGN,          /* another scheme's key, or no key at all: a decoder passes over it */
    KEYFILE_DAMAGED,          /* truncated or malformed */
    KEYFILE_MISMATCHED,       /* a secret key stored with a public key that is not its own */
    KEYFILE_WRONG_KIND,       /* a public key where a secret one is needed, or the reverse */
    KEYFILE_WRONG_ALGORITHM,  /* one of ours, but not context->alg, or not in this build */
    KEYFILE_NEEDS_ALGORITHM,  /* perhaps a raw key: set context->alg and call again */
    KEYFILE_NEEDS_PASSPHRASE, /* encrypted: set context->passphrase and call again */
    KEYFILE_WRONG_PASSPHRASE,
    KEYFILE_REFUSED, /* has no OID, would read back as another, cannot be encrypted, or is past a limit */
    KEYFILE_FAILED   /* no memory, no randomness, or OpenSSL lacks a cipher */
} keyfile_status;

/* Whose OID, and whose layout of PKCS#8. The default is Bouncy Castle's for the sets that end with round 2.
 * KEYFILE_OWN is an OID under the UUID arc 2.25, with the raw secret key alone. The forms that end in _ESK
 * have the OIDs of SNOVA's expanded secret keys. We keep only the short key in one, which is written under
 * the short OID. Those with _R2 or _R3 are Bouncy Castle's after 1.87, whose OIDs end in the round. */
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
#define KEYFILE_FORMS (KEYFILE_BOUNCY_CASTLE_R3 + 1)

typedef struct {
    const char *name;
    keyfile_form owner;      /* KEYFILE_OQS, KEYFILE_BOUNCY_CASTLE or KEYFILE_OWN, whose layout it has */
    keyfile_form short_form; /* itself, unless it ends in _ESK */
    int round;        /* the one that its OIDs stand for, unless the key shows that it is of the other */
    int states_round; /* whether they never stand for the other */
} keyfile_form_facts;

const keyfile_form_facts *keyfile_facts_of(keyfile_form form);

typedef enum { KEYFILE_EITHER, KEYFILE_PUBLIC, KEYFILE_SECRET } keyfile_kind;
typedef enum { KEYFILE_PEM, KEYFILE_DER, KEYFILE_RAW, KEYFILE_HEX } keyfile_encoding;

/* Start from all zeros. */
typedef struct {
    OSSL_LIB_CTX *libctx; /* with propq: where ciphers, digests and randomness come from */
    const char *propq;
    const pqov_alg *alg;    /* reading: the key must be of this algorithm, which settles an untold round */
    const char *passphrase; /* decrypts when reading, and encrypts a secret key when writing */
    size_t passphrase_len;
    int takes_ed25519; /* reading: an Ed25519 key is taken too, whatever alg says */
    int hides_no_key;  /* reading: the text around a PEM block must be fit for keyfile_read_bundle */
    int seed_only;     /* writing: a secret key is its seed, without the public key that OQS's form adds */
    char reason[200];  /* after a failure: a phrase of printable ASCII, to follow "FILE: " */
} keyfile_context;

typedef struct {
    uint8_t *data;
    size_t len;
} keyfile_bytes;

/* Wipes, frees and empties. */
void keyfile_bytes_clear(keyfile_bytes *bytes);

/* Identifiers. The two rounds of an algorithm share a row, whichever of them this build has. An algorithm
 * without a row has no OID, and only raw and hex keys. */

/* Why a set is here, apart from whether it meets its level. */
typedef enum { KEYFILE_FOR_USE, KEYFILE_FOR_COMPATIBILITY, KEYFILE_EXPERIMENTAL } keyfile_purpose;

typedef struct {
    const char *round2, *round3;  /* as pqov_alg_name spells them; the same where there is one set */
    const char *without_round[2]; /* other names, which have meant either; or NULL */
    int same_public_length, same_secret_length; /* whether the two rounds' keys look alike */
    int weakened_bits;                          /* the security of the one that is below its level */
    const char *oids[KEYFILE_FORMS];            /* dotted, by form; NULL where there is none */
    const char *oqs_name;                       /* goes with OQS's OID */
    unsigned tls_code_point;                    /* round3's; 0 if there is none */
    keyfile_purpose purpose;
    int castle_wraps;      /* whether Bouncy Castle has each key in an OCTET STRING of its own */
    size_t esk_body_bytes; /* what precedes the secret key in the forms that end in _ESK */
} keyfile_identity;

/* Lists the rows, from index 0 until NULL. */
const keyfile_identity *keyfile_identity_at(size_t index);

/* These give NULL, or KEYFILE_DEFAULT_FORM, where there is no such OID. */
const keyfile_identity *keyfile_identity_of(const pqov_alg *alg);
keyfile_form keyfile_default_form(const pqov_alg *alg);
const char *keyfile_oid(const pqov_alg *alg, keyfile_form form);

/* "OQS", for instance. */
const char *keyfile_form_owner(keyfile_form form);

/* As --oid spells it: "oqs", for instance. */
const char *keyfile_form_name(keyfile_form form);

keyfile_purpose keyfile_purpose_of(const pqov_alg *alg);

/* One word: "meets", "weakened", "compatibility" or "experimental". */
const char *keyfile_standing(const pqov_alg *alg);

/* What to know of a set that is not KEYFILE_FOR_USE, or NULL. It follows the word above and a colon. */
const char *keyfile_caveat(const pqov_alg *alg);

/* The algorithm that shares alg's OIDs, or NULL. Only the name is there if this build lacks it. */
const char *keyfile_other_round_name(const pqov_alg *alg);
const pqov_alg *keyfile_other_round(const pqov_alg *alg);

/* How much of an algorithm's name is its set's: all but the variant. */
int keyfile_set_name_length(const pqov_alg *alg);

/* 0 for NULL. */
int keyfile_is_snova(const pqov_alg *alg);

/* For messages: "SNOVA's are shake and aes", for instance. */
const char *keyfile_variants_of(const pqov_alg *alg);

/* pqov_alg_by_name, which also takes oqs-provider's name for an algorithm that has no other round. */
const pqov_alg *keyfile_alg_by_name(const char *name);

/* KEYFILE_OQS for oqs-provider's name of an algorithm, and otherwise KEYFILE_DEFAULT_FORM. */
keyfile_form keyfile_form_by_name(const char *name);

/* For a name that keyfile_alg_by_name refuses. Gives 1, and a reason that follows the name as its verb, if it
 * lacks its round, has another scheme's variant, or this build lacks its set. */
int keyfile_explain_name(keyfile_context *context, const char *name);

/* Keys. The functions that write one only read alg, pk and sk, so a caller may point those at its own. */

typedef struct {
    const pqov_alg *alg;
    uint8_t *pk; /* always there */
    uint8_t *sk; /* NULL in a public key; otherwise known to be sound and to belong to pk */
    int ed25519; /* only under takes_ed25519; alg is then NULL, and the key cannot be written */
    /* How it was stored. */
    keyfile_form form; /* KEYFILE_DEFAULT_FORM if it had no OID */
    keyfile_encoding encoding;
    int encrypted, from_certificate;
    size_t later_keys; /* how many more public keys and certificates its PEM file has */
    int round_assumed; /* the bytes would fit keyfile_other_round(alg) as well */
} keyfile_key;

/* Wipes, frees and empties. */
void keyfile_key_clear(keyfile_key *key);

/* Of any key, Ed25519's included. */
const char *keyfile_algorithm_name(const keyfile_key *key);
size_t keyfile_public_bytes(const keyfile_key *key);
size_t keyfile_signature_bytes(const keyfile_key *key);

/* Pure Ed25519, with keyfile_signature_bytes at signature. Both give 1 for success. Verifying gives 0 for a
 * signature that is not valid, and anything else if OpenSSL failed. */
PQOV_MUST_CHECK int keyfile_ed25519_sign(const keyfile_key *key, uint8_t *signature,
                                         const keyfile_bytes *message);
PQOV_MUST_CHECK int keyfile_ed25519_verify(const keyfile_key *key, const uint8_t *signature,
                                           const keyfile_bytes *message);

/* A new pair, from pqov_seed_bytes of seed or, if that is NULL, from the system's randomness. */
PQOV_MUST_CHECK keyfile_status keyfile_generate(keyfile_context *context, keyfile_key *out,
                                                const pqov_alg *alg, const uint8_t *seed);

/* Copies a raw key of either kind, which its length tells. A secret key costs a key generation, here and in
 * every function that reads one. */
PQOV_MUST_CHECK keyfile_status keyfile_from_raw(keyfile_context *context, keyfile_key *out,
                                                const pqov_alg *alg, const uint8_t *raw, size_t len);

/* As pqov_fingerprint, but of an Ed25519 key too. */
PQOV_MUST_CHECK keyfile_status keyfile_fingerprint(keyfile_context *context,
                                                   uint8_t out[KEYFILE_FINGERPRINT_BYTES],
                                                   const keyfile_key *key);

/* Plain DER: a SubjectPublicKeyInfo, a PrivateKeyInfo, and the AlgorithmIdentifier of a key or a signature.
 * These fetch nothing and run none of OpenSSL's key decoders, so a provider may call them from its own. */

PQOV_MUST_CHECK keyfile_status keyfile_decode_public(keyfile_context *context, keyfile_key *out,
                                                     const uint8_t *der, size_t len);
PQOV_MUST_CHECK keyfile_status keyfile_decode_secret(keyfile_context *context, keyfile_key *out,
                                                     const uint8_t *der, size_t len);
PQOV_MUST_CHECK keyfile_status keyfile_encode_public(keyfile_context *context, keyfile_bytes *out,
                                                     const keyfile_key *key, keyfile_form form);
PQOV_MUST_CHECK keyfile_status keyfile_encode_secret(keyfile_context *context, keyfile_bytes *out,
                                                     const keyfile_key *key, keyfile_form form);
PQOV_MUST_CHECK keyfile_status keyfile_encode_algorithm(keyfile_context *context, keyfile_bytes *out,
                                                        const pqov_alg *alg, keyfile_form form);

/* PrivateKeyInfo to EncryptedPrivateKeyInfo under context->passphrase. A NULL cipher is AES-256-CBC. */
PQOV_MUST_CHECK keyfile_status keyfile_encrypt(keyfile_context *context, keyfile_bytes *out,
                                               const keyfile_bytes *der, const EVP_CIPHER *cipher);

/* DER to a PEM block, with a label such as "PUBLIC KEY". */
PQOV_MUST_CHECK keyfile_status keyfile_to_pem(keyfile_context *context, keyfile_bytes *out,
                                              const keyfile_bytes *der, const char *label);

/* Whole files. */

/* Reads a key or a certificate in any encoding, however untidy its text. Of several PEM blocks it takes the
 * first of the kind wanted; KEYFILE_EITHER prefers a secret key. Each byte of file is read once. */
PQOV_MUST_CHECK keyfile_status keyfile_read(keyfile_context *context, keyfile_key *out, keyfile_kind wanted,
                                            const uint8_t *file, size_t len);

/* Appends the key of every PEM block, or the one key of any other file, to the *count in out, which has room
 * for so many. A block that is not a sound public key or certificate fails the whole file, as does a
 * line outside the blocks that looks like part of a key. The reason then names the line. */
PQOV_MUST_CHECK keyfile_status keyfile_read_bundle(keyfile_context *context, keyfile_key *out, size_t *count,
                                                   size_t room, const uint8_t *file, size_t len);

/* Whether bytes of a seed's length are the start of a key in PEM or DER. keyfile_read does not take those for
 * a raw seed, since anyone could guess it. */
int keyfile_is_cut_key_file(const pqov_alg *alg, const uint8_t *bytes, size_t len);

/* Whether these are the 48 bytes of an Ed25519 or X25519 secret key in DER, which is as long as SNOVA's seed.
 * keyfile_read takes them for that in any encoding. */
int keyfile_is_curve_key(const uint8_t *bytes, size_t len);

/* Gives 1, and a warning as the reason, if keyfile_read took ASCII for a raw seed. A random seed of n bytes
 * is all ASCII once in 2^n times, and half of a seed in hex always is. */
int keyfile_warn_of_text_seed(keyfile_context *context, const keyfile_key *key);

/* KEYFILE_EITHER writes the secret key if there is one. */
PQOV_MUST_CHECK keyfile_status keyfile_write(keyfile_context *context, keyfile_bytes *out,
                                             const keyfile_key *key, keyfile_kind kind,
                                             keyfile_encoding encoding, keyfile_form form);

/* Reads a signature for this key from raw bytes, hex or base64, and checks its length. Each byte of file is
 * read once.
 * KEYFILE_NEEDS_ALGORITHM means that it would fit if the key were read as the other round. */
PQOV_MUST_CHECK keyfile_status keyfile_read_signature(keyfile_context *context, keyfile_bytes *out,
                                                      const keyfile_key *key, const uint8_t *file,
                                                      size_t len);

/* One line of lower-case hex or of base64, with its newline. */
PQOV_MUST_CHECK keyfile_status keyfile_to_hex(keyfile_context *context, keyfile_bytes *out,
                                              const uint8_t *bytes, size_t len);
PQOV_MUST_CHECK keyfile_status keyfile_to_base64(keyfile_context *context, keyfile_bytes *out,
                                                 const uint8_t *bytes, size_t len);

/* Text without its byte-order mark, and UTF-16 as UTF-8. Anything else is copied. It stays within bounds
 * even if file changes meanwhile. */
PQOV_MUST_CHECK keyfile_status keyfile_to_utf8(keyfile_context *context, keyfile_bytes *out,
                                               const uint8_t *file, size_t len);

#endif
