/* Works out what a key file holds, and reads it. */
#include "keyfile_parts.h"

#include <openssl/err.h>
#include <openssl/x509.h>
#include <string.h>

static keyfile_status wrong_kind(keyfile_context *context, keyfile_kind wanted) {
    return FAIL(context, KEYFILE_WRONG_KIND, "%s",
                wanted == KEYFILE_SECRET ? "a public key, where a secret key is needed"
                                         : "a secret key, where a public key is needed");
}

static keyfile_status from_der(keyfile_context *context, keyfile_key *out, keyfile_kind wanted,
                               const uint8_t *der, size_t len) {
    size_t whole = keyfile_sequence_bytes(der, len);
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
    return keyfile_is_certificate(der, len) ? keyfile_decode_certificate(context, out, der, len)
                                            : keyfile_decode_public(context, out, der, len);
}

static int has_esk_length(const pqov_alg *alg, size_t len) {
    const keyfile_identity *row = keyfile_identity_of(alg);
    return row != NULL && row->esk_body_bytes != 0 && len == row->esk_body_bytes + pqov_secret_key_bytes(alg);
}

static int is_raw_length(size_t len) {
    const pqov_alg *alg = NULL;
    for (size_t i = 0; (alg = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        if (len == pqov_public_key_bytes(alg) || len == pqov_secret_key_bytes(alg) ||
            has_esk_length(alg, len)) {
            return 1;
        }
    }
    return 0;
}

/* A raw key may start with any bytes, so its length counts for more than a look of DER, short of an OID of
 * ours, a whole certificate or a whole key. An RSA key can be as long as one of SNOVA's, as can our own when
 * encrypted. */
static int is_der(const keyfile_bytes *bytes) {
    size_t whole = keyfile_sequence_bytes(bytes->data, bytes->len);
    return keyfile_starts_like_ours(bytes->data, bytes->len) ||
           (whole >= bytes->len && !is_raw_length(bytes->len)) ||
           (whole == bytes->len && keyfile_is_whole_key(bytes->data, whole)) ||
           (whole <= bytes->len && keyfile_is_certificate(bytes->data, whole));
}

static int has_secret_length(const pqov_alg *alg, size_t len) {
    return alg != NULL && len == pqov_secret_key_bytes(alg);
}

static keyfile_status from_bytes(keyfile_context *context, keyfile_key *out, keyfile_kind wanted,
                                 const keyfile_bytes *bytes) {
    if (bytes->len == 0) {
        return FAIL(context, KEYFILE_DAMAGED, "the file is empty");
    }
    if (keyfile_starts_like_standard(context, bytes->data, bytes->len) ||
        keyfile_is_curve_key(bytes->data, bytes->len)) {
        return from_der(context, out, wanted, bytes->data, bytes->len);
    }
    if (has_secret_length(context->alg, bytes->len)) {
        return keyfile_from_raw(context, out, context->alg, bytes->data, bytes->len);
    }
    if (is_der(bytes)) {
        return from_der(context, out, wanted, bytes->data, bytes->len);
    }
    /* Text of that length is no expanded key, and its end would be a seed that anyone can guess. */
    if (has_esk_length(context->alg, bytes->len) && keyfile_has_binary(bytes)) {
        size_t sk_len = pqov_secret_key_bytes(context->alg);
        return keyfile_from_raw(context, out, context->alg, bytes->data + bytes->len - sk_len, sk_len);
    }
    if (context->alg != NULL) {
        return keyfile_from_raw(context, out, context->alg, bytes->data, bytes->len);
    }
    return is_raw_length(bytes->len)
               ? FAIL(context, KEYFILE_NEEDS_ALGORITHM, "a raw key does not say which algorithm it is for")
               : FAIL(context, KEYFILE_FOREIGN, "not a key: neither PEM nor DER, nor of a raw key's length");
}

int keyfile_is_cut_key_file(const pqov_alg *alg, const uint8_t *bytes, size_t len) {
    static const char begin[] = "-----BEGIN ";
    if (len != pqov_seed_bytes(alg)) {
        return 0;
    }
    /* Without an early exit, since the bytes may be a seed. */
    int found = keyfile_starts_like_ours(bytes, len);
    for (size_t i = 0; i + strlen(begin) <= len; i++) {
        found |= CRYPTO_memcmp(bytes + i, begin, strlen(begin)) == 0;
    }
    return found;
}

int keyfile_warn_of_text_seed(keyfile_context *context, const keyfile_key *key) {
    size_t len = pqov_seed_bytes(key->alg);
    if (key->encoding != KEYFILE_RAW || key->sk == NULL || !has_secret_length(key->alg, len)) {
        return 0;
    }
    unsigned bits = 0;
    for (size_t i = 0; i < len; i++) {
        bits |= key->sk[i];
    }
    if (bits < 0x80) {
        keyfile_explain(context, "%zu bytes of ASCII were read as a raw seed; a seed in hex has %zu digits",
                        len, 2 * len);
    }
    return bits < 0x80;
}

static keyfile_status from_pem(keyfile_context *context, keyfile_key *out, keyfile_kind wanted,
                               const keyfile_bytes *text) {
    keyfile_bytes der;
    keyfile_status status = keyfile_from_pem(context, &der, wanted, text);
    if (status == KEYFILE_OK) {
        status = from_der(context, out, wanted, der.data, der.len);
    }
    keyfile_bytes_clear(&der);
    if (status == KEYFILE_OK && out->sk == NULL) {
        size_t blocks = keyfile_count_public_pem(text);
        out->later_keys = blocks > 0 ? blocks - 1 : 0;
        status = keyfile_check_rivals(context, out, text);
        if (status == KEYFILE_OK && blocks > 0) {
            status = keyfile_check_not_commented(context, text, keyfile_first_public_pem(text));
        }
    }
    if (status == KEYFILE_OK && context->hides_no_key) {
        status = keyfile_check_lines(context, text, NULL, NULL);
    }
    out->encoding = KEYFILE_PEM;
    return status;
}

static keyfile_status from_bytes_or_text(keyfile_context *context, keyfile_key *out, keyfile_kind wanted,
                                         const uint8_t *file, size_t len) {
    keyfile_bytes bytes;
    int is_text = 0;
    keyfile_status status = keyfile_from_text(context, &bytes, &is_text, file, len);
    if (status == KEYFILE_OK) {
        status = from_bytes(context, out, wanted, &bytes);
    }
    if (is_text && out->encoding == KEYFILE_RAW) {
        out->encoding = KEYFILE_HEX;
    }
    keyfile_bytes_clear(&bytes);
    return status;
}

static keyfile_status from_file(keyfile_context *context, keyfile_key *out, keyfile_kind wanted,
                                const uint8_t *file, size_t len) {
    /* Such a key may be as long as a seed. */
    if (keyfile_starts_like_standard(context, file, len) || keyfile_is_curve_key(file, len)) {
        return from_der(context, out, wanted, file, len);
    }
    /* Binary keys stay away from the text readers, which branch on every byte. A file of a seed's length is
     * too short to hold a key as text, and an expanded key proves itself. */
    if (has_secret_length(context->alg, len) && !keyfile_is_cut_key_file(context->alg, file, len)) {
        keyfile_status status = keyfile_from_raw(context, out, context->alg, file, len);
        if (status != KEYFILE_DAMAGED) {
            return status;
        }
    }
    if (keyfile_starts_like_ours(file, len)) {
        return from_der(context, out, wanted, file, len);
    }
    keyfile_bytes text, converted;
    keyfile_status status = keyfile_view_as_utf8(context, &text, &converted, file, len);
    if (status != KEYFILE_OK) {
        return status;
    }
    if (!keyfile_has_pem(&text)) {
        keyfile_bytes_clear(&converted);
        return from_bytes_or_text(context, out, wanted, file, len);
    }
    /* PEM counts only in a file of text, or a certificate could pass for another key by having that one's PEM
     * inside or beside it. */
    if (!keyfile_has_binary(&text)) {
        status = from_pem(context, out, wanted, &text);
    } else if (keyfile_sequence_bytes(file, len) != 0) {
        status = from_der(context, out, wanted, file, len);
    } else {
        status = FAIL(context, KEYFILE_DAMAGED, "ambiguous: it holds both PEM and binary data, such as DER");
    }
    keyfile_bytes_clear(&converted);
    return status;
}

static keyfile_status too_large(keyfile_context *context) {
    return FAIL(context, KEYFILE_REFUSED, "too large for a key: above 32 MiB");
}

keyfile_status keyfile_read_own(keyfile_context *context, keyfile_key *out, keyfile_kind wanted,
                                const keyfile_bytes *file) {
    *out = (keyfile_key){0};
    if (file->len > KEYFILE_MAX_KEY_BYTES) {
        return too_large(context);
    }
    ERR_set_mark();
    keyfile_status status = from_file(context, out, wanted, file->data, file->len);
    ERR_pop_to_mark();
    if (status == KEYFILE_OK && wanted == (out->sk == NULL ? KEYFILE_SECRET : KEYFILE_PUBLIC)) {
        status = wrong_kind(context, wanted);
    }
    if (status != KEYFILE_OK) {
        keyfile_key_clear(out);
    }
    const char *foreign = status == KEYFILE_FOREIGN || status == KEYFILE_DAMAGED
                              ? keyfile_foreign_format(file->data, file->len)
                              : NULL;
    return foreign == NULL ? status : FAIL(context, KEYFILE_FOREIGN, "%s, " NOT_OURS("key file"), foreign);
}

keyfile_status keyfile_read(keyfile_context *context, keyfile_key *out, keyfile_kind wanted,
                            const uint8_t *file, size_t len) {
    *out = (keyfile_key){0};
    keyfile_bytes copy = {0};
    keyfile_status status =
        len > KEYFILE_MAX_KEY_BYTES ? too_large(context) : keyfile_bytes_new(context, &copy, file, len);
    status = status == KEYFILE_OK ? keyfile_read_own(context, out, wanted, &copy) : status;
    keyfile_bytes_clear(&copy);
    return status;
}
