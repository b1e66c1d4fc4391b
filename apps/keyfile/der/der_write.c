/* Writes a key as DER. */
#include "der_parts.h"

#include <string.h>

/* A tag, and the length of its contents in the shortest form. */
static size_t header_bytes(size_t len) {
    size_t bytes = 2;
    for (size_t rest = len < 0x80 ? 0 : len; rest != 0; rest >>= 8) {
        bytes++;
    }
    return bytes;
}

static size_t field_bytes(size_t len) {
    return header_bytes(len) + len;
}

/* These two return the end of what they wrote. */

static uint8_t *put_header(uint8_t *at, uint8_t tag, size_t len) {
    size_t digits = header_bytes(len) - 2;
    *at++ = tag;
    *at++ = (uint8_t)(digits == 0 ? len : 0x80 + digits);
    while (digits-- > 0) {
        *at++ = (uint8_t)(len >> 8 * digits);
    }
    return at;
}

static uint8_t *put(uint8_t *at, const void *bytes, size_t len) {
    if (len != 0) {
        memcpy(at, bytes, len);
    }
    return at + len;
}

size_t pqov_der_write(uint8_t *out, size_t room, const pqov_der_key *key) {
    static const uint8_t version_0[] = {DER_INTEGER, 1, 0}, no_unused_bits[] = {0};
    const int secret = key->sk != NULL;
    const keyfile_identity *identity = keyfile_identity_of(key->alg);
    const keyfile_oid_row *oid =
        keyfile_oid_of(key->alg, secret ? keyfile_facts_of(key->form)->short_form : key->form);
    if (oid == NULL || (!secret && key->pk == NULL)) {
        return 0;
    }
    const int with_pk = !secret || (oid->form == KEYFILE_OQS && key->pk != NULL);
    const size_t payload = keyfile_payload_bytes(identity, secret, with_pk);
    /* Only the length, or a whole pair, tells a reader that this is not the OID's usual round. */
    if (oid->usual != identity && !(secret && with_pk) &&
        payload == keyfile_payload_bytes(oid->usual, secret, with_pk)) {
        return 0;
    }
    const int wrapped = secret ? oid->wraps_secret : oid->wraps_public;
    const keyfile_span name = keyfile_encoded(oid);
    const size_t version = secret ? sizeof version_0 : 0, lead = secret ? 0 : sizeof no_unused_bits;
    const size_t string = lead + (wrapped ? field_bytes(payload) : payload);
    const size_t fields = version + field_bytes(name.len) + field_bytes(string);
    if (room >= field_bytes(fields)) {
        out = put(put_header(out, DER_SEQUENCE, fields), version_0, version);
        out = put(put_header(out, DER_SEQUENCE, name.len), name.at, name.len);
        out = put(put_header(out, secret ? DER_OCTET_STRING : DER_BIT_STRING, string), no_unused_bits, lead);
        out = wrapped ? put_header(out, DER_OCTET_STRING, payload) : out;
        out = put(out, key->sk, keyfile_payload_bytes(identity, secret, 0));
        put(out, key->pk, keyfile_payload_bytes(identity, 0, with_pk));
    }
    return field_bytes(fields);
}
