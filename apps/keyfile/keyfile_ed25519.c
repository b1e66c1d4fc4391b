/* Ed25519 keys as RFC 8410 stores them, and their signatures. The arithmetic is OpenSSL's. */
#include "keyfile_parts.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <string.h>

static const uint8_t identifier[] = {DER_SEQUENCE, 5, DER_OID, 3, 43, 101, 112};

int keyfile_is_ed25519(const keyfile_context *context, const keyfile_outline *outline) {
    return context->takes_ed25519 && outline->parameters.len == 0 &&
           outline->oid.len == sizeof identifier - 2 &&
           memcmp(outline->oid.at, identifier + 2, outline->oid.len) == 0;
}

int keyfile_starts_like_ed25519(const keyfile_context *context, const uint8_t *der, size_t len) {
    /* The AlgorithmIdentifier follows a header of 2 bytes, and in a secret key a version of 3. */
    return context->takes_ed25519 && len >= 5 + sizeof identifier &&
           (CRYPTO_memcmp(der + 2, identifier, sizeof identifier) == 0 ||
            CRYPTO_memcmp(der + 5, identifier, sizeof identifier) == 0);
}

int keyfile_is_curve_key(const uint8_t *bytes, size_t len) {
    /* Up to the last arc of the OID. */
    static const uint8_t start[] = {0x30, 46, V_ASN1_INTEGER, 1, 0, 0x30, 5, V_ASN1_OBJECT, 3, 43, 101};
    return len == 48 && CRYPTO_memcmp(bytes, start, sizeof start) == 0;
}

static EVP_PKEY *to_openssl(const keyfile_context *context, const uint8_t *raw, int secret) {
    return (secret ? EVP_PKEY_new_raw_private_key_ex : EVP_PKEY_new_raw_public_key_ex)(
        context->libctx, "ED25519", context->propq, raw, KEYFILE_ED25519_KEY_BYTES);
}

static keyfile_status from_raw(keyfile_context *context, keyfile_key *out, const uint8_t *raw, size_t len,
                               int secret) {
    if (len != KEYFILE_ED25519_KEY_BYTES) {
        return FAIL(context, KEYFILE_DAMAGED, "the key is damaged: %zu bytes is the wrong length for Ed25519",
                    len);
    }
    *out = (keyfile_key){.ed25519 = 1,
                         .pk = OPENSSL_malloc(len),
                         .sk = secret ? OPENSSL_memdup(raw, len) : NULL,
                         .encoding = KEYFILE_DER};
    ERR_set_mark();
    EVP_PKEY *pair = to_openssl(context, raw, secret);
    int done = pair != NULL && out->pk != NULL && (!secret || out->sk != NULL) &&
               EVP_PKEY_get_raw_public_key(pair, out->pk, &len);
    EVP_PKEY_free(pair);
    ERR_pop_to_mark();
    if (!done) {
        keyfile_key_clear(out);
    }
    return done ? KEYFILE_OK : FAIL(context, KEYFILE_FAILED, "OpenSSL could not load the Ed25519 key");
}

keyfile_status keyfile_decode_ed25519(keyfile_context *context, keyfile_key *out,
                                      const keyfile_outline *outline) {
    const keyfile_span key = outline->key, beside = outline->public_key;
    /* RFC 8410 has the secret key in a second OCTET STRING. */
    const size_t header = outline->secret ? 2 : 0;
    if (outline->secret &&
        (key.len < header || key.at[0] != DER_OCTET_STRING || key.at[1] != key.len - header)) {
        return FAIL(context, KEYFILE_DAMAGED, "the secret key is damaged: it is not in Ed25519's layout");
    }
    keyfile_status status = from_raw(context, out, key.at + header, key.len - header, outline->secret);
    if (status == KEYFILE_OK && beside.at != NULL &&
        (beside.len != KEYFILE_ED25519_KEY_BYTES || memcmp(beside.at, out->pk, beside.len) != 0)) {
        keyfile_key_clear(out);
        return MISMATCHED(context);
    }
    return status;
}

int keyfile_ed25519_sign(const keyfile_key *key, uint8_t *signature, const keyfile_bytes *message) {
    ERR_set_mark();
    size_t len = KEYFILE_ED25519_SIGNATURE_BYTES;
    EVP_PKEY *pair = to_openssl(&(keyfile_context){0}, key->sk, 1);
    EVP_MD_CTX *state = EVP_MD_CTX_new();
    int done = pair != NULL && state != NULL && EVP_DigestSignInit(state, NULL, NULL, NULL, pair) == 1 &&
               EVP_DigestSign(state, signature, &len, message->data, message->len) == 1;
    EVP_MD_CTX_free(state);
    EVP_PKEY_free(pair);
    ERR_pop_to_mark();
    return done;
}

int keyfile_ed25519_verify(const keyfile_key *key, const uint8_t *signature, const keyfile_bytes *message) {
    ERR_set_mark();
    EVP_PKEY *public_key = to_openssl(&(keyfile_context){0}, key->pk, 0);
    EVP_MD_CTX *state = EVP_MD_CTX_new();
    /* OpenSSL also gives 0 if it has no SHA-512, as after a failure while it started, or runs out of memory.
     */
    EVP_MD *sha512 = EVP_MD_fetch(NULL, "SHA512", NULL);
    int verdict = -1;
    if (sha512 != NULL && public_key != NULL && state != NULL &&
        EVP_DigestVerifyInit(state, NULL, NULL, NULL, public_key) == 1) {
        errno = 0;
        verdict =
            EVP_DigestVerify(state, signature, KEYFILE_ED25519_SIGNATURE_BYTES, message->data, message->len);
        verdict = verdict == 0 && errno == ENOMEM ? -1 : verdict;
    }
    EVP_MD_CTX_free(state);
    EVP_PKEY_free(public_key);
    EVP_MD_free(sha512);
    ERR_pop_to_mark();
    return verdict;
}
