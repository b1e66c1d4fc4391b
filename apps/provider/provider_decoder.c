/* Reads keys from DER. OpenSSL's own decoders take off PEM and encryption first. */
#include "provider.h"

#include <openssl/asn1.h>
#include <openssl/core_object.h>
#include <openssl/err.h>
#include <openssl/objects.h>
#include <string.h>

/* More than precedes the end of any OID of ours, and less than the shortest key. */
enum { HEAD_BYTES = 40 };

typedef struct {
    const provider_type *type;
    int secret;
    const pqov_alg *named; /* by PARAM_ALGORITHM, or NULL */
} decoder;

static OSSL_FUNC_decoder_freectx_fn decoder_free;
static OSSL_FUNC_decoder_set_ctx_params_fn set_params;
static OSSL_FUNC_decoder_settable_ctx_params_fn settable_params;
static OSSL_FUNC_decoder_does_selection_fn does_public, does_secret;
static OSSL_FUNC_decoder_decode_fn decode;
static OSSL_FUNC_decoder_export_object_fn export_object;

static void *decoder_new(const provider_type *type, int secret) {
    decoder *state = provider_zalloc(type->owner, sizeof *state);
    if (state != NULL) {
        *state = (decoder){type, secret, NULL};
    }
    return state;
}

static void decoder_free(void *ctx) {
    OPENSSL_free(ctx);
}

static const OSSL_PARAM *settable_params(void *provctx) {
    static const OSSL_PARAM settable[] = {OSSL_PARAM_utf8_string(PARAM_ALGORITHM, NULL, 0), OSSL_PARAM_END};
    (void)provctx;
    return settable;
}

static int set_params(void *ctx, const OSSL_PARAM params[]) {
    decoder *state = ctx;
    return provider_named_algorithm(state->type->owner, params, &state->named);
}

static int does_public(void *provctx, int selection) {
    (void)provctx;
    return selection == 0 || provider_main_part(selection) == OSSL_KEYMGMT_SELECT_PUBLIC_KEY;
}

static int does_secret(void *provctx, int selection) {
    (void)provctx;
    return selection == 0 || provider_main_part(selection) == OSSL_KEYMGMT_SELECT_PRIVATE_KEY;
}

static size_t read_up_to(BIO *in, uint8_t *bytes, size_t len) {
    size_t total = 0, got = 0;
    while (total < len && BIO_read_ex(in, bytes + total, len - total, &got) && got > 0) {
        total += got;
    }
    return total;
}

/* Steps over a header, whose content may go on past end, and gives the content's length or -1. */
static long enter(const uint8_t **at, const uint8_t *end, int wanted_tag) {
    long len = -1;
    int tag = -1, tag_class = -1;
    ASN1_get_object(at, &len, &tag, &tag_class, end - *at);
    return tag == wanted_tag && tag_class == V_ASN1_UNIVERSAL ? len : -1;
}

/* The length of the whole structure if it starts as a key of this decoder does, and otherwise 0. OpenSSL
 * offers a key to every decoder in turn, so the others must not read on, let alone derive a public key. */
static size_t own_length(const decoder *state, const uint8_t *head, size_t head_len) {
    const uint8_t *at = head, *end = head + head_len;
    long content_len = enter(&at, end, V_ASN1_SEQUENCE);
    size_t len = (size_t)(at - head) + (size_t)content_len;
    if (content_len <= 0 || (state->secret && (enter(&at, end, V_ASN1_INTEGER) != 1 || at++ == end)) ||
        enter(&at, end, V_ASN1_SEQUENCE) <= 0) {
        return 0;
    }
    ASN1_OBJECT *oid = d2i_ASN1_OBJECT(NULL, &at, end - at);
    char text[2 * HEAD_BYTES];
    int found = 0;
    if (oid != NULL && OBJ_obj2txt(text, sizeof text, oid, 1) > 0) {
        for (size_t i = 0; i < KEYFILE_FORMS; i++) {
            found |= state->type->oids[i] != NULL && strcmp(text, state->type->oids[i]) == 0;
        }
    }
    ASN1_OBJECT_free(oid);
    return found ? len : 0;
}

/* Succeeds with nothing if the input is for another decoder. */
static int read_der(const decoder *state, BIO *in, keyfile_bytes *der) {
    const provider *self = state->type->owner;
    uint8_t head[HEAD_BYTES];
    ERR_set_mark();
    size_t head_len = read_up_to(in, head, sizeof head), len = own_length(state, head, head_len);
    ERR_pop_to_mark();
    if (len > KEYFILE_MAX_KEY_BYTES) {
        (void)RAISE(self, REASON_BAD_KEY, "the key is damaged: it claims to have %zu bytes", len);
    } else if (len > 0 && (der->data = provider_zalloc(self, len)) != NULL) {
        head_len = head_len < len ? head_len : len;
        memcpy(der->data, head, head_len);
        der->len = head_len + read_up_to(in, der->data + head_len, len - head_len);
    }
    OPENSSL_cleanse(head, sizeof head);
    return len == 0 || der->data != NULL;
}

