/* Writes a key file in any encoding. */
#include "keyfile_parts.h"

#include <openssl/pem.h>

static keyfile_status to_der(keyfile_context *context, keyfile_bytes *out, const keyfile_key *key, int secret,
                             keyfile_form form) {
    if (!secret) {
        return keyfile_encode_public(context, out, key, form);
    }
    keyfile_status status = keyfile_encode_secret(context, out, key, form);
    if (status == KEYFILE_OK && context->passphrase != NULL) {
        keyfile_bytes plain = *out;
        status = keyfile_encrypt(context, out, &plain, NULL);
        keyfile_bytes_clear(&plain);
    }
    return status;
}

keyfile_status keyfile_write(keyfile_context *context, keyfile_bytes *out, const keyfile_key *key,
                             keyfile_kind kind, keyfile_encoding encoding, keyfile_form form) {
    *out = (keyfile_bytes){0};
    if (kind == KEYFILE_SECRET && key->sk == NULL) {
        return FAIL(context, KEYFILE_WRONG_KIND, "a public key, where a secret key is needed");
    }
    int secret = kind != KEYFILE_PUBLIC && key->sk != NULL, encrypted = secret && context->passphrase != NULL;
    if (secret && context->seed_only && pqov_secret_key_bytes(key->alg) > KEYFILE_MAX_COMPACT_BYTES) {
        return FAIL(
            context, KEYFILE_REFUSED,
            "a %s secret key is expanded; only a variant with a compact one can be stored as its seed",
            pqov_alg_name(key->alg));
    }
    if (encoding == KEYFILE_RAW || encoding == KEYFILE_HEX) {
        if (encrypted) {
            return FAIL(context, KEYFILE_REFUSED, "only PEM and DER can be encrypted");
        }
        const uint8_t *raw = secret ? key->sk : key->pk;
        size_t len = secret ? pqov_secret_key_bytes(key->alg) : pqov_public_key_bytes(key->alg);
        return encoding == KEYFILE_RAW ? keyfile_bytes_new(context, out, raw, len)
                                       : keyfile_to_hex(context, out, raw, len);
    }
    keyfile_status status = to_der(context, out, key, secret, form);
    if (status == KEYFILE_OK && encoding == KEYFILE_PEM) {
        keyfile_bytes der = *out;
        const char *label = encrypted ? PEM_STRING_PKCS8 : secret ? PEM_STRING_PKCS8INF : PEM_STRING_PUBLIC;
        status = keyfile_to_pem(context, out, &der, label);
        keyfile_bytes_clear(&der);
    }
    return status;
}
