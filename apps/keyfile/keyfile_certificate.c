/* Takes the public key out of an X.509 certificate. */
#include "keyfile_parts.h"

#include <openssl/asn1t.h>

/* RFC 5280's outline, with the parts left as they are encoded. OpenSSL's own X509 allocates for every name
 * and extension, and runs every provider's decoder on the key. */
typedef struct {
    ASN1_INTEGER *version, *serial;
    ASN1_STRING *algorithm, *issuer, *validity, *subject, *key;
    ASN1_BIT_STRING *issuer_id, *subject_id;
    ASN1_STRING *extensions;
} signed_part;

typedef struct {
    signed_part *body;
    ASN1_STRING *algorithm;
    ASN1_BIT_STRING *signature;
} certificate;

/* clang-format off */
ASN1_SEQUENCE(signed_part) = {
    ASN1_EXP_OPT(signed_part, version, ASN1_INTEGER, 0),
    ASN1_SIMPLE(signed_part, serial, ASN1_INTEGER),
    ASN1_SIMPLE(signed_part, algorithm, ASN1_SEQUENCE),
    ASN1_SIMPLE(signed_part, issuer, ASN1_SEQUENCE),
    ASN1_SIMPLE(signed_part, validity, ASN1_SEQUENCE),
    ASN1_SIMPLE(signed_part, subject, ASN1_SEQUENCE),
    ASN1_SIMPLE(signed_part, key, ASN1_SEQUENCE),
    ASN1_IMP_OPT(signed_part, issuer_id, ASN1_BIT_STRING, 1),
    ASN1_IMP_OPT(signed_part, subject_id, ASN1_BIT_STRING, 2),
    ASN1_EXP_OPT(signed_part, extensions, ASN1_SEQUENCE, 3),
} static_ASN1_SEQUENCE_END(signed_part)

ASN1_SEQUENCE(certificate) = {
    ASN1_SIMPLE(certificate, body, signed_part),
    ASN1_SIMPLE(certificate, algorithm, ASN1_SEQUENCE),
    ASN1_SIMPLE(certificate, signature, ASN1_BIT_STRING),
} static_ASN1_SEQUENCE_END(certificate)

int keyfile_is_certificate(const uint8_t *der, size_t len) {
    /* clang-format on */
    ASN1_VALUE *parsed = keyfile_parse(ASN1_ITEM_rptr(certificate), der, len);
    int found = parsed != NULL;
    ASN1_item_free(parsed, ASN1_ITEM_rptr(certificate));
    return found;
}

keyfile_status keyfile_decode_certificate(keyfile_context *context, keyfile_key *out, const uint8_t *der,
                                          size_t len) {
    certificate *parsed = keyfile_parse(ASN1_ITEM_rptr(certificate), der, len);
    if (parsed == NULL) {
        return FAIL(context, KEYFILE_DAMAGED, "the certificate is damaged");
    }
    size_t key_len = (size_t)ASN1_STRING_length(parsed->body->key);
    keyfile_status status =
        len - key_len > KEYFILE_MAX_EXTRA_BYTES
            ? FAIL(context, KEYFILE_REFUSED, "too large for a certificate: above 1 MiB beside its key")
            : keyfile_decode_public(context, out, ASN1_STRING_get0_data(parsed->body->key), key_len);
    out->from_certificate = status == KEYFILE_OK;
    ASN1_item_free((ASN1_VALUE *)parsed, ASN1_ITEM_rptr(certificate));
    return status;
}
