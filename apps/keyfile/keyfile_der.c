/* SubjectPublicKeyInfo and PrivateKeyInfo, and the rules that tell which round a key belongs to. */
#include "keyfile_parts.h"

#include <openssl/asn1t.h>
#include <openssl/err.h>
#include <openssl/x509.h>
#include <string.h>

/* OpenSSL's own X509_PUBKEY runs every provider's decoder when parsed. Here the BIT STRING is taken as its
 * octets, so they start with the count of unused bits. */
typedef struct {
    X509_ALGOR *algorithm;
    ASN1_OCTET_STRING *bits;
} public_key_info;

/* RFC 5958's OneAsymmetricKey. OpenSSL 3.0's type lacks the public key, and later ones do not give it out.
 * The attributes stay as they are encoded, since each one parsed would cost allocations. */
typedef struct {
    int32_t version;
    X509_ALGOR *algorithm;
    ASN1_OCTET_STRING *secret;
    ASN1_STRING *attributes;
    ASN1_OCTET_STRING *bits;
} secret_key_info;

static int wipe_secret(int operation, ASN1_VALUE **value, const ASN1_ITEM *item, void *argument) {
    (void)item, (void)argument;
    const ASN1_OCTET_STRING *secret =
        operation == ASN1_OP_FREE_PRE ? ((secret_key_info *)*value)->secret : NULL;
    if (secret != NULL && ASN1_STRING_length(secret) > 0) {
        OPENSSL_cleanse((uint8_t *)ASN1_STRING_get0_data(secret), (size_t)ASN1_STRING_length(secret));
    }
    return 1;
}

/* clang-format off */
ASN1_SEQUENCE(public_key_info) = {
    ASN1_SIMPLE(public_key_info, algorithm, X509_ALGOR),
    ASN1_EX_TYPE(ASN1_TFLG_IMPTAG | ASN1_TFLG_UNIVERSAL, V_ASN1_BIT_STRING, public_key_info, bits,
                 ASN1_OCTET_STRING),
} static_ASN1_SEQUENCE_END(public_key_info)

ASN1_SEQUENCE_cb(secret_key_info, wipe_secret) = {
    ASN1_EMBED(secret_key_info, version, INT32),
    ASN1_SIMPLE(secret_key_info, algorithm, X509_ALGOR),
    ASN1_SIMPLE(secret_key_info, secret, ASN1_OCTET_STRING),
    ASN1_IMP_OPT(secret_key_info, attributes, ASN1_SEQUENCE, 0),
    ASN1_IMP_OPT(secret_key_info, bits, ASN1_OCTET_STRING, 1),
} static_ASN1_SEQUENCE_END_cb(secret_key_info, secret_key_info)

typedef enum { PK_ALONE, SK_ALONE, SK_THEN_PK } payload;
/* clang-format on */

/* A key as its file holds it. */
typedef struct {
    payload layout;
    const uint8_t *bytes;
    size_t len;
    const ASN1_OCTET_STRING *public_bits; /* RFC 5958's [1] beside a secret key, or NULL */
} stored_key;

static size_t payload_bytes(const pqov_alg *alg, payload layout) {
    return (layout == PK_ALONE ? 0 : pqov_secret_key_bytes(alg)) +
           (layout == SK_ALONE ? 0 : pqov_public_key_bytes(alg));
}

static keyfile_status unparsed(keyfile_context *context, const uint8_t *der, size_t len, const char *what) {
    return keyfile_starts_like_ours(der, len)
               ? FAIL(context, KEYFILE_DAMAGED, "the %s is truncated or damaged", what)
               : FAIL(context, KEYFILE_FOREIGN, NOT_OURS("%s"), what);
}

size_t keyfile_sequence_bytes(const uint8_t *der, size_t len) {
    const uint8_t *content = der;
    long content_len = 0;
    int tag = 0, tag_class = 0;
    /* A length beyond the input is reported as an error, but still stored. */
    ASN1_get_object(&content, &content_len, &tag, &tag_class, (long)len);
    int opens = content != der && der[0] == (V_ASN1_CONSTRUCTED | V_ASN1_SEQUENCE) &&
                (size_t)content_len <= KEYFILE_MAX_KEY_BYTES;
    return opens ? (size_t)(content - der) + (size_t)content_len : 0;
}

