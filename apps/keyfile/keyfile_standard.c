/* Keys of the standardised algorithms that may sign a list beside ours, and their signatures: Ed25519 as RFC
 * 8410 stores it, and ML-DSA as RFC 9881 does. The arithmetic is OpenSSL's. */
#include "keyfile_parts.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <string.h>

enum { SEED_BYTES = KEYFILE_STANDARD_SEED_BYTES, SEED_TAG = 0x80 };

#define ML_DSA_OID(last) "\6\x09\x60\x86\x48\1\x65\3\4\3" last
static const keyfile_standard standards[] = {
    {"Ed25519", "\6\3\x2b\x65\x70", 32, 0, 64},
    {"ML-DSA-44", ML_DSA_OID("\x11"), 1312, 2560, 2420},
    {"ML-DSA-65", ML_DSA_OID("\x12"), 1952, 4032, 3309},
    {"ML-DSA-87", ML_DSA_OID("\x13"), 2592, 4896, 4627},
};
#define STANDARDS (sizeof standards / sizeof *standards)

static size_t oid_bytes(const keyfile_standard *standard) {
    return 2 + (size_t)standard->oid[1];
}

const keyfile_standard *keyfile_standard_of(const keyfile_context *context, const keyfile_outline *outline) {
    for (size_t i = 0; i < STANDARDS && context->takes_standard && outline->parameters.len == 0; i++) {
        if (outline->oid.len == oid_bytes(&standards[i]) &&
            memcmp(outline->oid.at, standards[i].oid, outline->oid.len) == 0) {
            return &standards[i];
        }
    }
    return NULL;
}

int keyfile_starts_like_standard(const keyfile_context *context, const uint8_t *der, size_t len) {
    /* Before the OID are the headers of two SEQUENCEs, of which the first has 2 or 4 bytes, and in a secret
     * key a version of 3. */
    static const size_t places[] = {4, 6, 7, 9};
    int found = 0;
    for (size_t i = 0; i < STANDARDS && context->takes_standard; i++) {
        const size_t oid_len = oid_bytes(&standards[i]);
        for (size_t p = 0; p < sizeof places / sizeof *places && places[p] + oid_len <= len; p++) {
            found |= (der[places[p] - 2] == DER_SEQUENCE) & (der[places[p] - 1] == oid_len) &
                     (CRYPTO_memcmp(der + places[p], standards[i].oid, oid_len) == 0);
        }
    }
    return found;
}

int keyfile_is_curve_key(const uint8_t *bytes, size_t len) {
    /* Up to the last arc of the OID. */
    static const uint8_t start[] = {0x30, 46, V_ASN1_INTEGER, 1, 0, 0x30, 5, V_ASN1_OBJECT, 3, 43, 101};
    return len == 48 && CRYPTO_memcmp(bytes, start, sizeof start) == 0;
}

int keyfile_openssl_lacks(keyfile_context *context, const keyfile_standard *standard) {
    /* Every OpenSSL 3 has Ed25519, so its absence is a failure. */
    if (standard->expanded_bytes == 0) {
        return 0;
    }
    ERR_set_mark();
    EVP_SIGNATURE *found = EVP_SIGNATURE_fetch(context->libctx, standard->name, context->propq);
    const int lacks = found == NULL;
    EVP_SIGNATURE_free(found);
    ERR_pop_to_mark();
    if (lacks) {
        keyfile_explain(context, "%s needs OpenSSL 3.5 or later with its default provider, and this is %s",
                        standard->name, OpenSSL_version(OPENSSL_VERSION_STRING));
    }
    return lacks;
}

/* From what OpenSSL calls the raw secret key: the expanded one where there is such a thing, or the seed. */
static EVP_PKEY *to_openssl(const keyfile_context *context, const keyfile_key *key) {
    const size_t expanded = key->standard->expanded_bytes;
    return EVP_PKEY_new_raw_private_key_ex(context->libctx, key->standard->name, context->propq,
                                           key->sk + (expanded != 0 ? SEED_BYTES : 0),
                                           expanded != 0 ? expanded : SEED_BYTES);
}

