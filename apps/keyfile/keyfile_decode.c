/* Copies a key out of DER, or says in words why der/ refuses it. */
#include "keyfile_parts.h"

#include <openssl/err.h>
#include <openssl/objects.h>

static keyfile_status foreign(keyfile_context *context, keyfile_span oid) {
    if (oid.len > KEYFILE_MAX_OID_BYTES) {
        return FAIL(context, KEYFILE_FOREIGN, NOT_OURS("key") ": its OID has over %d bytes",
                    KEYFILE_MAX_OID_BYTES);
    }
    char name[80] = "unknown";
    ERR_set_mark();
    ASN1_OBJECT *object = d2i_ASN1_OBJECT(NULL, &oid.at, (long)oid.len);
    if (object != NULL) {
        OBJ_obj2txt(name, sizeof name, object, 0);
    }
    ASN1_OBJECT_free(object);
    ERR_pop_to_mark();
    return FAIL(context, KEYFILE_FOREIGN, NOT_OURS("key") ": its algorithm is %s", name);
}

static keyfile_status left_out(keyfile_context *context, const keyfile_oid_row *oid) {
    return pqov_alg_by_name(oid->usual->name) == NULL
               ? FAIL(context, KEYFILE_WRONG_ALGORITHM, "its OID stands for %s, which " KEYFILE_LEFT_OUT,
                      oid->usual->name)
               : FAIL(context, KEYFILE_WRONG_ALGORITHM,
                      "not a sound %s key, and its other round, %s, " KEYFILE_LEFT_OUT, oid->usual->name,
                      oid->other->name);
}

static keyfile_status refuse(keyfile_context *context, pqov_der_status status, const keyfile_outline *outline,
                             const pqov_alg *alg) {
    const keyfile_oid_row *oid = keyfile_find_oid(outline->oid);
    const int secret = outline->secret;
    switch (status) {
    case PQOV_DER_FOREIGN:
        return foreign(context, outline->oid);
    case PQOV_DER_PARAMETERS:
        return FAIL(context, KEYFILE_DAMAGED, "the key is damaged: its algorithm has parameters");
    case PQOV_DER_MALFORMED:
        return FAIL(context, KEYFILE_DAMAGED, "the %skey is damaged: %s", secret ? "secret " : "",
                    outline->flaw);
    case PQOV_DER_LAYOUT:
        return FAIL(context, KEYFILE_DAMAGED, "the %s key is damaged: it is not in %s's layout",
                    secret ? "secret" : "public", keyfile_form_owner(oid->form));
    case PQOV_DER_LENGTH:
        return FAIL(context, KEYFILE_DAMAGED,
                    secret && keyfile_facts_of(oid->form)->short_form != oid->form
                        ? "the key is damaged: %zu bytes is the wrong length for an expanded %s key"
                        : "the key is damaged: %zu bytes is the wrong length for %s",
                    outline->key.len, oid->usual->name);
    case PQOV_DER_DAMAGED_SECRET:
        return keyfile_damaged_secret(context, alg);
    case PQOV_DER_MISMATCHED:
        return MISMATCHED(context);
    case PQOV_DER_LEFT_OUT:
        return left_out(context, oid);
    case PQOV_DER_OTHER_ALGORITHM:
        return FAIL(context, KEYFILE_WRONG_ALGORITHM, "a %s key, not %s%s", pqov_alg_name(alg),
                    pqov_alg_name(context->alg),
                    secret && context->alg == keyfile_other_round(alg)
                        ? "; one seed must not serve both rounds, so generate a new key"
                        : "");
    default:
        return NO_MEMORY(context);
    }
}

static keyfile_status decode(keyfile_context *context, keyfile_key *out, int secret, const uint8_t *der,
                             size_t len) {
    *out = (keyfile_key){0};
    const char *what = secret ? "secret key" : "public key";
    keyfile_outline outline;
    if (!keyfile_outline_of(&outline, secret, der, len)) {
        return keyfile_first_field_is(secret ? V_ASN1_INTEGER : V_ASN1_SEQUENCE, der, len) &&
                       keyfile_starts_like_ours(der, len)
                   ? FAIL(context, KEYFILE_DAMAGED, "the %s is truncated or damaged", what)
                   : FAIL(context, KEYFILE_FOREIGN, NOT_OURS("%s"), what);
    }
    if (outline.attributes.len > KEYFILE_MAX_EXTRA_BYTES) {
        return FAIL(context, KEYFILE_REFUSED, "the key's attributes are too large: above 1 MiB");
    }
    const keyfile_standard *standard = keyfile_standard_of(context, &outline);
    if (standard != NULL) {
        return outline.flaw != NULL ? refuse(context, PQOV_DER_MALFORMED, &outline, NULL)
                                    : keyfile_decode_standard(context, out, standard, &outline);
    }
    pqov_der_key found = {0};
    const pqov_der_status status = keyfile_identify(&found, &outline, context->alg);
    return status == PQOV_DER_OK ? keyfile_copy(context, out, &found, KEYFILE_DER)
                                 : refuse(context, status, &outline, found.alg);
}

keyfile_status keyfile_decode_public(keyfile_context *context, keyfile_key *out, const uint8_t *der,
                                     size_t len) {
    return decode(context, out, 0, der, len);
}

keyfile_status keyfile_decode_secret(keyfile_context *context, keyfile_key *out, const uint8_t *der,
                                     size_t len) {
    return decode(context, out, 1, der, len);
}
