/* Writes keys as DER, PEM or text, for every key type. */
#include "provider.h"

#include <openssl/evp.h>
#include <openssl/pem.h>

typedef enum { PUBLIC, SECRET, ENCRYPTED, TEXT } structure;

typedef struct {
    const provider *owner;
    structure layout;
    int pem;
    int encrypt; /* stays set if the cipher could not be fetched, so that the key is not written in the clear
                  */
    EVP_CIPHER *cipher;
} encoder;

static OSSL_FUNC_encoder_freectx_fn encoder_free;
static OSSL_FUNC_encoder_set_ctx_params_fn set_params;
static OSSL_FUNC_encoder_settable_ctx_params_fn settable_params;
static OSSL_FUNC_encoder_encode_fn encode;

static void *encoder_new(const provider *self, structure layout, int pem) {
    encoder *state = provider_zalloc(self, sizeof *state);
    if (state != NULL) {
        *state = (encoder){.owner = self, .layout = layout, .pem = pem};
    }
    return state;
}

static void encoder_free(void *ctx) {
    encoder *state = ctx;
    if (state != NULL) {
        EVP_CIPHER_free(state->cipher);
        OPENSSL_free(state);
    }
}

static const OSSL_PARAM *settable_params(void *provctx) {
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_CIPHER, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_ENCODER_PARAM_PROPERTIES, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)provctx;
    return settable;
}

/* A cipher whose name is NULL turns encryption off. */
static int set_params(void *ctx, const OSSL_PARAM params[]) {
    encoder *state = ctx;
    const OSSL_PARAM *cipher = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_CIPHER);
    const OSSL_PARAM *properties = OSSL_PARAM_locate_const(params, OSSL_ENCODER_PARAM_PROPERTIES);
    const char *name = NULL, *query = NULL;
    if (cipher == NULL) {
        return 1;
    }
    EVP_CIPHER_free(state->cipher);
    state->cipher = NULL;
    state->encrypt = 1;
    if (!OSSL_PARAM_get_utf8_string_ptr(cipher, &name) ||
        (properties != NULL && !OSSL_PARAM_get_utf8_string_ptr(properties, &query))) {
        return RAISE(state->owner, REASON_BAD_PARAMETER, "a cipher and its properties must be strings");
    }
    state->encrypt = name != NULL;
    return name == NULL || (state->cipher = EVP_CIPHER_fetch(state->owner->libctx, name, query)) != NULL ||
           RAISE(state->owner, REASON_BAD_PARAMETER, "there is no cipher %s", name);
}

static int does(structure layout, int selection) {
    int part = layout == PUBLIC ? OSSL_KEYMGMT_SELECT_PUBLIC_KEY : OSSL_KEYMGMT_SELECT_PRIVATE_KEY;
    return selection == 0 || layout == TEXT || provider_main_part(selection) == part;
}

static int succeeded(const encoder *state, const keyfile_context *context, keyfile_status status) {
    return status == KEYFILE_OK || RAISE(state->owner, REASON_NOT_WRITTEN, "%s", context->reason);
}

static void replace(keyfile_bytes *bytes, keyfile_bytes next) {
    keyfile_bytes_clear(bytes);
    *bytes = next;
}

static int encrypt(const encoder *state, keyfile_bytes *der, OSSL_PASSPHRASE_CALLBACK *ask, void *argument) {
    if (state->cipher == NULL) {
        return RAISE(state->owner, REASON_NOT_WRITTEN, "there is no cipher to encrypt it with");
    }
    char passphrase[PEM_BUFSIZE];
    keyfile_context context = {.libctx = state->owner->libctx, .passphrase = passphrase};
    keyfile_bytes sealed = {0};
    int done = ask != NULL && ask(passphrase, sizeof passphrase, &context.passphrase_len, NULL, argument)
                   ? succeeded(state, &context, keyfile_encrypt(&context, &sealed, der, state->cipher))
                   : RAISE(state->owner, REASON_NOT_WRITTEN, "no passphrase was given");
    OPENSSL_cleanse(passphrase, sizeof passphrase);
    replace(der, sealed);
    return done;
}