/* Computes ML-DSA's expanded key from the seed before it. */
static int expand(const keyfile_context *context, keyfile_key *key) {
    OSSL_PARAM seed[] = {OSSL_PARAM_octet_string("seed", key->sk, SEED_BYTES), OSSL_PARAM_END};
    EVP_PKEY_CTX *maker = EVP_PKEY_CTX_new_from_name(context->libctx, key->standard->name, context->propq);
    EVP_PKEY *pair = NULL;
    size_t len = key->standard->expanded_bytes;
    const int done = maker != NULL && EVP_PKEY_keygen_init(maker) == 1 &&
                     EVP_PKEY_CTX_set_params(maker, seed) == 1 && EVP_PKEY_generate(maker, &pair) == 1 &&
                     EVP_PKEY_get_raw_private_key(pair, key->sk + SEED_BYTES, &len) == 1;
    EVP_PKEY_free(pair);
    EVP_PKEY_CTX_free(maker);
    return done;
}

/* What a secret key's file holds. An absent part is at NULL. */
typedef struct {
    keyfile_span seed, expanded;
} secret_parts;

static int find_parts(secret_parts *out, const keyfile_standard *standard, keyfile_span rest) {
    *out = (secret_parts){0};
    keyfile_span both;
    if (standard->expanded_bytes == 0) {
        return keyfile_take(&out->seed, &rest, DER_OCTET_STRING) && rest.len == 0;
    }
    if (keyfile_take(&both, &rest, DER_SEQUENCE)) {
        return rest.len == 0 && keyfile_take(&out->seed, &both, DER_OCTET_STRING) &&
               keyfile_take(&out->expanded, &both, DER_OCTET_STRING) && both.len == 0;
    }
    return (keyfile_take(&out->seed, &rest, SEED_TAG) ||
            keyfile_take(&out->expanded, &rest, DER_OCTET_STRING)) &&
           rest.len == 0;
}

static keyfile_status check_length(keyfile_context *context, const keyfile_key *key, keyfile_span part,
                                   size_t len) {
    return part.at == NULL || part.len == len
               ? KEYFILE_OK
               : FAIL(context, KEYFILE_DAMAGED, "the key is damaged: %zu bytes is the wrong length for %s",
                      part.len, key->standard->name);
}

/* Fills in both of the key's buffers. */
static keyfile_status load_pair(keyfile_context *context, keyfile_key *key, const secret_parts *parts) {
    const keyfile_span seed = parts->seed, expanded = parts->expanded;
    size_t pk_len = key->standard->public_bytes;
    /* An expanded key goes on, after a public seed, with FIPS 204's secret K. */
    memcpy(key->sk, seed.at != NULL ? seed.at : expanded.at + SEED_BYTES, SEED_BYTES);
    if (seed.at == NULL) {
        memcpy(key->sk + SEED_BYTES, expanded.at, expanded.len);
    }
    const int whole = seed.at == NULL || key->standard->expanded_bytes == 0 || expand(context, key);
    if (whole && expanded.at != NULL && CRYPTO_memcmp(key->sk + SEED_BYTES, expanded.at, expanded.len) != 0) {
        return FAIL(context, KEYFILE_DAMAGED,
                    "the secret key is damaged: it is not what its seed stands for");
    }
    EVP_PKEY *pair = whole ? to_openssl(context, key) : NULL;
    const int done = pair != NULL && EVP_PKEY_get_raw_public_key(pair, key->pk, &pk_len) == 1;
    EVP_PKEY_free(pair);
    return done ? KEYFILE_OK
                : FAIL(context, KEYFILE_FAILED, "OpenSSL could not load the %s key%s", key->standard->name,
                       seed.at == NULL ? ", which may be damaged" : "");
}

