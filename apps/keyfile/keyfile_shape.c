/* Tells from its shape what a piece of DER may be, even if it is damaged. */
#include "keyfile_parts.h"

size_t keyfile_sequence_bytes(const uint8_t *der, size_t len) {
    const uint8_t *content = der;
    long content_len = 0;
    int tag = 0, tag_class = 0;
    /* A length beyond the input is reported as an error, but still stored. */
    ASN1_get_object(&content, &content_len, &tag, &tag_class, (long)len);
    int opens = content != der && der[0] == DER_SEQUENCE && (size_t)content_len <= KEYFILE_MAX_KEY_BYTES;
    return opens ? (size_t)(content - der) + (size_t)content_len : 0;
}

int keyfile_first_field_is(int wanted_tag, const uint8_t *der, size_t len) {
    size_t at = len < 2 ? len : 2 + (size_t)(der[1] & 0x80 ? der[1] & 0x7f : 0);
    return at < len && (der[at] & V_ASN1_PRIMITIVE_TAG) == wanted_tag;
}

int keyfile_is_whole_key(const uint8_t *der, size_t len) {
    keyfile_outline outline;
    X509_SIG *sealed = keyfile_parse(ASN1_ITEM_rptr(X509_SIG), der, len);
    int is_sealed = sealed != NULL;
    X509_SIG_free(sealed);
    return is_sealed || keyfile_outline_of(&outline, 0, der, len) ||
           keyfile_outline_of(&outline, 1, der, len);
}

int keyfile_starts_like_ours(const uint8_t *der, size_t len) {
    /* The longest lead-in is a PrivateKeyInfo's: 5 bytes of header, 3 of version and 2 of header. */
    const size_t lead_in = 10;
    /* Without an early exit, since the bytes may be a raw secret key. */
    int found = 0;
    for (const keyfile_oid_row *oid = keyfile_oids; oid->dotted != NULL; oid++) {
        /* Looks for the tag, the length and the arcs that an OID shares with its neighbours. */
        int has_two_own_arcs =
            keyfile_facts_of(oid->form)->owner == KEYFILE_OQS || oid->form >= KEYFILE_BOUNCY_CASTLE_R2;
        size_t shared = keyfile_encoded(oid).len - (has_two_own_arcs ? 2 : 1);
        for (size_t i = 0; i <= lead_in && i + shared <= len; i++) {
            found |= CRYPTO_memcmp(der + i, oid->encoded, shared) == 0;
        }
    }
    return found;
}
