/* Makes and verifies one signature, with a key of either family. */
#include "cli.h"

#include <errno.h>
#include <openssl/crypto.h>

result message_of_bytes(signed_text *out, const keyfile_bytes *bytes) {
    *out = (signed_text){.bytes = bytes};
    return pqov_stream_init(&out->stream) == PQOV_OK &&
                   pqov_stream_update(out->stream, bytes->data, bytes->len) == PQOV_OK
               ? SUCCESS
               : complain_of_error(NULL, ENOMEM);
}

result verify_message(const keyfile_key *key, const keyfile_bytes *signature, const signed_text *text,
                      const char *name) {
    if (key->standard != NULL) {
        int verdict = keyfile_standard_verify(key, signature->data, text->bytes);
        return verdict == 1   ? SUCCESS
               : verdict == 0 ? NOT_VALID
                              : COMPLAIN(name, "OpenSSL could not verify with %s", key->standard->name);
    }
    pqov_status status = pqov_verify_final(key->alg, signature->data, signature->len, text->stream, key->pk,
                                           pqov_public_key_bytes(key->alg));
    return status == PQOV_OK              ? SUCCESS
           : status == PQOV_ERR_SIGNATURE ? NOT_VALID
                                          : COMPLAIN(name, "%s", pqov_strerror(status));
}

static result sign_raw(keyfile_bytes *out, const keyfile_key *key, pqov_signer **signer,
                       const signed_text *text, const char *name) {
    size_t len = keyfile_signature_bytes(key);
    *out = (keyfile_bytes){OPENSSL_malloc(len), len};
    if (out->data != NULL && key->standard != NULL) {
        return keyfile_standard_sign(key, out->data, text->bytes)
                   ? SUCCESS
                   : COMPLAIN(name, "OpenSSL could not sign with %s", key->standard->name);
    }
    pqov_status status = out->data == NULL ? PQOV_ERR_MEMORY : PQOV_OK;
    if (status == PQOV_OK && *signer == NULL) {
        status = pqov_signer_new(signer, key->alg, key->sk, pqov_secret_key_bytes(key->alg), 0);
    }
    if (status == PQOV_OK) {
        status = pqov_signer_sign_final(*signer, out->data, len, text->stream);
    }
    return status == PQOV_OK ? SUCCESS : COMPLAIN(name, "%s", pqov_strerror(status));
}

static result armor(keyfile_bytes *signature, const char *name) {
    keyfile_context context = {0};
    keyfile_bytes raw = *signature;
    keyfile_status status = keyfile_to_base64(&context, signature, raw.data, raw.len);
    keyfile_bytes_clear(&raw);
    return status == KEYFILE_OK ? SUCCESS : COMPLAIN(name, "%s", context.reason);
}

/* A faulty signature can give the key away. Verifying adds an exact check to the signer's, and is the only
 * one that a standard key has. */
result sign_message(output *file, const keyfile_key *key, pqov_signer **signer, const signed_text *text,
                    const char *name) {
    result outcome = sign_raw(&file->bytes, key, signer, text, name);
    if (outcome == SUCCESS) {
        outcome = verify_message(key, &file->bytes, text, name);
    }
    if (outcome == NOT_VALID) {
        return COMPLAIN(name, "%s", pqov_strerror(PQOV_ERR_FAULT));
    }
    return outcome == SUCCESS && !file->binary ? armor(&file->bytes, name) : outcome;
}
