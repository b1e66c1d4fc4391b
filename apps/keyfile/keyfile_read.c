/* Works out what a key file holds, and reads it. */
#include "keyfile_parts.h"

#include <openssl/err.h>
#include <openssl/x509.h>

static keyfile_status wrong_kind(keyfile_context *context, keyfile_kind wanted) {
    return FAIL(context, KEYFILE_WRONG_KIND, "%s",
                wanted == KEYFILE_SECRET ? "a public key, where a secret key is needed"
                                         : "a secret key, where a public key is needed");
}

/* Only takes the key out: the certificate's signature, dates and names are not looked at. */
static keyfile_status from_certificate(keyfile_context *context, keyfile_key *out, const X509 *certificate) {
    keyfile_bytes der;
    keyfile_status status =
        keyfile_serialise(context, &der, ASN1_ITEM_rptr(X509_PUBKEY), X509_get_X509_PUBKEY(certificate));
    if (status == KEYFILE_OK) {
        status = keyfile_decode_public(context, out, der.data, der.len);
        out->from_certificate = status == KEYFILE_OK;
    }
    keyfile_bytes_clear(&der);
    return status;
}

/* The whole length of the SEQUENCE that der opens, or 0 if it opens none. */
static size_t sequence_bytes(const uint8_t *der, size_t len) {
    const uint8_t *content = der;
    long content_len = 0;
    int tag = 0, tag_class = 0;
    /* A length beyond the input is reported as an error, but still stored. */
    ASN1_get_object(&content, &content_len, &tag, &tag_class, (long)len);
    int opens = content != der && der[0] == (V_ASN1_CONSTRUCTED | V_ASN1_SEQUENCE) &&
                (size_t)content_len <= KEYFILE_MAX_KEY_BYTES;
    return opens ? (size_t)(content - der) + (size_t)content_len : 0;
}

static keyfile_status from_der(keyfile_context *context, keyfile_key *out, keyfile_kind wanted,
                               const uint8_t *der, size_t len) {
    size_t whole = sequence_bytes(der, len);
    if (whole > len) {
        return FAIL(context, KEYFILE_DAMAGED, "truncated: it has %zu of %zu bytes of DER", len, whole);
    }
    if (whole != 0 && whole < len) {
        return FAIL(context, KEYFILE_DAMAGED, "damaged: %zu bytes follow the end of the DER", len - whole);
    }
    keyfile_status status = KEYFILE_OK;
    X509_SIG *sealed = keyfile_parse(ASN1_ITEM_rptr(X509_SIG), der, len);
    if (sealed != NULL) {
        status = wanted == KEYFILE_PUBLIC ? wrong_kind(context, wanted)
                                          : keyfile_decode_encrypted(context, out, sealed);
        X509_SIG_free(sealed);
        return status;
    }
    if (keyfile_first_field_is(V_ASN1_INTEGER, der, len)) {
        return keyfile_decode_secret(context, out, der, len);
    }
    const uint8_t *at = der;
    X509 *certificate = X509_new_ex(context->libctx, context->propq);
    if (certificate == NULL) {
        return NO_MEMORY(context);
    }
    /* A failure frees the certificate and sets it to NULL. */
    status = d2i_X509(&certificate, &at, (long)len) != NULL ? from_certificate(context, out, certificate)
                                                            : keyfile_decode_public(context, out, der, len);
    X509_free(certificate);
    return status;
}

static int is_raw_length(size_t len) {
    const pqov_alg *alg = NULL;
    for (size_t i = 0; (alg = pqov_alg_at(i)) != NULL; i++) {
        if (len == pqov_public_key_bytes(alg) || len == pqov_secret_key_bytes(alg)) {
            return 1;
        }
    }
    return 0;
}

/* A raw key may start with any bytes, so its length counts for more than a look of DER, short of an OID. */
static keyfile_status from_bytes(keyfile_context *context, keyfile_key *out, keyfile_kind wanted,
                                 const keyfile_bytes *bytes) {
    if (bytes->len == 0) {
        return FAIL(context, KEYFILE_DAMAGED, "the file is empty");
    }
    if (keyfile_starts_like_uov(bytes->data, bytes->len) ||
        (!is_raw_length(bytes->len) && sequence_bytes(bytes->data, bytes->len) >= bytes->len)) {
        return from_der(context, out, wanted, bytes->data, bytes->len);
    }
    if (context->alg != NULL) {
        return keyfile_from_raw(context, out, context->alg, bytes->data, bytes->len);
    }
    return is_raw_length(bytes->len)
               ? FAIL(context, KEYFILE_NEEDS_ALGORITHM, "a raw key does not say which algorithm it is for")
               : FAIL(context, KEYFILE_NOT_UOV, "not a key: neither PEM nor DER, nor of a raw key's length");
}

/* Past a byte-order mark, only one seed in 2^29 is all ASCII; that one takes the long way to the same result.
 */
static int is_raw_secret(const pqov_alg *alg, const uint8_t *file, size_t len) {
    if (alg == NULL || len != pqov_secret_key_bytes(alg)) {
        return 0;
    }
    unsigned bits = 0;
    for (size_t i = 3; i < len; i++) {
        bits |= file[i];
    }
    return (int)(bits >> 7);
}

static keyfile_status from_file(keyfile_context *context, keyfile_key *out, keyfile_kind wanted,
                                const uint8_t *file, size_t len) {
    /* Binary keys stay away from the text readers, which branch on every byte. */
    if (keyfile_starts_like_uov(file, len)) {
        return from_der(context, out, wanted, file, len);
    }
    if (is_raw_secret(context->alg, file, len)) {
        return keyfile_from_raw(context, out, context->alg, file, len);
    }
    keyfile_bytes text, bytes = {0};
    keyfile_status status = keyfile_to_utf8(context, &text, file, len);
    if (status != KEYFILE_OK) {
        return status;
    }
    /* DER comes first, or a certificate could pass for another key by holding that one's PEM. */
    int is_pem = sequence_bytes(file, len) != len && keyfile_has_pem(&text), is_text = 0;
    if (is_pem) {
        status = keyfile_from_pem(context, &bytes, wanted, &text);
    }
    keyfile_bytes_clear(&text);
    if (!is_pem) {
        status = keyfile_from_text(context, &bytes, &is_text, file, len);
    }
    if (status == KEYFILE_OK) {
        status = is_pem ? from_der(context, out, wanted, bytes.data, bytes.len)
                        : from_bytes(context, out, wanted, &bytes);
    }
    if (status == KEYFILE_OK && (is_pem || (is_text && out->encoding == KEYFILE_RAW))) {
        out->encoding = is_pem ? KEYFILE_PEM : KEYFILE_HEX;
    }
    keyfile_bytes_clear(&bytes);
    return status;
}

keyfile_status keyfile_read(keyfile_context *context, keyfile_key *out, keyfile_kind wanted,
                            const uint8_t *file, size_t len) {
    *out = (keyfile_key){0};
    if (len > KEYFILE_MAX_KEY_BYTES) {
        return FAIL(context, KEYFILE_REFUSED, "too large for a key: above 32 MiB");
    }
    ERR_set_mark();
    keyfile_status status = from_file(context, out, wanted, file, len);
    ERR_pop_to_mark();
    if (status == KEYFILE_OK && wanted == (out->sk == NULL ? KEYFILE_SECRET : KEYFILE_PUBLIC)) {
        keyfile_key_clear(out);
        return wrong_kind(context, wanted);
    }
    return status;
}