/* A key keeps the form that it was read in, since the other OID may be another key type's. */
static int write_key(const encoder *state, BIO *out, const keyfile_key *pair, OSSL_PASSPHRASE_CALLBACK *ask,
                     void *argument) {
    int secret = state->layout != PUBLIC, sealed = state->layout == ENCRYPTED || (secret && state->encrypt);
    keyfile_context context = {0};
    keyfile_bytes bytes;
    int done = succeeded(state, &context,
                         (secret ? keyfile_encode_secret : keyfile_encode_public)(&context, &bytes, pair,
                                                                                  pair->form)) &&
               (!sealed || encrypt(state, &bytes, ask, argument));
    if (done && state->pem) {
        const char *label = sealed ? PEM_STRING_PKCS8 : secret ? PEM_STRING_PKCS8INF : PEM_STRING_PUBLIC;
        keyfile_bytes text;
        done = succeeded(state, &context, keyfile_to_pem(&context, &text, &bytes, label));
        replace(&bytes, text);
    }
    done = done && provider_write(state->owner, out, bytes.data, bytes.len);
    keyfile_bytes_clear(&bytes);
    return done;
}

static int encode(void *ctx, OSSL_CORE_BIO *sink, const void *keydata, const OSSL_PARAM abstract[],
                  int selection, OSSL_PASSPHRASE_CALLBACK *ask, void *argument) {
    const encoder *state = ctx;
    const provider_key *key = keydata;
    if (!provider_key_need(state->owner, abstract == NULL ? key : NULL, OSSL_KEYMGMT_SELECT_PUBLIC_KEY)) {
        return 0;
    }
    BIO *out = BIO_new_from_core_bio(state->owner->libctx, sink);
    int done = out == NULL             ? provider_succeeded(state->owner, PQOV_ERR_MEMORY)
               : state->layout == TEXT ? provider_print(out, key, selection)
                                       : write_key(state, out, &key->pair, ask, argument);
    BIO_free(out);
    return done;
}

/* Given no structure, OpenSSL takes the last row that fits. PrivateKeyInfo works with and without a cipher.
 */
#define EACH_ENCODER(X)                                                                                      \
    X(ENCRYPTED, 0, "der,structure=EncryptedPrivateKeyInfo")                                                 \
    X(ENCRYPTED, 1, "pem,structure=EncryptedPrivateKeyInfo")                                                 \
    X(SECRET, 0, "der,structure=PrivateKeyInfo")                                                             \
    X(SECRET, 1, "pem,structure=PrivateKeyInfo")                                                             \
    X(PUBLIC, 0, "der,structure=SubjectPublicKeyInfo")                                                       \
    X(PUBLIC, 1, "pem,structure=SubjectPublicKeyInfo")                                                       \
    X(TEXT, 0, "text")

#define ENTRY_POINTS(layout, pem, output)                                                                    \
    static void *new_##layout##pem(void *provctx) {                                                          \
        return encoder_new(provctx, layout, pem);                                                            \
    }                                                                                                        \
    static int does_##layout##pem(void *provctx, int selection) {                                            \
        (void)provctx;                                                                                       \
        return does(layout, selection);                                                                      \
    }
EACH_ENCODER(ENTRY_POINTS)

/* clang-format off */
#define ENCODER(layout, pem, output)                                                                         \
    {PROPERTIES ",output=" output, (const OSSL_DISPATCH[]){                                                  \
        ENTRY(ENCODER_NEWCTX, new_##layout##pem),                                                            \
        ENTRY(ENCODER_FREECTX, encoder_free),                                                                \
        ENTRY(ENCODER_SET_CTX_PARAMS, set_params),                                                           \
        ENTRY(ENCODER_SETTABLE_CTX_PARAMS, settable_params),                                                 \
        ENTRY(ENCODER_DOES_SELECTION, does_##layout##pem),                                                   \
        ENTRY(ENCODER_ENCODE, encode),                                                                       \
        END_OF_ENTRIES,                                                                                      \
    }},
/* clang-format on */
static const provider_method encoders[ENCODERS] = {EACH_ENCODER(ENCODER)};

provider_method provider_encoder(size_t index) {
    return encoders[index];
}