int keyfile_first_field_is(int wanted_tag, const uint8_t *der, size_t len) {
    size_t at = len < 2 ? len : 2 + (size_t)(der[1] & 0x80 ? der[1] & 0x7f : 0);
    return at < len && (der[at] & V_ASN1_PRIMITIVE_TAG) == wanted_tag;
}

int keyfile_is_whole_key(const uint8_t *der, size_t len) {
    const ASN1_ITEM *items[] = {ASN1_ITEM_rptr(public_key_info), ASN1_ITEM_rptr(secret_key_info),
                                ASN1_ITEM_rptr(X509_SIG)};
    int found = 0;
    for (size_t i = 0; !found && i < sizeof items / sizeof(const ASN1_ITEM *); i++) {
        ASN1_VALUE *parsed = keyfile_parse(items[i], der, len);
        found = parsed != NULL;
        ASN1_item_free(parsed, items[i]);
    }
    return found;
}

static keyfile_status identify(keyfile_context *context, keyfile_candidates *out,
                               const X509_ALGOR *algorithm) {
    const ASN1_OBJECT *oid = NULL;
    int parameters = V_ASN1_UNDEF;
    char text[80] = "";
    X509_ALGOR_get0(&oid, &parameters, NULL, algorithm);
    if (OBJ_length(oid) > KEYFILE_MAX_OID_BYTES) {
        return FAIL(context, KEYFILE_FOREIGN, NOT_OURS("key") ": its OID has %zu bytes", OBJ_length(oid));
    }
    if (OBJ_obj2txt(text, sizeof text, oid, 1) <= 0 || !keyfile_candidates_of(out, text)) {
        OBJ_obj2txt(text, sizeof text, oid, 0);
        return FAIL(context, KEYFILE_FOREIGN, NOT_OURS("key") ": its algorithm is %s", text);
    }
    if (parameters != V_ASN1_UNDEF) {
        return FAIL(context, KEYFILE_DAMAGED, "the key is damaged: its algorithm has parameters");
    }
    return KEYFILE_OK;
}

/* Whether each public key that is stored with the secret key is the one derived from it. */
static int halves_agree(const keyfile_key *key, const stored_key *stored) {
    size_t sk_len = pqov_secret_key_bytes(key->alg), pk_len = keyfile_public_bytes(key);
    if (stored->layout == SK_THEN_PK && CRYPTO_memcmp(key->pk, stored->bytes + sk_len, pk_len) != 0) {
        return 0;
    }
    if (stored->public_bits == NULL) {
        return 1;
    }
    const uint8_t *bits = ASN1_STRING_get0_data(stored->public_bits);
    return (size_t)ASN1_STRING_length(stored->public_bits) == 1 + pk_len && bits[0] == 0 &&
           CRYPTO_memcmp(key->pk, bits + 1, pk_len) == 0;
}

static keyfile_status check_halves(keyfile_context *context, keyfile_key *key, const stored_key *stored) {
    if (halves_agree(key, stored)) {
        return KEYFILE_OK;
    }
    keyfile_key_clear(key);
    return FAIL(context, KEYFILE_MISMATCHED,
                "mismatched pair: the public key inside does not belong to the secret key");
}

static keyfile_status load_as(keyfile_context *context, keyfile_key *out, const pqov_alg *alg,
                              const stored_key *stored) {
    size_t first_len = payload_bytes(alg, stored->layout == PK_ALONE ? PK_ALONE : SK_ALONE);
    keyfile_status status = keyfile_from_raw(context, out, alg, stored->bytes, first_len);
    return status == KEYFILE_OK ? check_halves(context, out, stored) : status;
}

/* RFC 8410 has the secret key in a second OCTET STRING. */
static keyfile_status load_ed25519(keyfile_context *context, keyfile_key *out, const stored_key *stored) {
    int secret = stored->layout != PK_ALONE;
    size_t header = secret ? 2 : 0;
    if (secret && (stored->len < header || stored->bytes[0] != V_ASN1_OCTET_STRING ||
                   stored->bytes[1] != stored->len - header)) {
        return FAIL(context, KEYFILE_DAMAGED, "the secret key is damaged: it is not in Ed25519's layout");
    }
    keyfile_status status =
        keyfile_ed25519_from_raw(context, out, stored->bytes + header, stored->len - header, secret);
    return status == KEYFILE_OK ? check_halves(context, out, stored) : status;
}

