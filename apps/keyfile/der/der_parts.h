/* The steps and tables behind der.h, for programs that also explain a failure or list the OIDs. */
#ifndef PQOV_DER_PARTS_H
#define PQOV_DER_PARTS_H

#include "der.h"

/* A static library shares one namespace with its application. */
#define keyfile_facts_of pqov_internal_keyfile_facts_of
#define keyfile_find_oid pqov_internal_keyfile_find_oid
#define keyfile_identities pqov_internal_keyfile_identities
#define keyfile_identify pqov_internal_keyfile_identify
#define keyfile_identity_of pqov_internal_keyfile_identity_of
#define keyfile_oid_of pqov_internal_keyfile_oid_of
#define keyfile_oids pqov_internal_keyfile_oids
#define keyfile_outline_of pqov_internal_keyfile_outline_of
#define keyfile_take pqov_internal_keyfile_take

#define KEYFILE_FORMS (KEYFILE_BOUNCY_CASTLE_R3 + 1)

enum {
    DER_INTEGER = 0x02,
    DER_BIT_STRING = 0x03,
    DER_OCTET_STRING = 0x04,
    DER_OID = 0x06,
    DER_SEQUENCE = 0x30,
    DER_ATTRIBUTES = 0xa0, /* the two optional fields of PKCS#8 */
    DER_PUBLIC_KEY = 0x81
};

/* der_table.c, which is generated. It has every algorithm, whether this build of libpqov has it or not. */

typedef struct keyfile_identity {
    const char *name;           /* as pqov_alg_name spells it; NULL ends the table */
    const char *other_names[2]; /* spellings that state no round, or NULL */
    const char *oqs_name;       /* oqs-provider's name for it, unless that has meant two rounds; or NULL */
    const char *scheme;         /* for messages: "SNOVA", for instance */
    const char *variants;       /* likewise: "shake and aes" */
    const char *caveat;         /* what to know of an experimental or a compatibility set, or NULL */
    const struct keyfile_identity *other_round; /* the algorithm that shares OIDs with it, or NULL */
    size_t pk_bytes, sk_bytes;
    size_t esk_body_bytes;     /* what precedes the secret key in an expanded one, if it has those */
    keyfile_form default_form; /* KEYFILE_DEFAULT_FORM if it has no OID */
    int round;                 /* the latest that has it */
    int security_bits;
    unsigned tls_code_point; /* 0 if it has none */
} keyfile_identity;

typedef struct {
    const char *dotted;  /* NULL ends the table */
    const char *encoded; /* with its tag, and its length in one byte */
    keyfile_form form;
    int wraps_public, wraps_secret; /* whether that key is in an OCTET STRING of its own */
    const keyfile_identity *usual;  /* what it stands for, unless the key shows otherwise */
    const keyfile_identity *other;  /* the other round, if it can stand for that too; or NULL */
} keyfile_oid_row;

extern const keyfile_identity keyfile_identities[];
extern const keyfile_oid_row keyfile_oids[];

/* der_oids.c */

typedef struct {
    const char *name;        /* as the command's --oid spells it */
    keyfile_form owner;      /* KEYFILE_OQS, KEYFILE_BOUNCY_CASTLE or KEYFILE_OWN */
    keyfile_form short_form; /* itself, unless it ends in _ESK */
} keyfile_form_facts;

typedef struct {
    const uint8_t *at;
    size_t len;
} keyfile_span;

const keyfile_form_facts *keyfile_facts_of(keyfile_form form);

/* These give NULL if there is none. */
const keyfile_identity *keyfile_identity_of(const pqov_alg *alg);
const keyfile_oid_row *keyfile_oid_of(const pqov_alg *alg, keyfile_form form);
const keyfile_oid_row *keyfile_find_oid(keyfile_span encoded);

static inline keyfile_span keyfile_encoded(const keyfile_oid_row *oid) {
    return (keyfile_span){(const uint8_t *)oid->encoded, 2 + (size_t)oid->encoded[1]};
}

/* The length of a secret key, a public key, or both together. */
static inline size_t keyfile_payload_bytes(const keyfile_identity *identity, int with_sk, int with_pk) {
    return (with_sk ? identity->sk_bytes : 0) + (with_pk ? identity->pk_bytes : 0);
}

/* der_read.c */

/* If rest starts with a whole field of this tag, steps over it and gives its contents in *out. */
int keyfile_take(keyfile_span *out, keyfile_span *rest, uint8_t tag);

/* The fields of a SubjectPublicKeyInfo or a PKCS#8 of any algorithm. An absent one is at NULL. */
typedef struct {
    int secret;
    keyfile_span oid;        /* with its tag and length */
    keyfile_span parameters; /* empty if there are none */
    keyfile_span key, attributes;
    keyfile_span public_key; /* the one that RFC 5958 puts beside a secret key */
    const char *flaw;        /* NULL, or a phrase that says which rule the fields break */
} keyfile_outline;

/* Gives 0 unless der has those fields and nothing more. */
int keyfile_outline_of(keyfile_outline *out, int secret, const uint8_t *der, size_t len);

/* The rest of pqov_der_read. It takes any wrapping off outline->key. After PQOV_DER_DAMAGED_SECRET and
 * PQOV_DER_OTHER_ALGORITHM, out->alg is the key's algorithm. */
pqov_der_status keyfile_identify(pqov_der_key *out, keyfile_outline *outline, const pqov_alg *named);

#endif