static keyfile_status decode_secret(keyfile_context *context, keyfile_key *key,
                                    const keyfile_outline *outline) {
    const keyfile_standard *standard = key->standard;
    const keyfile_span beside = outline->public_key;
    secret_parts parts;
    if (!find_parts(&parts, standard, outline->key)) {
        return FAIL(context, KEYFILE_DAMAGED, "the secret key is damaged: it is not in %s's layout",
                    standard->name);
    }
    if (check_length(context, key, parts.seed, SEED_BYTES) != KEYFILE_OK ||
        check_length(context, key, parts.expanded, standard->expanded_bytes) != KEYFILE_OK) {
        return KEYFILE_DAMAGED;
    }
    if (keyfile_openssl_lacks(context, standard)) {
        return KEYFILE_FAILED;
    }
    key->pk = OPENSSL_malloc(standard->public_bytes);
    key->sk = OPENSSL_malloc(SEED_BYTES + standard->expanded_bytes);
    ERR_set_mark();
    const keyfile_status status =
        key->pk == NULL || key->sk == NULL ? NO_MEMORY(context) : load_pair(context, key, &parts);
    ERR_pop_to_mark();
    return status == KEYFILE_OK && beside.at != NULL &&
                   (beside.len != standard->public_bytes || memcmp(beside.at, key->pk, beside.len) != 0)
               ? MISMATCHED(context)
               : status;
}

keyfile_status keyfile_decode_standard(keyfile_context *context, keyfile_key *out,
                                       const keyfile_standard *standard, const keyfile_outline *outline) {
    *out = (keyfile_key){.standard = standard, .encoding = KEYFILE_DER};
    keyfile_status status = outline->secret
                                ? decode_secret(context, out, outline)
                                : check_length(context, out, outline->key, standard->public_bytes);
    /* A public key is only copied, so that a keyring with one opens under any OpenSSL. */
    if (status == KEYFILE_OK && !outline->secret) {
        out->pk = OPENSSL_memdup(outline->key.at, outline->key.len);
        status = out->pk == NULL ? NO_MEMORY(context) : KEYFILE_OK;
    }
    if (status != KEYFILE_OK) {
        keyfile_key_clear(out);
    }
    return status;
}

int keyfile_standard_sign(const keyfile_key *key, uint8_t *signature, const keyfile_bytes *message) {
    ERR_set_mark();
    size_t len = key->standard->signature_bytes;
    EVP_PKEY *pair = to_openssl(&(keyfile_context){0}, key);
    EVP_MD_CTX *state = EVP_MD_CTX_new();
    int done = pair != NULL && state != NULL && EVP_DigestSignInit(state, NULL, NULL, NULL, pair) == 1 &&
               EVP_DigestSign(state, signature, &len, message->data, message->len) == 1;
    EVP_MD_CTX_free(state);
    EVP_PKEY_free(pair);
    ERR_pop_to_mark();
    return done;
}

int keyfile_standard_verify(const keyfile_key *key, const uint8_t *signature, const keyfile_bytes *message) {
    const keyfile_standard *standard = key->standard;
    ERR_set_mark();
    EVP_PKEY *public_key =
        EVP_PKEY_new_raw_public_key_ex(NULL, standard->name, NULL, key->pk, standard->public_bytes);
    EVP_MD_CTX *state = EVP_MD_CTX_new();
    /* OpenSSL also gives 0 if it has no SHA-512, as after a failure while it started, or runs out of memory.
     */
    EVP_MD *sha512 = EVP_MD_fetch(NULL, "SHA512", NULL);
    int verdict = -1;
    if (sha512 != NULL && public_key != NULL && state != NULL &&
        EVP_DigestVerifyInit(state, NULL, NULL, NULL, public_key) == 1) {
        errno = 0;
        verdict = EVP_DigestVerify(state, signature, standard->signature_bytes, message->data, message->len);
        verdict = verdict == 0 && errno == ENOMEM ? -1 : verdict;
    }
    EVP_MD_CTX_free(state);
    EVP_PKEY_free(public_key);
    EVP_MD_free(sha512);
    ERR_pop_to_mark();
    return verdict;
}
