/* Signing and verifying, whole or in pieces, for every key type. */
#include "provider.h"

#include <openssl/crypto.h>

/* These two are OpenSSL's names, but only in its later headers. */
#define PARAM_CONTEXT "context-string"
#define PARAM_SIGNATURE "signature"

typedef struct {
    const provider *owner;
    provider_key *key; /* OpenSSL keeps it alive */
    pqov_stream *stream;
    keyfile_bytes signature; /* given ahead of the message, by EVP_PKEY_CTX_set_signature */
} operation;

static OSSL_FUNC_signature_newctx_fn operation_new;
static OSSL_FUNC_signature_freectx_fn operation_free;
static OSSL_FUNC_signature_dupctx_fn operation_copy;
static OSSL_FUNC_signature_get_ctx_params_fn get_params;
static OSSL_FUNC_signature_gettable_ctx_params_fn gettable_params;
static OSSL_FUNC_signature_set_ctx_params_fn set_params;
static OSSL_FUNC_signature_settable_ctx_params_fn settable_params;
static OSSL_FUNC_signature_sign_init_fn sign_init;
static OSSL_FUNC_signature_sign_fn sign;
static OSSL_FUNC_signature_verify_init_fn verify_init;
static OSSL_FUNC_signature_verify_fn verify;
static OSSL_FUNC_signature_digest_sign_init_fn digest_sign_init;
static OSSL_FUNC_signature_digest_sign_update_fn update;
static OSSL_FUNC_signature_digest_sign_final_fn sign_final;
static OSSL_FUNC_signature_digest_sign_fn digest_sign;
static OSSL_FUNC_signature_digest_verify_fn digest_verify;
static OSSL_FUNC_signature_digest_verify_init_fn digest_verify_init;
static OSSL_FUNC_signature_digest_verify_final_fn verify_final;

static void *operation_new(void *provctx, const char *propq) {
    operation *state = provider_zalloc(provctx, sizeof *state);
    (void)propq;
    if (state != NULL) {
        state->owner = provctx;
    }
    return state;
}

static void operation_free(void *ctx) {
    operation *state = ctx;
    if (state != NULL) {
        pqov_stream_free(state->stream);
        OPENSSL_free(state->signature.data);
        OPENSSL_free(state);
    }
}

static int keep_signature(operation *state, const void *signature, size_t len) {
    OPENSSL_free(state->signature.data);
    state->signature.data = len > 0 ? OPENSSL_memdup(signature, len) : NULL;
    state->signature.len = state->signature.data != NULL ? len : 0;
    return provider_succeeded(state->owner, state->signature.len == len ? PQOV_OK : PQOV_ERR_MEMORY);
}

static void *operation_copy(void *ctx) {
    const operation *state = ctx;
    operation *copy = operation_new((void *)state->owner, NULL);
    if (copy == NULL || !keep_signature(copy, state->signature.data, state->signature.len) ||
        (state->stream != NULL &&
         !provider_succeeded(state->owner, pqov_stream_copy(&copy->stream, state->stream)))) {
        operation_free(copy);
        return NULL;
    }
    copy->key = state->key;
    return copy;
}

static const OSSL_PARAM *gettable_params(void *ctx, void *provctx) {
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_ALGORITHM_ID, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)ctx;
    (void)provctx;
    return gettable;
}

static int get_params(void *ctx, OSSL_PARAM params[]) {
    const operation *state = ctx;
    OSSL_PARAM *asked = OSSL_PARAM_locate(params, OSSL_SIGNATURE_PARAM_ALGORITHM_ID);
    if (asked == NULL) {
        return 1;
    }
    if (state->key == NULL) {
        return RAISE(state->owner, REASON_MISSING_KEY, "the operation has no key yet");
    }
    keyfile_context context = {0};
    keyfile_bytes der;
    if (keyfile_encode_algorithm(&context, &der, state->key->pair.alg, state->key->pair.form) != KEYFILE_OK) {
        return RAISE(state->owner, REASON_FAILED, "%s", context.reason);
    }
    int done = OSSL_PARAM_set_octet_string(asked, der.data, der.len);
    keyfile_bytes_clear(&der);
    return done || RAISE(state->owner, REASON_BAD_PARAMETER, "no room for the algorithm identifier");
}

static const OSSL_PARAM *settable_params(void *ctx, void *provctx) {
    static const OSSL_PARAM settable[] = {OSSL_PARAM_octet_string(PARAM_SIGNATURE, NULL, 0), OSSL_PARAM_END};
    (void)ctx;
    (void)provctx;
    return settable;
}

/* Whoever sets a digest here is about to pass a hash in place of the message, and whoever sets a context
 * expects it to be signed. Ignoring either would sign something other than what was meant. */
