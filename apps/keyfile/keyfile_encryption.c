/* Encrypted PKCS#8. */
#include "keyfile_parts.h"

#include <limits.h>
#include <openssl/err.h>
#include <openssl/pkcs12.h>

/* Of PBKDF2 with HMAC-SHA-256. Each file records its own, so these can grow. */
enum { ITERATIONS = 600000, SALT_BYTES = 16 };

static keyfile_status has_passphrase(keyfile_context *context) {
    if (context->passphrase == NULL) {
        return FAIL(context, KEYFILE_NEEDS_PASSPHRASE, "the key is encrypted, and no passphrase was given");
    }
    return context->passphrase_len > INT_MAX ? FAIL(context, KEYFILE_REFUSED, "the passphrase is too long")
                                             : KEYFILE_OK;
}

keyfile_status keyfile_encrypt(keyfile_context *context, keyfile_bytes *out, const keyfile_bytes *der,
                               const EVP_CIPHER *cipher) {
    *out = (keyfile_bytes){0};
    keyfile_status status = has_passphrase(context);
    if (status != KEYFILE_OK) {
        return status;
    }
    ERR_set_mark();
    EVP_CIPHER *fetched = NULL;
    if (cipher == NULL) {
        cipher = fetched = EVP_CIPHER_fetch(context->libctx, "AES-256-CBC", context->propq);
    }
    PKCS8_PRIV_KEY_INFO *info = keyfile_parse(ASN1_ITEM_rptr(PKCS8_PRIV_KEY_INFO), der->data, der->len);
    X509_SIG *sealed = NULL;
    if (cipher != NULL && info != NULL) {
        sealed = PKCS8_encrypt_ex(-1, cipher, context->passphrase, (int)context->passphrase_len, NULL,
                                  SALT_BYTES, ITERATIONS, info, context->libctx, context->propq);
    }
    status = sealed == NULL ? FAIL(context, KEYFILE_FAILED, "OpenSSL could not encrypt the key")
                            : keyfile_serialise(context, out, ASN1_ITEM_rptr(X509_SIG), sealed);
    X509_SIG_free(sealed);
    PKCS8_PRIV_KEY_INFO_free(info);
    EVP_CIPHER_free(fetched);
    ERR_pop_to_mark();
    return status;
}

/* A wrong passphrase shows as bad padding or, one time in 256, as bad DER. */
static keyfile_status undecrypted(keyfile_context *context) {
    unsigned long error = ERR_peek_last_error();
    int reason = ERR_GET_LIB(error) == ERR_LIB_PKCS12 ? ERR_GET_REASON(error) : 0;
    if (reason == PKCS12_R_PKCS12_CIPHERFINAL_ERROR || reason == PKCS12_R_DECODE_ERROR) {
        return FAIL(context, KEYFILE_WRONG_PASSPHRASE, "wrong passphrase");
    }
    return FAIL(context, KEYFILE_FAILED, "the key is encrypted in a way that this OpenSSL cannot undo");
}

keyfile_status keyfile_decode_encrypted(keyfile_context *context, keyfile_key *out, const X509_SIG *sealed) {
    keyfile_status status = has_passphrase(context);
    if (status != KEYFILE_OK) {
        return status;
    }
    keyfile_bytes der = {0};
    PKCS8_PRIV_KEY_INFO *info = PKCS8_decrypt_ex(sealed, context->passphrase, (int)context->passphrase_len,
                                                 context->libctx, context->propq);
    status = info == NULL ? undecrypted(context)
                          : keyfile_serialise(context, &der, ASN1_ITEM_rptr(PKCS8_PRIV_KEY_INFO), info);
    PKCS8_PRIV_KEY_INFO_free(info);
    if (status == KEYFILE_OK) {
        status = keyfile_decode_secret(context, out, der.data, der.len);
        out->encrypted = status == KEYFILE_OK;
    }
    keyfile_bytes_clear(&der);
    return status;
}