static int fits(const pqov_alg *alg, const stored_key *stored) {
    return alg != NULL && payload_bytes(alg, stored->layout) == stored->len;
}

static int rounds_look_alike(const keyfile_identity *row, payload layout) {
    return (layout == PK_ALONE || row->same_secret_length) && (layout == SK_ALONE || row->same_public_length);
}

static int holds_public_key_too(const stored_key *stored) {
    return stored->layout == SK_THEN_PK || stored->public_bits != NULL;
}

/* Unless the OID states the round, that comes from the length, then from the public key inside, then from the
 * caller, then the OID.
 * KEYFILE_WRONG_ALGORITHM, still without a reason, means that it comes out as one that this build lacks. */
static keyfile_status load_round(keyfile_context *context, keyfile_key *out,
                                 const keyfile_candidates *candidates, const stored_key *stored) {
    const pqov_alg *usual = candidates->algs[0], *other = candidates->algs[1];
    int lacks_one = usual == NULL || (other == NULL && candidates->names[1] != NULL);
    const pqov_alg *first_fit = fits(usual, stored) ? usual : fits(other, stored) ? other : NULL;
    if (first_fit == NULL) {
        return lacks_one ? KEYFILE_WRONG_ALGORITHM
                         : FAIL(context, KEYFILE_DAMAGED,
                                "the key is damaged: %zu bytes is the wrong length for %s", stored->len,
                                candidates->names[0]);
    }
    if (candidates->names[1] == NULL || !rounds_look_alike(candidates->row, stored->layout)) {
        return load_as(context, out, first_fit, stored);
    }
    if (holds_public_key_too(stored)) {
        keyfile_status status = load_as(context, out, first_fit, stored);
        if (status != KEYFILE_MISMATCHED) {
            return status;
        }
        return lacks_one ? KEYFILE_WRONG_ALGORITHM : load_as(context, out, other, stored);
    }
    /* Nobody has written a seed of round 3 under this OID. Read as one, it would share its secret with the
     * weakened key. */
    if (stored->layout == SK_ALONE && candidates->form == KEYFILE_BOUNCY_CASTLE) {
        return usual == NULL ? KEYFILE_WRONG_ALGORITHM : load_as(context, out, usual, stored);
    }
    const pqov_alg *assumed = other != NULL && context->alg == other ? other : usual;
    keyfile_status status =
        assumed == NULL ? KEYFILE_WRONG_ALGORITHM : load_as(context, out, assumed, stored);
    out->round_assumed = status == KEYFILE_OK && context->alg == NULL;
    return status;
}

/* Whether the key is in an OCTET STRING of its own, inside the field that holds it. */
static int is_wrapped(const keyfile_identity *row, keyfile_form form, payload layout) {
    form = keyfile_facts_of(form)->owner;
    return form == KEYFILE_OQS ? layout != PK_ALONE : form == KEYFILE_BOUNCY_CASTLE && row->castle_wraps;
}

/* Steps over the body of SNOVA's expanded key, all of which follows from the short key after it. */
static keyfile_status skip_body(keyfile_context *context, stored_key *stored,
                                const keyfile_candidates *candidates) {
    const pqov_alg *alg = candidates->algs[0];
    size_t body_len = candidates->row->esk_body_bytes;
    if (stored->len != body_len + payload_bytes(alg, SK_ALONE) &&
        (candidates->form != KEYFILE_OQS_ESK || stored->len != body_len + payload_bytes(alg, SK_THEN_PK))) {
        return FAIL(context, KEYFILE_DAMAGED,
                    "the key is damaged: %zu bytes is the wrong length for an expanded %s key", stored->len,
                    pqov_alg_name(alg));
    }
    stored->bytes += body_len;
    stored->len -= body_len;
    return KEYFILE_OK;
}