static int set_params(void *ctx, const OSSL_PARAM params[]) {
    operation *state = ctx;
    const OSSL_PARAM *given = OSSL_PARAM_locate_const(params, OSSL_SIGNATURE_PARAM_DIGEST);
    if (given != NULL && given->data_size > 0) {
        return RAISE(state->owner, REASON_BAD_PARAMETER,
                     "a " KEYFILE_SCHEMES " key signs a message, not its digest");
    }
    given = OSSL_PARAM_locate_const(params, PARAM_CONTEXT);
    if (given != NULL && given->data_size > 0) {
        return RAISE(state->owner, REASON_BAD_PARAMETER,
                     "a " KEYFILE_SCHEMES " signature has no context string");
    }
    given = OSSL_PARAM_locate_const(params, PARAM_SIGNATURE);
    const void *signature = NULL;
    size_t len = 0;
    if (given != NULL && !OSSL_PARAM_get_octet_string_ptr(given, &signature, &len)) {
        return RAISE(state->owner, REASON_BAD_PARAMETER, "the signature must be an octet string");
    }
    return given == NULL || keep_signature(state, signature, len);
}

/* Without a key, starts again with the last one. */
static int start(operation *state, provider_key *key, int part, const OSSL_PARAM params[]) {
    pqov_stream_free(state->stream);
    state->stream = NULL;
    state->key = key != NULL ? key : state->key;
    if (!provider_key_need(state->owner, state->key, part)) {
        state->key = NULL;
        return 0;
    }
    return keep_signature(state, NULL, 0) && set_params(state, params) &&
           provider_succeeded(state->owner, pqov_stream_init(&state->stream));
}

static int sign_init(void *ctx, void *key, const OSSL_PARAM params[]) {
    return start(ctx, key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY, params);
}

static int verify_init(void *ctx, void *key, const OSSL_PARAM params[]) {
    return start(ctx, key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY, params);
}

/* These two are given the message itself, so a digest can be ignored. CMS and most CAs always name one. */
static int digest_sign_init(void *ctx, const char *digest, void *key, const OSSL_PARAM params[]) {
    const operation *state = ctx;
    if (digest != NULL && digest[0] != 0 && !provider_tolerates_digest()) {
        return RAISE(state->owner, REASON_BAD_PARAMETER,
                     "a " KEYFILE_SCHEMES " key takes no digest, and CMS needs OpenSSL 3.2");
    }
    return sign_init(ctx, key, params);
}

static int digest_verify_init(void *ctx, const char *digest, void *key, const OSSL_PARAM params[]) {
    (void)digest;
    return verify_init(ctx, key, params);
}

/* OpenSSL lets a caller carry on after a failed start. */
static int started(const operation *state) {
    return state->stream != NULL || RAISE(state->owner, REASON_MISSING_KEY, "the operation has not started");
}

static int update(void *ctx, const unsigned char *piece, size_t len) {
    operation *state = ctx;
    return started(state) && provider_succeeded(state->owner, pqov_stream_update(state->stream, piece, len));
}

/* Gives the length, and checks that there is room unless only the length was asked for. */
static int can_sign(const operation *state, const unsigned char *sig, size_t *sig_len, size_t room) {
    if (!started(state)) {
        return 0;
    }
    size_t needed = pqov_signature_bytes(state->key->pair.alg);
    if (sig != NULL && room < needed) {
        return RAISE(state->owner, REASON_BAD_PARAMETER, "the signature needs %zu bytes, not %zu", needed,
                     room);
    }
    *sig_len = needed;
    return 1;
}

static int sign(void *ctx, unsigned char *sig, size_t *sig_len, size_t room, const unsigned char *message,
                size_t len) {
    const operation *state = ctx;
    if (!can_sign(state, sig, sig_len, room)) {
        return 0;
    }
    return sig == NULL ||
           provider_succeeded(state->owner, provider_key_sign(state->key, sig, room, NULL, message, len));
}

static int sign_final(void *ctx, unsigned char *sig, size_t *sig_len, size_t room) {
    const operation *state = ctx;
    if (!can_sign(state, sig, sig_len, room)) {
        return 0;
    }
    return sig == NULL ||
           provider_succeeded(state->owner, provider_key_sign(state->key, sig, room, state->stream, NULL, 0));
}

static int can_verify(const operation *state, size_t sig_len) {
    if (!started(state)) {
        return 0;
    }
    const pqov_alg *alg = state->key->pair.alg, *other = keyfile_other_round(alg);
    if (other != NULL && sig_len == pqov_signature_bytes(other)) {
        return RAISE(state->owner, REASON_BAD_SIGNATURE,
                     "the signature has the length of the other round, %s, but the key %s %s",
                     pqov_alg_name(other), state->key->pair.round_assumed ? "was taken to be" : "is",
                     pqov_alg_name(alg));
    }
    return sig_len == pqov_signature_bytes(alg) ||
           RAISE(state->owner, REASON_BAD_SIGNATURE, "%zu bytes, but a %s signature has %zu", sig_len,
                 pqov_alg_name(alg), pqov_signature_bytes(alg));
}

