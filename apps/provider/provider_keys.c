/* Key management: making, copying, comparing, checking, importing and exporting keys. */
#include "provider.h"

#include <openssl/crypto.h>
#include <string.h>

/* These two are OpenSSL's names, but only in its later headers. */
#define PARAM_SEED "seed"
#define PARAM_CATEGORY "security-category"

static OSSL_FUNC_keymgmt_has_fn has;
static OSSL_FUNC_keymgmt_load_fn load;
static OSSL_FUNC_keymgmt_dup_fn duplicate;
static OSSL_FUNC_keymgmt_match_fn match;
static OSSL_FUNC_keymgmt_validate_fn validate;
static OSSL_FUNC_keymgmt_import_fn import;
static OSSL_FUNC_keymgmt_import_types_fn key_parts;
static OSSL_FUNC_keymgmt_get_params_fn get_params;
static OSSL_FUNC_keymgmt_gettable_params_fn gettable_params;
static OSSL_FUNC_keymgmt_gen_set_params_fn generator_set_params;
static OSSL_FUNC_keymgmt_gen_settable_params_fn generator_settable_params;
static OSSL_FUNC_keymgmt_gen_fn generate;
static OSSL_FUNC_keymgmt_gen_cleanup_fn generator_free;

provider_key *provider_key_new(const provider_type *type) {
    provider_key *key = provider_zalloc(type->owner, sizeof *key);
    if (key != NULL) {
        *key = (provider_key){.type = type, .pair = {.alg = type->alg, .form = type->form}};
    }
    return key;
}

void provider_key_free(void *keydata) {
    provider_key *key = keydata;
    if (key != NULL) {
        provider_key_free_prepared(key);
        keyfile_key_clear(&key->pair);
        OPENSSL_free(key);
    }
}

static int has(const void *keydata, int selection) {
    const provider_key *key = keydata;
    return key != NULL &&
           (key->mismatched || ((key->pair.pk != NULL || !(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY)) &&
                                (key->pair.sk != NULL || !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY))));
}

int provider_key_need(const provider *self, const provider_key *key, int selection) {
    if (!has(key, selection)) {
        return RAISE(self, REASON_MISSING_KEY, "a %s key is needed",
                     selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY ? "secret" : "public");
    }
    return !key->mismatched ||
           RAISE(self, REASON_BAD_KEY, "mismatched pair: %s", pqov_strerror(PQOV_ERR_KEY_PAIR));
}

/* A reference is the address of a decoder's pointer to a key, which this takes over. */
static void *load(const void *reference, size_t reference_len) {
    provider_key **place = (provider_key **)reference, *key = NULL;
    if (reference_len == sizeof(provider_key *)) {
        key = *place;
        *place = NULL;
    }
    return key;
}

static int copy_part(const provider *self, uint8_t **to, const uint8_t *from, size_t len) {
    *to = from != NULL ? OPENSSL_memdup(from, len) : NULL;
    return provider_succeeded(self, from != NULL && *to == NULL ? PQOV_ERR_MEMORY : PQOV_OK);
}

/* A secret key is never without its public key. */
static void *duplicate(const void *keydata, int selection) {
    const provider_key *key = keydata;
    const provider *self = key->type->owner;
    provider_key *copy = provider_key_new(key->type);
    if (copy == NULL || !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR)) {
        return copy;
    }
    const pqov_alg *alg = copy->pair.alg = key->pair.alg;
    const uint8_t *sk = selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY ? key->pair.sk : NULL;
    copy->mismatched = key->mismatched;
    copy->pair.form = key->pair.form;
    copy->pair.round_assumed = key->pair.round_assumed;
    if (!copy_part(self, &copy->pair.pk, key->pair.pk, pqov_public_key_bytes(alg)) ||
        !copy_part(self, &copy->pair.sk, sk, pqov_secret_key_bytes(alg))) {
        provider_key_free(copy);
        return NULL;
    }
    return copy;
}

static int match(const void *first, const void *second, int selection) {
    const keyfile_key *a = &((const provider_key *)first)->pair, *b = &((const provider_key *)second)->pair;
    return !(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) ||
           (a->alg == b->alg && a->pk != NULL && b->pk != NULL &&
            memcmp(a->pk, b->pk, pqov_public_key_bytes(a->alg)) == 0);
}

