/* Encrypted PKCS#8. */
#include "keyfile_parts.h"

#include <limits.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pkcs12.h>

/* Of PBKDF2 with HMAC-SHA-256. Each file records its own, so these can grow. */
enum { ITERATIONS = 600000, SALT_BYTES = 16 };

/* What a file may ask of its reader, which is some seconds of work. scrypt's work is N * r * p, and a long
 * salt multiplies it. */
enum { MAX_ITERATIONS = 10000000, MAX_SCRYPT_WORK = 1 << 24, MAX_PARAMETER_BYTES = 1024 };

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

static keyfile_status cannot_undo(keyfile_context *context) {
    return FAIL(context, KEYFILE_FAILED, "the key is encrypted in a way that this OpenSSL cannot undo");
}

/* The value if it is from 1 to limit, and otherwise limit + 1. */
static uint64_t count_up_to(const ASN1_INTEGER *number, uint64_t limit) {
    uint64_t value = 0;
    return ASN1_INTEGER_get_uint64(&value, number) && value >= 1 && value <= limit ? value : limit + 1;
}

static keyfile_status check_iterations(keyfile_context *context, const ASN1_INTEGER *iterations) {
    return count_up_to(iterations, MAX_ITERATIONS) <= MAX_ITERATIONS
               ? KEYFILE_OK
               : FAIL(context, KEYFILE_REFUSED,
                      "the key's encryption asks for a count of iterations outside 1 to 10,000,000");
}

/* For the schemes of PKCS#5 1.5 and PKCS#12, which share their parameters. */
static keyfile_status check_pbes1(keyfile_context *context, const ASN1_TYPE *encoded) {
    PBEPARAM *parameters = ASN1_TYPE_unpack_sequence(ASN1_ITEM_rptr(PBEPARAM), encoded);
    keyfile_status status =
        parameters == NULL ? cannot_undo(context) : check_iterations(context, parameters->iter);
    PBEPARAM_free(parameters);
    return status;
}

static keyfile_status check_pbkdf2(keyfile_context *context, const ASN1_TYPE *encoded) {
    PBKDF2PARAM *parameters = ASN1_TYPE_unpack_sequence(ASN1_ITEM_rptr(PBKDF2PARAM), encoded);
    keyfile_status status =
        parameters == NULL ? cannot_undo(context) : check_iterations(context, parameters->iter);
    PBKDF2PARAM_free(parameters);
    return status;
}

/* OpenSSL limits the memory, but not the time. */
static keyfile_status check_scrypt(keyfile_context *context, const ASN1_TYPE *encoded) {
#ifdef OPENSSL_NO_SCRYPT
    (void)encoded;
    return cannot_undo(context);
#else
    SCRYPT_PARAMS *parameters = ASN1_TYPE_unpack_sequence(ASN1_ITEM_rptr(SCRYPT_PARAMS), encoded);
    if (parameters == NULL) {
        return cannot_undo(context);
    }
    uint64_t work = count_up_to(parameters->costParameter, MAX_SCRYPT_WORK) *
                    count_up_to(parameters->blockSize, MAX_SCRYPT_WORK);
    if (work <= MAX_SCRYPT_WORK) {
        work *= count_up_to(parameters->parallelizationParameter, MAX_SCRYPT_WORK);
    }
    SCRYPT_PARAMS_free(parameters);
    return work <= MAX_SCRYPT_WORK
               ? KEYFILE_OK
               : FAIL(context, KEYFILE_REFUSED,
                      "the key's encryption asks for scrypt with N * r * p outside 1 to 2^24");
#endif
}

