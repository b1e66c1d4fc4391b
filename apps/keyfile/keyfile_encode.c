/* Has der/ write a key into a new buffer, or says in words why it will not. */
#include "keyfile_parts.h"

#include <string.h>

static keyfile_status refuse(keyfile_context *context, const pqov_alg *alg, keyfile_form form) {
    const keyfile_oid_row *oid = keyfile_oid_of(alg, form);
    const char *name = pqov_alg_name(alg), *owner = keyfile_form_owner(form);
    if (alg == NULL) {
        return FAIL(context, KEYFILE_REFUSED, "the key has no algorithm");
    }
    if (keyfile_default_form(alg) == KEYFILE_DEFAULT_FORM) {
        return FAIL(context, KEYFILE_REFUSED,
                    "%s has no OID, which PEM and DER need; its keys can be raw or hex", name);
    }
    return oid == NULL ? FAIL(context, KEYFILE_REFUSED, "%s has no OID of %s's", name, owner)
                       : FAIL(context, KEYFILE_REFUSED, "in %s's form this %s key would read back as %s",
                              owner, name, oid->usual->name);
}

static keyfile_status encode(keyfile_context *context, keyfile_bytes *out, pqov_der_key key) {
    *out = (keyfile_bytes){0};
    const size_t len = pqov_der_write(NULL, 0, &key);
    keyfile_status status =
        len == 0 ? refuse(context, key.alg, key.form) : keyfile_bytes_new(context, out, NULL, len);
    if (status == KEYFILE_OK) {
        out->len = pqov_der_write(out->data, len, &key);
    }
    return status;
}

keyfile_status keyfile_encode_public(keyfile_context *context, keyfile_bytes *out, const keyfile_key *key,
                                     keyfile_form form) {
    return encode(context, out, (pqov_der_key){.alg = key->alg, .pk = key->pk, .form = form});
}

keyfile_status keyfile_encode_secret(keyfile_context *context, keyfile_bytes *out, const keyfile_key *key,
                                     keyfile_form form) {
    if (key->sk == NULL) {
        *out = (keyfile_bytes){0};
        return FAIL(context, KEYFILE_WRONG_KIND, "a public key, where a secret key is needed");
    }
    const uint8_t *pk = context->seed_only ? NULL : key->pk;
    return encode(context, out, (pqov_der_key){.alg = key->alg, .pk = pk, .sk = key->sk, .form = form});
}

keyfile_status keyfile_encode_algorithm(keyfile_context *context, keyfile_bytes *out, const pqov_alg *alg,
                                        keyfile_form form) {
    *out = (keyfile_bytes){0};
    const keyfile_oid_row *oid = keyfile_oid_of(alg, form);
    if (oid == NULL) {
        return refuse(context, alg, form);
    }
    const keyfile_span encoded = keyfile_encoded(oid);
    keyfile_status status = keyfile_bytes_new(context, out, NULL, 2 + encoded.len);
    if (status == KEYFILE_OK) {
        out->data[0] = DER_SEQUENCE;
        out->data[1] = (uint8_t)encoded.len;
        memcpy(out->data + 2, encoded.at, encoded.len);
    }
    return status;
}