static int hand_over(const decoder *state, const keyfile_bytes *der, OSSL_CALLBACK *callback,
                     void *argument) {
    provider_key *key = provider_key_new(state->type);
    if (key == NULL) {
        return 0;
    }
    keyfile_context context = {.alg = state->named};
    keyfile_status status = (state->secret ? keyfile_decode_secret : keyfile_decode_public)(
        &context, &key->pair, der->data, der->len);
    /* The openssl command drops a decoder's errors. As with RSA, it is the check that finds a mismatch. */
    if (status == KEYFILE_MISMATCHED) {
        key->pair.alg = state->type->alg;
        key->mismatched = 1;
    }
    int kind = OSSL_OBJECT_PKEY;
    OSSL_PARAM object[] = {
        OSSL_PARAM_construct_int(OSSL_OBJECT_PARAM_TYPE, &kind),
        OSSL_PARAM_construct_utf8_string(OSSL_OBJECT_PARAM_DATA_TYPE, (char *)state->type->name, 0),
        OSSL_PARAM_construct_octet_string(OSSL_OBJECT_PARAM_REFERENCE, &key, sizeof(provider_key *)),
        OSSL_PARAM_construct_end(),
    };
    int done = status == KEYFILE_OK || key->mismatched
                   ? callback(object, argument)
                   : RAISE(state->type->owner, status == KEYFILE_FAILED ? REASON_FAILED : REASON_BAD_KEY,
                           "%s", context.reason);
    provider_key_free(key);
    return done;
}

/* 1 lets OpenSSL carry on with other decoders, and 0 stops it at a damaged key that is this one's. */
static int decode(void *ctx, OSSL_CORE_BIO *source, int selection, OSSL_CALLBACK *callback, void *argument,
                  OSSL_PASSPHRASE_CALLBACK *ask, void *ask_argument) {
    const decoder *state = ctx;
    const provider *self = state->type->owner;
    (void)ask;
    (void)ask_argument;
    if (!(state->secret ? does_secret : does_public)(NULL, selection)) {
        return 1;
    }
    BIO *in = BIO_new_from_core_bio(self->libctx, source);
    keyfile_bytes der = {0};
    int done = in != NULL ? read_der(state, in, &der) : provider_succeeded(self, PQOV_ERR_MEMORY);
    BIO_free(in);
    done = done && (der.data == NULL || hand_over(state, &der, callback, argument));
    keyfile_bytes_clear(&der);
    return done;
}

/* For when another provider's key management of the same name is preferred. */
static int export_object(void *ctx, const void *reference, size_t reference_len, OSSL_CALLBACK *callback,
                         void *argument) {
    (void)ctx;
    return reference_len == sizeof(provider_key *) &&
           provider_key_export(*(provider_key *const *)reference, OSSL_KEYMGMT_SELECT_ALL, callback,
                               argument);
}

#define CONSTRUCTORS(slot)                                                                                   \
    static void *public_new_##slot(void *provctx) {                                                          \
        return decoder_new(&((provider *)provctx)->types[slot], 0);                                          \
    }                                                                                                        \
    static void *secret_new_##slot(void *provctx) {                                                          \
        return decoder_new(&((provider *)provctx)->types[slot], 1);                                          \
    }
EACH_SLOT(CONSTRUCTORS)

/* clang-format off */
#define DECODER(structure, constructor, does_selection)                                                      \
    {PROPERTIES ",input=der,structure=" structure, (const OSSL_DISPATCH[]){                                  \
        ENTRY(DECODER_NEWCTX, constructor),                                                                  \
        ENTRY(DECODER_FREECTX, decoder_free),                                                                \
        ENTRY(DECODER_SET_CTX_PARAMS, set_params),                                                           \
        ENTRY(DECODER_SETTABLE_CTX_PARAMS, settable_params),                                                 \
        ENTRY(DECODER_DOES_SELECTION, does_selection),                                                       \
        ENTRY(DECODER_DECODE, decode),                                                                       \
        ENTRY(DECODER_EXPORT_OBJECT, export_object),                                                         \
        END_OF_ENTRIES,                                                                                      \
    }}
#define BOTH_DECODERS(slot)                                                                                  \
    {DECODER("SubjectPublicKeyInfo", public_new_##slot, does_public),                                        \
     DECODER("PrivateKeyInfo", secret_new_##slot, does_secret)},
/* clang-format on */
static const provider_method decoders[SLOTS][DECODERS] = {EACH_SLOT(BOTH_DECODERS)};

provider_method provider_decoder(size_t slot, size_t index) {
    return decoders[slot][index];
}
