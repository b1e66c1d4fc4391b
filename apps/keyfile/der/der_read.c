/* Finds the key in DER, and tells its algorithm by the rules of docs/file-formats.md. */
#include "der_parts.h"

#include <string.h>

int keyfile_take(keyfile_span *out, keyfile_span *rest, uint8_t tag) {
    if (rest->len < 2 || rest->at[0] != tag || rest->at[1] == 0x80 || rest->at[1] > 0x84) {
        return 0;
    }
    size_t header = rest->at[1] < 0x80 ? 2 : 2 + (size_t)(rest->at[1] - 0x80);
    size_t len = header == 2 ? rest->at[1] : 0;
    for (size_t i = 2; i < header && i < rest->len; i++) {
        len = len << 8 | rest->at[i];
    }
    if (header > rest->len || len > rest->len - header) {
        return 0;
    }
    *out = (keyfile_span){rest->at + header, len};
    *rest = (keyfile_span){out->at + len, rest->len - header - len};
    return 1;
}

/* Replaces a span that is exactly one field of this tag by its contents. */
static int unwrap(keyfile_span *span, uint8_t tag) {
    keyfile_span rest = *span;
    return keyfile_take(span, &rest, tag) && rest.len == 0;
}

/* A BIT STRING starts with its count of unused bits. */
static int to_whole_bytes(keyfile_span *bits) {
    if (bits->len == 0 || bits->at[0] != 0) {
        return 0;
    }
    *bits = (keyfile_span){bits->at + 1, bits->len - 1};
    return 1;
}

int keyfile_outline_of(keyfile_outline *out, int secret, const uint8_t *der, size_t len) {
    *out = (keyfile_outline){.secret = secret};
    keyfile_span rest = {der, len}, version = {0}, arcs;
    if (!unwrap(&rest, DER_SEQUENCE) ||
        (secret && !(keyfile_take(&version, &rest, DER_INTEGER) && version.len == 1)) ||
        !keyfile_take(&out->parameters, &rest, DER_SEQUENCE) ||
        !keyfile_take(&out->key, &rest, secret ? DER_OCTET_STRING : DER_BIT_STRING)) {
        return 0;
    }
    out->oid = out->parameters;
    if (!keyfile_take(&arcs, &out->parameters, DER_OID)) {
        return 0;
    }
    out->oid.len -= out->parameters.len;
    keyfile_span *bits = &out->key;
    if (secret) {
        keyfile_take(&out->attributes, &rest, DER_ATTRIBUTES);
        bits = keyfile_take(&out->public_key, &rest, DER_PUBLIC_KEY) ? &out->public_key : NULL;
    }
    if (secret && version.at[0] > 1) {
        out->flaw = "PKCS#8 has no version 2 or above";
    } else if (secret && version.at[0] == 0 && bits != NULL) {
        out->flaw = "version 0 has no public key field";
    } else if (bits != NULL && !to_whole_bytes(bits)) {
        out->flaw = "it is not a whole number of bytes";
    }
    return rest.len == 0;
}

/* A public key's length shows whether it is wrapped, and a bare one is taken under any OID. */
static int unwrap_public(keyfile_span *pk, const keyfile_oid_row *oid) {
    return !oid->wraps_public || pk->len == oid->usual->pk_bytes || unwrap(pk, DER_OCTET_STRING);
}

/* Points out at the keys, if they have this algorithm's lengths. OQS's form may have pk after sk. */
static int fits(pqov_der_key *out, const keyfile_identity *identity, const keyfile_oid_row *oid,
                const keyfile_outline *outline) {
    if (identity == NULL) {
        return 0;
    }
    const keyfile_form_facts *form = keyfile_facts_of(oid->form);
    const int secret = outline->secret;
    /* All the body of an expanded key follows from the short key after it. */
    const size_t body = secret && form->short_form != oid->form ? identity->esk_body_bytes : 0;
    const int has_pk = outline->key.len == body + keyfile_payload_bytes(identity, secret, 1) &&
                       (!secret || form->owner == KEYFILE_OQS);
    if (!has_pk && !(secret && outline->key.len == body + identity->sk_bytes)) {
        return 0;
    }
    const uint8_t *start = outline->key.at + body;
    *out = (pqov_der_key){.alg = pqov_alg_by_name(identity->name),
                          .pk = has_pk ? start + keyfile_payload_bytes(identity, secret, 0) : NULL,
                          .sk = secret ? start : NULL,
                          .form = oid->form};
    return 1;
}