/* Steps up to the key that we keep, past whatever its form puts before it. */
static keyfile_status unwrap(keyfile_context *context, stored_key *stored,
                             const keyfile_candidates *candidates) {
    const keyfile_form_facts *facts = keyfile_facts_of(candidates->form);
    keyfile_form form = facts->owner;
    int secret = stored->layout != PK_ALONE;
    /* A public key's length shows whether it is bare, as Bouncy Castle's are in UOV. */
    if (!is_wrapped(candidates->row, form, stored->layout) ||
        (!secret && fits(candidates->algs[0], stored))) {
        return KEYFILE_OK;
    }
    const uint8_t *end = stored->bytes + stored->len;
    long len = 0;
    int tag = 0, tag_class = 0;
    if (ASN1_get_object(&stored->bytes, &len, &tag, &tag_class, (long)stored->len) != 0 ||
        tag != V_ASN1_OCTET_STRING || tag_class != V_ASN1_UNIVERSAL || stored->bytes + len != end) {
        return FAIL(context, KEYFILE_DAMAGED, "the %s key is damaged: it is not in %s's layout",
                    secret ? "secret" : "public", keyfile_form_owner(form));
    }
    stored->len = (size_t)len;
    if (secret && facts->short_form != candidates->form && candidates->algs[0] != NULL &&
        skip_body(context, stored, candidates) != KEYFILE_OK) {
        return KEYFILE_DAMAGED;
    }
    /* The public key may be left out. */
    if (form == KEYFILE_OQS && !fits(candidates->algs[0], stored) && !fits(candidates->algs[1], stored)) {
        stored->layout = SK_THEN_PK;
    }
    return KEYFILE_OK;
}

static keyfile_status load(keyfile_context *context, keyfile_key *out, const keyfile_candidates *candidates,
                           stored_key *stored) {
    keyfile_status status = unwrap(context, stored, candidates);
    if (status == KEYFILE_OK) {
        status = load_round(context, out, candidates, stored);
    }
    if (status == KEYFILE_WRONG_ALGORITHM) {
        return candidates->algs[0] == NULL
                   ? FAIL(context, status, "its OID stands for %s, which " KEYFILE_LEFT_OUT,
                          candidates->names[0])
                   : FAIL(context, status, "not a sound %s key, and its other round, %s, " KEYFILE_LEFT_OUT,
                          candidates->names[0], candidates->names[1]);
    }
    if (status != KEYFILE_OK) {
        return status;
    }
    if (context->alg != NULL && context->alg != out->alg) {
        int is_other_round = out->sk != NULL && context->alg == keyfile_other_round(out->alg);
        keyfile_explain(context, "a %s key, not %s%s", pqov_alg_name(out->alg), pqov_alg_name(context->alg),
                        is_other_round ? "; one seed must not serve both rounds, so generate a new key" : "");
        keyfile_key_clear(out);
        return KEYFILE_WRONG_ALGORITHM;
    }
    out->form = candidates->form;
    out->encoding = KEYFILE_DER;
    return KEYFILE_OK;
}

keyfile_status keyfile_decode_public(keyfile_context *context, keyfile_key *out, const uint8_t *der,
                                     size_t len) {
    *out = (keyfile_key){0};
    if (!keyfile_first_field_is(V_ASN1_SEQUENCE, der, len)) {
        return FAIL(context, KEYFILE_FOREIGN, NOT_OURS("public key"));
    }
    public_key_info *info = keyfile_parse(ASN1_ITEM_rptr(public_key_info), der, len);
    if (info == NULL) {
        return unparsed(context, der, len, "public key");
    }
    ERR_set_mark();
    const uint8_t *bits = ASN1_STRING_get0_data(info->bits);
    size_t bits_len = (size_t)ASN1_STRING_length(info->bits);
    keyfile_candidates candidates;
    int ed25519 = keyfile_is_ed25519(context, info->algorithm);
    keyfile_status status = ed25519 ? KEYFILE_OK : identify(context, &candidates, info->algorithm);
    if (status == KEYFILE_OK && (bits_len == 0 || bits[0] != 0)) {
        status = FAIL(context, KEYFILE_DAMAGED, "the key is damaged: it is not a whole number of bytes");
    }
    if (status == KEYFILE_OK) {
        stored_key stored = {PK_ALONE, bits + 1, bits_len - 1, NULL};
        status = ed25519 ? load_ed25519(context, out, &stored) : load(context, out, &candidates, &stored);
    }
    ASN1_item_free((ASN1_VALUE *)info, ASN1_ITEM_rptr(public_key_info));
    ERR_pop_to_mark();
    return status;
}