/* Any bytes of the right length are a public key. */
static int validate(const void *keydata, int selection, int depth) {
    const provider_key *key = keydata;
    const pqov_alg *alg = key->pair.alg;
    (void)depth;
    if (!provider_key_need(key->type->owner, key, selection)) {
        return 0;
    }
    return !(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) ||
           provider_succeeded(key->type->owner,
                              pqov_check_keypair(alg, key->pair.pk, pqov_public_key_bytes(alg), key->pair.sk,
                                                 pqov_secret_key_bytes(alg)));
}

/* Leaves *bytes alone if the parameter is not there. */
static int take_bytes(const provider *self, const OSSL_PARAM params[], const char *name, size_t expected,
                      const void **bytes) {
    const OSSL_PARAM *given = OSSL_PARAM_locate_const(params, name);
    size_t len = 0;
    return given == NULL ||
           (OSSL_PARAM_get_octet_string_ptr(given, bytes, &len) && *bytes != NULL && len == expected) ||
           RAISE(self, REASON_BAD_PARAMETER, "%s must be %zu bytes, not %zu", name, expected, len);
}

static int states_round(const provider_type *type) {
    return !type->lacks_round ||
           RAISE(type->owner, REASON_BAD_PARAMETER,
                 "%s names no round; choose %s, or prefer the other provider with ?provider!=pqovprovider",
                 type->name, pqov_alg_name(type->alg));
}

static int import(void *keydata, int selection, const OSSL_PARAM params[]) {
    provider_key *key = keydata;
    const provider *self = key->type->owner;
    const pqov_alg *alg = key->type->alg;
    const void *pk = NULL, *sk = NULL;
    if (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR)) {
        return 1;
    }
    if (has(key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY)) {
        return RAISE(self, REASON_BAD_PARAMETER, "a key cannot be changed");
    }
    if (!provider_named_algorithm(self, params, &alg) ||
        (OSSL_PARAM_locate_const(params, PARAM_ALGORITHM) == NULL && !states_round(key->type))) {
        return 0;
    }
    if (alg != key->type->alg && alg != keyfile_other_round(key->type->alg)) {
        return RAISE(self, REASON_BAD_PARAMETER, "%s is neither %s nor its other round", pqov_alg_name(alg),
                     pqov_alg_name(key->type->alg));
    }
    size_t pk_len = pqov_public_key_bytes(alg), sk_len = pqov_secret_key_bytes(alg);
    if (!take_bytes(self, params, OSSL_PKEY_PARAM_PUB_KEY, pk_len, &pk) ||
        (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY &&
         !take_bytes(self, params, OSSL_PKEY_PARAM_PRIV_KEY, sk_len, &sk))) {
        return 0;
    }
    if (pk == NULL && sk == NULL) {
        return RAISE(self, REASON_MISSING_KEY, "there is no key to import");
    }
    keyfile_context context = {0};
    keyfile_key pair;
    if (keyfile_from_raw(&context, &pair, alg, sk != NULL ? sk : pk, sk != NULL ? sk_len : pk_len) !=
        KEYFILE_OK) {
        return RAISE(self, REASON_BAD_KEY, "%s", context.reason);
    }
    if (pk != NULL && memcmp(pk, pair.pk, pk_len) != 0) {
        keyfile_key_clear(&pair);
        return provider_succeeded(self, PQOV_ERR_KEY_PAIR);
    }
    pair.form = key->pair.form;
    key->pair = pair;
    return 1;
}

int provider_key_export(void *keydata, int selection, OSSL_CALLBACK *callback, void *argument) {
    const provider_key *key = keydata;
    const pqov_alg *alg = key->pair.alg;
    OSSL_PARAM params[4], *next = params;
    if (selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY && key->pair.pk != NULL) {
        *next++ = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, key->pair.pk,
                                                    pqov_public_key_bytes(alg));
    }
    if (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY && key->pair.sk != NULL) {
        *next++ = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, key->pair.sk,
                                                    pqov_secret_key_bytes(alg));
    }
    if (next != params) {
        *next++ = OSSL_PARAM_construct_utf8_string(PARAM_ALGORITHM, (char *)pqov_alg_name(alg), 0);
    } else if (!provider_key_need(key->type->owner, key, selection)) {
        return 0;
    }
    *next = OSSL_PARAM_construct_end();
    return callback(params, argument);
}

