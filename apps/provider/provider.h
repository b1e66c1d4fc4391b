/* What the parts of the OpenSSL provider share: its context, its key types and its keys. */
#ifndef PROVIDER_H
#define PROVIDER_H

#include "keyfile.h"

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <stdatomic.h>

/* OpenSSL does not tell a constructor which algorithm it was fetched for, so each key type needs entry points
 * of its own. A slot is an index of provider_algorithm_at, written in octal; spare ones are not offered. */
/* clang-format off */
#define EIGHT_SLOTS(X, high) X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7)
#define EACH_SLOT(X) EIGHT_SLOTS(X, 00) EIGHT_SLOTS(X, 01) EIGHT_SLOTS(X, 02) EIGHT_SLOTS(X, 03) \
    EIGHT_SLOTS(X, 04) EIGHT_SLOTS(X, 05) EIGHT_SLOTS(X, 06) EIGHT_SLOTS(X, 07)
#define ENTRY(id, function) {OSSL_FUNC_##id, (void (*)(void))(function)}
#define END_OF_ENTRIES {0, NULL}
/* clang-format on */

enum { SLOTS = 64, DECODERS = 2, ENCODERS = 7 };

/* The parameter that gives a key's true algorithm, which may be the other round of its type's. */
#define PARAM_ALGORITHM "uov-algorithm"

#define PROVIDER_NAME "libpqov UOV provider"

typedef struct provider provider;

typedef struct {
    const provider *owner;
    const pqov_alg *alg;
    /* By form. These and oqs_name are NULL where there is none, or it is the other round's. */
    const char *oids[KEYFILE_FORMS], *oqs_name;
    /* What OpenSSL calls the OID: the algorithm's name, or oqs_name if that came first. */
    const char *oid_name;
    char names[160];
} provider_type;

struct provider {
    const OSSL_CORE_HANDLE *handle;
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_set_error_debug_fn *set_error_debug;
    OSSL_FUNC_core_vset_error_fn *vset_error;
    OSSL_FUNC_core_obj_create_fn *obj_create;
    OSSL_FUNC_core_obj_add_sigid_fn *obj_add_sigid;
    OSSL_LIB_CTX *libctx; /* sees the application's providers */
    size_t type_count;
    provider_type types[SLOTS];
    CRYPTO_RWLOCK *lock; /* for the types' names and all below, which are filled in at the first use */
    int listed;
    OSSL_ALGORITHM managers[2 * SLOTS + 1], signatures[SLOTS + 1];
    OSSL_ALGORITHM decoders[2 * SLOTS * DECODERS + 1], encoders[2 * SLOTS * ENCODERS + 1];
};

/* A signer or a verifier that a key keeps from its second use on. All zero before the first. */
typedef struct {
    atomic_bool used, claimed; /* claimed by the thread that prepares it */
    _Atomic(void *) object;
} provider_prepared;

/* The pair never changes once it has a public key, so threads may share it and nothing prepared goes stale.
 */
typedef struct {
    const provider_type *type;
    keyfile_key pair; /* alg and form are always set; pk is NULL until a key is imported */
    int mismatched;   /* read from a file whose halves disagree: it holds nothing, and every use says so */
    provider_prepared signer, verifier;
} provider_key;

/* provider_errors.c */

typedef enum {
    REASON_FAILED = 1,
    REASON_BAD_PARAMETER,
    REASON_BAD_KEY,
    REASON_MISSING_KEY,
    REASON_BAD_SIGNATURE,
    REASON_NOT_WRITTEN
} provider_reason;

extern const OSSL_ITEM provider_reasons[];

__attribute__((format(printf, 6, 7))) void provider_raise(const provider *self, const char *file, int line,
                                                          const char *function, provider_reason reason,
                                                          const char *format, ...);

/* Puts an error on OpenSSL's stack, and has the value 0. */
#define RAISE(self, ...) (provider_raise(self, __FILE__, __LINE__, __func__, __VA_ARGS__), 0)

/* These raise an error when they give 0 or NULL. */
int provider_succeeded(const provider *self, pqov_status status);
void *provider_zalloc(const provider *self, size_t len);

/* provider_types.c */

/* Lists the algorithms that have an OID, without which OpenSSL can do little, from index 0 until NULL. */
const pqov_alg *provider_algorithm_at(size_t index);

/* Fills in the types, and registers their OIDs with OpenSSL. */
int provider_add_types(provider *self);

/* Takes *alg from PARAM_ALGORITHM if that is among params. */
int provider_named_algorithm(const provider *self, const OSSL_PARAM params[], const pqov_alg **alg);

int provider_security_bits(const pqov_alg *alg);

/* Answers OpenSSL's question of which digest goes with a key. */
int provider_get_digest(OSSL_PARAM params[]);

/* Whether a signer may name one, which is then ignored. */
int provider_tolerates_digest(void);

/* provider_names.c */

/* For each slot, which of its OQS name and OIDs the other providers offer. */
int provider_find_taken_names(const provider *self, unsigned taken[SLOTS]);

/* Fills in type->names. Gives 1 if oid_name is not among them, so that files need a second type of that name.
 */
int provider_name_type(provider_type *type, unsigned taken);

/* provider_keys.c */

provider_key *provider_key_new(const provider_type *type);
void provider_key_free(void *keydata);

/* Raises an error unless the key has the parts selected. */
int provider_key_need(const provider *self, const provider_key *key, int selection);

int provider_key_export(void *keydata, int selection, OSSL_CALLBACK *callback, void *argument);

/* The most secret part that a selection asks for, which is what a file must hold: a single bit, or 0. */
static inline int provider_main_part(int selection) {
    return selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY ? OSSL_KEYMGMT_SELECT_PRIVATE_KEY
                                                       : selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY;
}

/* provider_prepared.c */

/* Each call counts as a use of the key, which owns the result. NULL is no error: use the one-shot function.
 */
pqov_signer *provider_key_signer(provider_key *key);
const pqov_verifier *provider_key_verifier(provider_key *key);

void provider_key_free_prepared(provider_key *key);

/* provider_text.c */

int provider_write(const provider *self, BIO *out, const void *bytes, size_t len);
int provider_print(BIO *out, const provider_key *key, int selection);

/* The operations. */

typedef struct {
    const char *properties;
    const OSSL_DISPATCH *functions;
} provider_method;

#define PROPERTIES "provider=pqovprovider"

const OSSL_DISPATCH *provider_manager(size_t slot);
const OSSL_DISPATCH *provider_signature(void);
provider_method provider_decoder(size_t slot, size_t index);
provider_method provider_encoder(size_t index);
int provider_tls_algorithms(const provider *self, OSSL_CALLBACK *callback, void *argument);

#endif
