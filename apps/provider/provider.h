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
 * of its own. A slot, written in octal, is an index of provider_algorithm_at, and that plus TWIN for the
 * algorithm's twin; provider_names.c says what twins are for. Spare slots are not offered. */
/* clang-format off */
#define EIGHT_SLOTS(X, high) X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7)
#define HALF_OF_SLOTS(X, high) EIGHT_SLOTS(X, high##0) EIGHT_SLOTS(X, high##1) EIGHT_SLOTS(X, high##2) \
    EIGHT_SLOTS(X, high##3) EIGHT_SLOTS(X, high##4) EIGHT_SLOTS(X, high##5) EIGHT_SLOTS(X, high##6) \
    EIGHT_SLOTS(X, high##7)
#define EACH_SLOT(X) HALF_OF_SLOTS(X, 00) HALF_OF_SLOTS(X, 01)
#define ENTRY(id, function) {OSSL_FUNC_##id, (void (*)(void))(function)}
#define END_OF_ENTRIES {0, NULL}
/* clang-format on */

enum { TWIN = 64, SLOTS = 2 * TWIN, DECODERS = 2, ENCODERS = 7 };

/* The parameter that gives a key's true algorithm, which may be the other round of its type's. */
#define PARAM_ALGORITHM "uov-algorithm"

typedef struct provider provider;

typedef struct {
    const provider *owner;
    const pqov_alg *alg;             /* NULL in a spare slot */
    keyfile_form form;               /* of the keys that it makes */
    const char *oids[KEYFILE_FORMS]; /* those that its decoders read, by form; or NULL */
    const char *name;                /* the first of names */
    int lacks_round;                 /* whether that name may mean the other round */
    char tls_name[64];               /* the one of names that libssl is told */
    char names[320];
} provider_type;

struct provider {
    const OSSL_CORE_HANDLE *handle;
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_set_error_debug_fn *set_error_debug;
    OSSL_FUNC_core_vset_error_fn *vset_error;
    OSSL_FUNC_core_obj_create_fn *obj_create;
    OSSL_FUNC_core_obj_add_sigid_fn *obj_add_sigid;
    int in_default_context;
    atomic_bool has_given_way;
    OSSL_LIB_CTX *libctx; /* sees the application's providers */
    CRYPTO_RWLOCK *lock;  /* for all below, which is completed at the first use */
    int listed;
    provider_type types[SLOTS];
    OSSL_ALGORITHM managers[SLOTS + 1], signatures[TWIN + 1];
    OSSL_ALGORITHM decoders[SLOTS * DECODERS + 1], encoders[SLOTS * ENCODERS + 1];
};

/* A signer or a verifier that a key keeps. All zero before the key's first use. */
typedef struct {
    atomic_bool claimed; /* by the thread that prepares it */
    _Atomic(void *) object;
} provider_prepared;

/* The pair never changes once it has a public key, so threads may share it and nothing prepared goes stale.
 */
typedef struct {
    const provider_type *type;
    keyfile_key pair; /* alg and form are always set; pk is NULL until a key is imported */
    int mismatched;   /* read from a file whose halves disagree: it holds nothing, and every use says so */
    provider_prepared signer, verifier;
    atomic_bool has_verified;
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

/* Takes *alg from PARAM_ALGORITHM if that is among params. */
int provider_named_algorithm(const provider *self, const OSSL_PARAM params[], const pqov_alg **alg);

/* Tells OpenSSL of an OID, which keeps the name that it was first registered with. */
int provider_register_oid(const provider *self, const char *oid, const char *name);

int provider_security_bits(const pqov_alg *alg);

/* Answers OpenSSL's question of which digest goes with a key. */
int provider_get_digest(OSSL_PARAM params[]);

/* Whether a signer may name one, which is then ignored. */
int provider_tolerates_digest(void);

/* provider_names.c */

/* While the provider is being loaded: fills in the types, and registers the OIDs that are not OQS's. */
int provider_add_types(provider *self);

/* At the first use: registers the rest, adds the twins, and names all. */
int provider_name_types(provider *self);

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

/* Signs the stream or, if that is NULL, the message. */
pqov_status provider_key_sign(provider_key *key, uint8_t *sig, size_t room, const pqov_stream *stream,
                              const uint8_t *message, size_t len);

/* Each call counts as a use of the key, which owns the result. NULL is no error: use the one-shot function.
 */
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