#define KEY_PARTS                                                                                            \
    OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),                                               \
        OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),                                          \
        OSSL_PARAM_utf8_string(PARAM_ALGORITHM, NULL, 0)

static const OSSL_PARAM *key_parts(int selection) {
    static const OSSL_PARAM parts[] = {KEY_PARTS, OSSL_PARAM_END};
    return selection & OSSL_KEYMGMT_SELECT_KEYPAIR ? parts : NULL;
}

static const OSSL_PARAM *gettable_params(void *provctx) {
    static const OSSL_PARAM gettable[] = {
        KEY_PARTS,
        OSSL_PARAM_int(OSSL_PKEY_PARAM_BITS, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_BITS, NULL),
        OSSL_PARAM_int(PARAM_CATEGORY, NULL),
        OSSL_PARAM_int(OSSL_PKEY_PARAM_MAX_SIZE, NULL),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_DEFAULT_DIGEST, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_MANDATORY_DIGEST, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)provctx;
    return gettable;
}

static int answer_number(OSSL_PARAM params[], const char *name, int number) {
    OSSL_PARAM *asked = OSSL_PARAM_locate(params, name);
    return asked == NULL || OSSL_PARAM_set_int(asked, number);
}

static int answer_bytes(OSSL_PARAM params[], const char *name, const uint8_t *bytes, size_t len) {
    OSSL_PARAM *asked = OSSL_PARAM_locate(params, name);
    return asked == NULL || bytes == NULL || OSSL_PARAM_set_octet_string(asked, bytes, len);
}

static int get_params(void *keydata, OSSL_PARAM params[]) {
    const provider_key *key = keydata;
    const pqov_alg *alg = key->pair.alg;
    int bits = provider_security_bits(alg), category = bits >= 256 ? 5 : bits >= 192 ? 3 : bits >= 128;
    OSSL_PARAM *name = OSSL_PARAM_locate(params, PARAM_ALGORITHM);
    return (answer_number(params, OSSL_PKEY_PARAM_BITS, 8 * (int)pqov_public_key_bytes(alg)) &&
            answer_number(params, OSSL_PKEY_PARAM_SECURITY_BITS, bits) &&
            answer_number(params, PARAM_CATEGORY, category) &&
            answer_number(params, OSSL_PKEY_PARAM_MAX_SIZE, (int)pqov_signature_bytes(alg)) &&
            answer_bytes(params, OSSL_PKEY_PARAM_PUB_KEY, key->pair.pk, pqov_public_key_bytes(alg)) &&
            answer_bytes(params, OSSL_PKEY_PARAM_PRIV_KEY, key->pair.sk, pqov_secret_key_bytes(alg)) &&
            (name == NULL || OSSL_PARAM_set_utf8_string(name, pqov_alg_name(alg))) &&
            provider_get_digest(params)) ||
           RAISE(key->type->owner, REASON_BAD_PARAMETER, "a parameter is too small or of the wrong type");
}

typedef struct {
    const provider_type *type;
    int selection, seeded;
    uint8_t seed[];
} generator;

static size_t generator_bytes(const provider_type *type) {
    return sizeof(generator) + pqov_seed_bytes(type->alg);
}

static void generator_free(void *genctx) {
    generator *state = genctx;
    OPENSSL_clear_free(state, state != NULL ? generator_bytes(state->type) : 0);
}

static const OSSL_PARAM *generator_settable_params(void *genctx, void *provctx) {
    static const OSSL_PARAM settable[] = {OSSL_PARAM_octet_string(PARAM_SEED, NULL, 0), OSSL_PARAM_END};
    (void)genctx;
    (void)provctx;
    return settable;
}

static int generator_set_params(void *genctx, const OSSL_PARAM params[]) {
    generator *state = genctx;
    const void *seed = NULL;
    size_t seed_len = pqov_seed_bytes(state->type->alg);
    if (!take_bytes(state->type->owner, params, PARAM_SEED, seed_len, &seed)) {
        return 0;
    }
    if (seed != NULL) {
        memcpy(state->seed, seed, seed_len);
        state->seeded = 1;
    }
    return 1;
}