/* Each public key that is stored with a secret key, inside or beside, must be its own. */
static pqov_der_status check(pqov_der_key *key, const keyfile_oid_row *oid, keyfile_span beside) {
    const size_t pk_len = pqov_public_key_bytes(key->alg);
    if (key->alg == NULL) {
        return PQOV_DER_LEFT_OUT;
    }
    if (beside.at != NULL) {
        if (!unwrap_public(&beside, oid) || beside.len != pk_len ||
            (key->pk != NULL && memcmp(key->pk, beside.at, pk_len) != 0)) {
            return PQOV_DER_MISMATCHED;
        }
        key->pk = beside.at;
    }
#ifdef PQOV_VERIFY_ONLY
    return key->sk == NULL ? PQOV_DER_OK : PQOV_DER_LEFT_OUT;
#else
    if (key->sk == NULL || key->pk == NULL) {
        return PQOV_DER_OK;
    }
    pqov_status status =
        pqov_check_keypair(key->alg, key->pk, pk_len, key->sk, pqov_secret_key_bytes(key->alg));
    return status == PQOV_OK               ? PQOV_DER_OK
           : status == PQOV_ERR_KEY_PAIR   ? PQOV_DER_MISMATCHED
           : status == PQOV_ERR_SECRET_KEY ? PQOV_DER_DAMAGED_SECRET
                                           : PQOV_DER_NO_MEMORY;
#endif
}

/* Unless the OID states the round, that comes from the length, then from a public key that is stored with the
 * secret key, then from the caller, and then from the OID. */
static pqov_der_status choose_round(pqov_der_key *out, const keyfile_oid_row *oid,
                                    const keyfile_outline *outline, const pqov_alg *named) {
    pqov_der_key other;
    const int usual_fits = fits(out, oid->usual, oid, outline);
    const int other_fits = fits(&other, oid->other, oid, outline);
    if (!usual_fits && !other_fits) {
        return PQOV_DER_LENGTH;
    }
    if (!usual_fits) {
        *out = other;
    }
    const int undecided = usual_fits && other_fits;
    if (undecided && outline->secret && (out->pk != NULL || outline->public_key.at != NULL)) {
        const pqov_der_status first = check(out, oid, outline->public_key);
        if (first != PQOV_DER_MISMATCHED && first != PQOV_DER_LEFT_OUT) {
            return first;
        }
        *out = other;
        const pqov_der_status second = check(out, oid, outline->public_key);
        return second == PQOV_DER_MISMATCHED ? first : second;
    }
    /* Nobody has written a seed of round 3 under Bouncy Castle's bare OID. Read as one, it would share its
     * secret with the weakened key. */
    if (undecided && !(outline->secret && oid->form == KEYFILE_BOUNCY_CASTLE)) {
        if (named != NULL && named == other.alg) {
            *out = other;
        }
        out->round_assumed = named == NULL;
    }
    return check(out, oid, outline->public_key);
}

pqov_der_status keyfile_identify(pqov_der_key *out, keyfile_outline *outline, const pqov_alg *named) {
    const keyfile_oid_row *oid = keyfile_find_oid(outline->oid);
    if (oid == NULL) {
        return PQOV_DER_FOREIGN;
    }
    if (outline->parameters.len != 0) {
        return PQOV_DER_PARAMETERS;
    }
    if (outline->flaw != NULL) {
        return PQOV_DER_MALFORMED;
    }
    if (outline->secret ? oid->wraps_secret && !unwrap(&outline->key, DER_OCTET_STRING)
                        : !unwrap_public(&outline->key, oid)) {
        return PQOV_DER_LAYOUT;
    }
    const pqov_der_status status = choose_round(out, oid, outline, named);
    return status == PQOV_DER_OK && named != NULL && named != out->alg ? PQOV_DER_OTHER_ALGORITHM : status;
}

pqov_der_status pqov_der_read(pqov_der_key *out, int secret, const uint8_t *der, size_t len,
                              const pqov_alg *named) {
    keyfile_outline outline;
    const pqov_der_status status = keyfile_outline_of(&outline, secret, der, len)
                                       ? keyfile_identify(out, &outline, named)
                                       : PQOV_DER_MALFORMED;
    if (status != PQOV_DER_OK) {
        *out = (pqov_der_key){0};
    }
    return status;
}