static int verify(void *ctx, const unsigned char *sig, size_t sig_len, const unsigned char *message,
                  size_t len) {
    const operation *state = ctx;
    if (!can_verify(state, sig_len)) {
        return 0;
    }
    const keyfile_key *pair = &state->key->pair;
    const pqov_verifier *verifier = provider_key_verifier(state->key);
    pqov_status status = verifier != NULL ? pqov_verifier_verify(verifier, sig, sig_len, message, len)
                                          : pqov_verify(pair->alg, sig, sig_len, message, len, pair->pk,
                                                        pqov_public_key_bytes(pair->alg));
    return provider_succeeded(state->owner, status);
}

static int verify_final(void *ctx, const unsigned char *sig, size_t sig_len) {
    const operation *state = ctx;
    if (!can_verify(state, sig_len)) {
        return 0;
    }
    const keyfile_key *pair = &state->key->pair;
    const pqov_verifier *verifier = provider_key_verifier(state->key);
    pqov_status status = verifier != NULL ? pqov_verifier_verify_final(verifier, sig, sig_len, state->stream)
                                          : pqov_verify_final(pair->alg, sig, sig_len, state->stream,
                                                              pair->pk, pqov_public_key_bytes(pair->alg));
    return provider_succeeded(state->owner, status);
}

/* The one-shot calls work on a copy, so that a context used again holds nothing of the last message. */
static int digest_sign(void *ctx, unsigned char *sig, size_t *sig_len, size_t room,
                       const unsigned char *message, size_t len) {
    if (sig == NULL) {
        return sign_final(ctx, NULL, sig_len, room);
    }
    operation *copy = operation_copy(ctx);
    int done = copy != NULL && update(copy, message, len) && sign_final(copy, sig, sig_len, room);
    operation_free(copy);
    return done;
}

static int digest_verify(void *ctx, const unsigned char *sig, size_t sig_len, const unsigned char *message,
                         size_t len) {
    operation *copy = operation_copy(ctx);
    int valid = copy != NULL && update(copy, message, len) && verify_final(copy, sig, sig_len);
    operation_free(copy);
    return valid;
}

#ifdef OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_FINAL
static int verify_message_final(void *ctx) {
    const operation *state = ctx;
    return verify_final(ctx, state->signature.data, state->signature.len);
}
#endif

const OSSL_DISPATCH *provider_signature(void) {
    static const OSSL_DISPATCH functions[] = {
        ENTRY(SIGNATURE_NEWCTX, operation_new),
        ENTRY(SIGNATURE_FREECTX, operation_free),
        ENTRY(SIGNATURE_DUPCTX, operation_copy),
        ENTRY(SIGNATURE_GET_CTX_PARAMS, get_params),
        ENTRY(SIGNATURE_GETTABLE_CTX_PARAMS, gettable_params),
        ENTRY(SIGNATURE_SET_CTX_PARAMS, set_params),
        ENTRY(SIGNATURE_SETTABLE_CTX_PARAMS, settable_params),
        ENTRY(SIGNATURE_SIGN_INIT, sign_init),
        ENTRY(SIGNATURE_SIGN, sign),
        ENTRY(SIGNATURE_VERIFY_INIT, verify_init),
        ENTRY(SIGNATURE_VERIFY, verify),
        ENTRY(SIGNATURE_DIGEST_SIGN_INIT, digest_sign_init),
        ENTRY(SIGNATURE_DIGEST_SIGN_UPDATE, update),
        ENTRY(SIGNATURE_DIGEST_SIGN_FINAL, sign_final),
        ENTRY(SIGNATURE_DIGEST_SIGN, digest_sign),
        ENTRY(SIGNATURE_DIGEST_VERIFY_INIT, digest_verify_init),
        ENTRY(SIGNATURE_DIGEST_VERIFY_UPDATE, update),
        ENTRY(SIGNATURE_DIGEST_VERIFY_FINAL, verify_final),
        ENTRY(SIGNATURE_DIGEST_VERIFY, digest_verify),
#ifdef OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_FINAL
        ENTRY(SIGNATURE_SIGN_MESSAGE_INIT, sign_init),
        ENTRY(SIGNATURE_SIGN_MESSAGE_UPDATE, update),
        ENTRY(SIGNATURE_SIGN_MESSAGE_FINAL, sign_final),
        ENTRY(SIGNATURE_VERIFY_MESSAGE_INIT, verify_init),
        ENTRY(SIGNATURE_VERIFY_MESSAGE_UPDATE, update),
        ENTRY(SIGNATURE_VERIFY_MESSAGE_FINAL, verify_message_final),
#endif
        END_OF_ENTRIES,
    };
    return functions;
}