static void *generator_new(const provider_type *type, int selection, const OSSL_PARAM params[]) {
    generator *state = states_round(type) ? provider_zalloc(type->owner, generator_bytes(type)) : NULL;
    if (state == NULL) {
        return NULL;
    }
    *state = (generator){.type = type, .selection = selection};
    if (!generator_set_params(state, params)) {
        generator_free(state);
        return NULL;
    }
    return state;
}

/* There are no parameters to generate, so asking for those alone gives an empty key. */
static void *generate(void *genctx, OSSL_CALLBACK *progress, void *argument) {
    const generator *state = genctx;
    provider_key *key = provider_key_new(state->type);
    keyfile_context context = {0};
    (void)progress;
    (void)argument;
    if (key == NULL || !(state->selection & OSSL_KEYMGMT_SELECT_KEYPAIR)) {
        return key;
    }
    if (keyfile_generate(&context, &key->pair, state->type->alg, state->seeded ? state->seed : NULL) !=
        KEYFILE_OK) {
        (void)RAISE(state->type->owner, REASON_FAILED, "%s", context.reason);
        provider_key_free(key);
        return NULL;
    }
    key->pair.form = state->type->form;
    return key;
}

/* A key of a type that has an OQS name still signs under its own, which no other provider offers. */
#define CONSTRUCTORS(slot)                                                                                   \
    static void *key_new_##slot(void *provctx) {                                                             \
        return provider_key_new(&((provider *)provctx)->types[slot]);                                        \
    }                                                                                                        \
    static const char *operation_name_##slot(int operation) {                                                \
        return operation == OSSL_OP_SIGNATURE ? pqov_alg_name(provider_algorithm_at((slot) % TWIN)) : NULL;  \
    }                                                                                                        \
    static void *generator_new_##slot(void *provctx, int selection, const OSSL_PARAM params[]) {             \
        return generator_new(&((provider *)provctx)->types[slot], selection, params);                        \
    }
EACH_SLOT(CONSTRUCTORS)

#define MANAGER(slot)                                                                                        \
    (const OSSL_DISPATCH[]){                                                                                 \
        ENTRY(KEYMGMT_NEW, key_new_##slot),                                                                  \
        ENTRY(KEYMGMT_FREE, provider_key_free),                                                              \
        ENTRY(KEYMGMT_LOAD, load),                                                                           \
        ENTRY(KEYMGMT_DUP, duplicate),                                                                       \
        ENTRY(KEYMGMT_HAS, has),                                                                             \
        ENTRY(KEYMGMT_MATCH, match),                                                                         \
        ENTRY(KEYMGMT_VALIDATE, validate),                                                                   \
        ENTRY(KEYMGMT_IMPORT, import),                                                                       \
        ENTRY(KEYMGMT_IMPORT_TYPES, key_parts),                                                              \
        ENTRY(KEYMGMT_EXPORT, provider_key_export),                                                          \
        ENTRY(KEYMGMT_EXPORT_TYPES, key_parts),                                                              \
        ENTRY(KEYMGMT_GET_PARAMS, get_params),                                                               \
        ENTRY(KEYMGMT_GETTABLE_PARAMS, gettable_params),                                                     \
        ENTRY(KEYMGMT_QUERY_OPERATION_NAME, operation_name_##slot),                                          \
        ENTRY(KEYMGMT_GEN_INIT, generator_new_##slot),                                                       \
        ENTRY(KEYMGMT_GEN_SET_PARAMS, generator_set_params),                                                 \
        ENTRY(KEYMGMT_GEN_SETTABLE_PARAMS, generator_settable_params),                                       \
        ENTRY(KEYMGMT_GEN, generate),                                                                        \
        ENTRY(KEYMGMT_GEN_CLEANUP, generator_free),                                                          \
        END_OF_ENTRIES,                                                                                      \
    },
static const OSSL_DISPATCH *const managers[SLOTS] = {EACH_SLOT(MANAGER)};

const OSSL_DISPATCH *provider_manager(size_t slot) {
    return managers[slot];
}