static keyfile_status check_extras(keyfile_context *context, const secret_key_info *info) {
    enum { V1, V2 };
    if (info->version != V1 && info->version != V2) {
        return FAIL(context, KEYFILE_DAMAGED, "the secret key is damaged: PKCS#8 has no version %ld",
                    (long)info->version);
    }
    if (info->version == V1 && info->bits != NULL) {
        return FAIL(context, KEYFILE_DAMAGED, "the secret key is damaged: version 0 has no public key field");
    }
    if (info->attributes != NULL && (size_t)ASN1_STRING_length(info->attributes) > KEYFILE_MAX_EXTRA_BYTES) {
        return FAIL(context, KEYFILE_REFUSED, "the key's attributes are too large: above 1 MiB");
    }
    return KEYFILE_OK;
}

keyfile_status keyfile_decode_secret(keyfile_context *context, keyfile_key *out, const uint8_t *der,
                                     size_t len) {
    *out = (keyfile_key){0};
    if (!keyfile_first_field_is(V_ASN1_INTEGER, der, len)) {
        return FAIL(context, KEYFILE_FOREIGN, NOT_OURS("secret key"));
    }
    secret_key_info *info = keyfile_parse(ASN1_ITEM_rptr(secret_key_info), der, len);
    if (info == NULL) {
        return unparsed(context, der, len, "secret key");
    }
    ERR_set_mark();
    stored_key stored = {SK_ALONE, ASN1_STRING_get0_data(info->secret),
                         (size_t)ASN1_STRING_length(info->secret), info->bits};
    keyfile_candidates candidates;
    int ed25519 = keyfile_is_ed25519(context, info->algorithm);
    keyfile_status status = ed25519 ? KEYFILE_OK : identify(context, &candidates, info->algorithm);
    if (status == KEYFILE_OK) {
        status = check_extras(context, info);
    }
    if (status == KEYFILE_OK) {
        status = ed25519 ? load_ed25519(context, out, &stored) : load(context, out, &candidates, &stored);
    }
    ASN1_item_free((ASN1_VALUE *)info, ASN1_ITEM_rptr(secret_key_info));
    ERR_pop_to_mark();
    return status;
}

static keyfile_status need_oid(keyfile_context *context, const pqov_alg *alg, keyfile_form form) {
    if (alg == NULL) {
        return FAIL(context, KEYFILE_REFUSED, "the key has no algorithm");
    }
    if (keyfile_identity_of(alg) == NULL) {
        return FAIL(context, KEYFILE_REFUSED,
                    "%s has no OID, which PEM and DER need; its keys can be raw or hex", pqov_alg_name(alg));
    }
    return keyfile_oid(alg, form) != NULL ? KEYFILE_OK
                                          : FAIL(context, KEYFILE_REFUSED, "%s has no OID of %s's",
                                                 pqov_alg_name(alg), keyfile_form_owner(form));
}

static keyfile_status reads_back(keyfile_context *context, const pqov_alg *alg, keyfile_form form,
                                 payload layout) {
    keyfile_candidates candidates;
    keyfile_status status = need_oid(context, alg, form);
    if (status == KEYFILE_OK && keyfile_candidates_of(&candidates, keyfile_oid(alg, form)) &&
        candidates.algs[0] != alg && layout != SK_THEN_PK && rounds_look_alike(candidates.row, layout)) {
        return FAIL(context, KEYFILE_REFUSED, "in %s's form this %s key would read back as %s",
                    keyfile_form_owner(candidates.form), pqov_alg_name(alg), candidates.names[0]);
    }
    return status;
}

static X509_ALGOR *new_algorithm(const pqov_alg *alg, keyfile_form form) {
    X509_ALGOR *algorithm = X509_ALGOR_new();
    ASN1_OBJECT *oid = OBJ_txt2obj(keyfile_oid(alg, form), 1);
    if (algorithm == NULL || oid == NULL || !X509_ALGOR_set0(algorithm, oid, V_ASN1_UNDEF, NULL)) {
        X509_ALGOR_free(algorithm);
        ASN1_OBJECT_free(oid);
        return NULL;
    }
    return algorithm;
}

keyfile_status keyfile_encode_algorithm(keyfile_context *context, keyfile_bytes *out, const pqov_alg *alg,
                                        keyfile_form form) {
    *out = (keyfile_bytes){0};
    keyfile_status status = need_oid(context, alg, form);
    if (status != KEYFILE_OK) {
        return status;
    }
    ERR_set_mark();
    X509_ALGOR *algorithm = new_algorithm(alg, form);
    status = algorithm == NULL ? NO_MEMORY(context)
                               : keyfile_serialise(context, out, ASN1_ITEM_rptr(X509_ALGOR), algorithm);
    X509_ALGOR_free(algorithm);
    ERR_pop_to_mark();
    return status;
}