/* A scheme whose cost cannot be told is not run. */
static keyfile_status check_cost(keyfile_context *context, const X509_ALGOR *scheme) {
    if (i2d_X509_ALGOR(scheme, NULL) > MAX_PARAMETER_BYTES) {
        return FAIL(context, KEYFILE_REFUSED,
                    "the parameters of the key's encryption are too large: above 1 KiB");
    }
    if (OBJ_obj2nid(scheme->algorithm) != NID_pbes2) {
        return check_pbes1(context, scheme->parameter);
    }
    PBE2PARAM *pbes2 = ASN1_TYPE_unpack_sequence(ASN1_ITEM_rptr(PBE2PARAM), scheme->parameter);
    int kdf = pbes2 == NULL ? NID_undef : OBJ_obj2nid(pbes2->keyfunc->algorithm);
    keyfile_status status = kdf == NID_id_pbkdf2   ? check_pbkdf2(context, pbes2->keyfunc->parameter)
                            : kdf == NID_id_scrypt ? check_scrypt(context, pbes2->keyfunc->parameter)
                                                   : cannot_undo(context);
    PBE2PARAM_free(pbes2);
    return status;
}

/* The length of the PKCS#8 that a plaintext starts with, or 0. Like OpenSSL, it passes over what follows,
 * with which some writers fill the last block. */
static size_t key_bytes(const uint8_t *plain, size_t len) {
    size_t whole = keyfile_sequence_bytes(plain, len);
    int has_version = keyfile_first_field_is(V_ASN1_INTEGER, plain, len) &&
                      keyfile_find(plain, len < 8 ? len : 8, "\2\1", 2) != NULL;
    return whole <= len && has_version ? whole : 0;
}

/* PKCS8_decrypt would parse the key with OpenSSL's type, which loses RFC 5958's public key. *len is the key's
 * part of out, which the caller clears in any case. */
static keyfile_status decrypt(keyfile_context *context, keyfile_bytes *out, size_t *len,
                              const X509_ALGOR *scheme, const ASN1_OCTET_STRING *sealed) {
    int sealed_len = ASN1_STRING_length(sealed), body = 0, tail = 0;
    keyfile_status status = keyfile_bytes_new(context, out, NULL, (size_t)sealed_len + EVP_MAX_BLOCK_LENGTH);
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
    if (status != KEYFILE_OK || cipher == NULL) {
        status = NO_MEMORY(context);
    } else if (!EVP_PBE_CipherInit_ex(scheme->algorithm, context->passphrase, (int)context->passphrase_len,
                                      scheme->parameter, cipher, 0, context->libctx, context->propq)) {
        status = cannot_undo(context);
    } else {
        /* A wrong passphrase shows in a key wrap's check, in the padding, or else as bad DER. */
        int opened = EVP_DecryptUpdate(cipher, out->data, &body, ASN1_STRING_get0_data(sealed), sealed_len) &&
                     body >= 0 && EVP_DecryptFinal_ex(cipher, out->data + body, &tail);
        *len = opened ? key_bytes(out->data, (size_t)body + (size_t)tail) : 0;
        status = *len > 0 ? KEYFILE_OK : FAIL(context, KEYFILE_WRONG_PASSPHRASE, "wrong passphrase");
    }
    EVP_CIPHER_CTX_free(cipher);
    return status;
}

keyfile_status keyfile_decode_encrypted(keyfile_context *context, keyfile_key *out, const X509_SIG *sealed) {
    const X509_ALGOR *scheme = NULL;
    const ASN1_OCTET_STRING *ciphertext = NULL;
    X509_SIG_get0(sealed, &scheme, &ciphertext);
    keyfile_bytes plain = {0};
    size_t len = 0;
    /* First, so that nobody types a passphrase in vain. */
    keyfile_status status = check_cost(context, scheme);
    if (status == KEYFILE_OK) {
        status = has_passphrase(context);
    }
    if (status == KEYFILE_OK) {
        status = decrypt(context, &plain, &len, scheme, ciphertext);
    }
    if (status == KEYFILE_OK) {
        status = keyfile_decode_secret(context, out, plain.data, len);
        out->encrypted = status == KEYFILE_OK;
    }
    keyfile_bytes_clear(&plain);
    return status;
}