/* What goes into PKCS#8's OCTET STRING, or into the BIT STRING with its count of unused bits. */
static keyfile_status new_payload(keyfile_context *context, keyfile_bytes *out, const keyfile_key *key,
                                  keyfile_form form, payload layout) {
    int wrapped = is_wrapped(keyfile_identity_of(key->alg), form, layout),
        len = (int)payload_bytes(key->alg, layout);
    size_t lead = layout == PK_ALONE, sk_len = layout == PK_ALONE ? 0 : pqov_secret_key_bytes(key->alg);
    keyfile_status status = keyfile_bytes_new(
        context, out, NULL, lead + (size_t)(wrapped ? ASN1_object_size(0, len, V_ASN1_OCTET_STRING) : len));
    if (status != KEYFILE_OK) {
        return status;
    }
    uint8_t *content = out->data + lead;
    memset(out->data, 0, lead);
    if (wrapped) {
        ASN1_put_object(&content, 0, len, V_ASN1_OCTET_STRING, V_ASN1_UNIVERSAL);
    }
    if (sk_len > 0) {
        memcpy(content, key->sk, sk_len);
    }
    memcpy(content + sk_len, key->pk, (size_t)len - sk_len);
    return KEYFILE_OK;
}

keyfile_status keyfile_encode_public(keyfile_context *context, keyfile_bytes *out, const keyfile_key *key,
                                     keyfile_form form) {
    *out = (keyfile_bytes){0};
    form = form == KEYFILE_DEFAULT_FORM ? keyfile_default_form(key->alg) : form;
    keyfile_status status = reads_back(context, key->alg, form, PK_ALONE);
    if (status != KEYFILE_OK) {
        return status;
    }
    ERR_set_mark();
    keyfile_bytes bits;
    public_key_info info = {new_algorithm(key->alg, form), ASN1_OCTET_STRING_new()};
    if (new_payload(context, &bits, key, form, PK_ALONE) != KEYFILE_OK || info.algorithm == NULL ||
        info.bits == NULL) {
        keyfile_bytes_clear(&bits);
        status = NO_MEMORY(context);
    } else {
        ASN1_STRING_set0(info.bits, bits.data, (int)bits.len);
        status = keyfile_serialise(context, out, ASN1_ITEM_rptr(public_key_info), &info);
    }
    X509_ALGOR_free(info.algorithm);
    ASN1_OCTET_STRING_free(info.bits);
    ERR_pop_to_mark();
    return status;
}

keyfile_status keyfile_encode_secret(keyfile_context *context, keyfile_bytes *out, const keyfile_key *key,
                                     keyfile_form form) {
    *out = (keyfile_bytes){0};
    if (key->sk == NULL) {
        return FAIL(context, KEYFILE_WRONG_KIND, "a public key, where a secret key is needed");
    }
    form = form == KEYFILE_DEFAULT_FORM ? keyfile_default_form(key->alg) : keyfile_facts_of(form)->short_form;
    payload layout = form == KEYFILE_OQS && !context->seed_only ? SK_THEN_PK : SK_ALONE;
    keyfile_status status = reads_back(context, key->alg, form, layout);
    if (status != KEYFILE_OK) {
        return status;
    }
    ERR_set_mark();
    keyfile_bytes bytes;
    PKCS8_PRIV_KEY_INFO *info = PKCS8_PRIV_KEY_INFO_new();
    ASN1_OBJECT *oid = OBJ_txt2obj(keyfile_oid(key->alg, form), 1);
    if (new_payload(context, &bytes, key, form, layout) == KEYFILE_OK && info != NULL && oid != NULL &&
        PKCS8_pkey_set0(info, oid, 0, V_ASN1_UNDEF, NULL, bytes.data, (int)bytes.len)) {
        /* info owns both now, and wipes the key when freed. */
        status = keyfile_serialise(context, out, ASN1_ITEM_rptr(PKCS8_PRIV_KEY_INFO), info);
    } else {
        ASN1_OBJECT_free(oid);
        keyfile_bytes_clear(&bytes);
        status = NO_MEMORY(context);
    }
    PKCS8_PRIV_KEY_INFO_free(info);
    ERR_pop_to_mark();
    return status;
}
