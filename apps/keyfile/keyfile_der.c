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

/* clang-format off */
ASN1_SEQUENCE(public_key_info) = {
    ASN1_SIMPLE(public_key_info, algorithm, X509_ALGOR),
    ASN1_EX_TYPE(ASN1_TFLG_IMPTAG | ASN1_TFLG_UNIVERSAL, V_ASN1_BIT_STRING, public_key_info, bits,
                 ASN1_OCTET_STRING),
} static_ASN1_SEQUENCE_END(public_key_info)

typedef enum { PK_ALONE, SK_ALONE, SK_THEN_PK } payload;
/* clang-format on */

static size_t payload_bytes(const pqov_alg *alg, payload layout) {
    return (layout == PK_ALONE ? 0 : pqov_secret_key_bytes(alg)) +
           (layout == SK_ALONE ? 0 : pqov_public_key_bytes(alg));
}

static keyfile_status unparsed(keyfile_context *context, const uint8_t *der, size_t len, const char *what) {
    return keyfile_starts_like_uov(der, len)
               ? FAIL(context, KEYFILE_DAMAGED, "the %s is truncated or damaged", what)
               : FAIL(context, KEYFILE_NOT_UOV, "not a UOV %s", what);
}

int keyfile_first_field_is(int wanted_tag, const uint8_t *der, size_t len) {
    size_t at = len < 2 ? len : 2 + (size_t)(der[1] & 0x80 ? der[1] & 0x7f : 0);
    return at < len && (der[at] & V_ASN1_PRIMITIVE_TAG) == wanted_tag;
}

static keyfile_status identify(keyfile_context *context, keyfile_candidates *out,
                               const X509_ALGOR *algorithm) {
    const ASN1_OBJECT *oid = NULL;
    int parameters = V_ASN1_UNDEF;
    char text[80] = "";
    X509_ALGOR_get0(&oid, &parameters, NULL, algorithm);
    if (OBJ_obj2txt(text, sizeof text, oid, 1) <= 0 || !keyfile_candidates_of(out, text)) {
        OBJ_obj2txt(text, sizeof text, oid, 0);
        return FAIL(context, KEYFILE_NOT_UOV, "not a UOV key: its algorithm is %s", text);
    }
    if (parameters != V_ASN1_UNDEF) {
        return FAIL(context, KEYFILE_DAMAGED, "the key is damaged: its algorithm has parameters");
    }
    return KEYFILE_OK;
}

static keyfile_status load_as(keyfile_context *context, keyfile_key *out, const pqov_alg *alg, payload layout,
                              const uint8_t *bytes) {
    size_t first_len = payload_bytes(alg, layout == PK_ALONE ? PK_ALONE : SK_ALONE);
    keyfile_status status = keyfile_from_raw(context, out, alg, bytes, first_len);
    if (status == KEYFILE_OK && layout == SK_THEN_PK &&
        CRYPTO_memcmp(out->pk, bytes + first_len, pqov_public_key_bytes(alg)) != 0) {
        keyfile_key_clear(out);
        return FAIL(context, KEYFILE_MISMATCHED,
                    "mismatched pair: the public key inside does not belong to the secret key");
    }
    return status;
}

static int fits(const pqov_alg *alg, payload layout, size_t len) {
    return alg != NULL && payload_bytes(alg, layout) == len;
}

/* The round comes from the length, then from the public key inside, then from the caller, then the OID. */
static keyfile_status load(keyfile_context *context, keyfile_key *out, const keyfile_candidates *candidates,
                           payload layout, const uint8_t *bytes, size_t len) {
    const pqov_alg *usual = candidates->algs[0], *other = candidates->algs[1];
    int usual_fits = fits(usual, layout, len), other_fits = fits(other, layout, len);
    int undecided = 0;
    keyfile_status status;
    if (!usual_fits && !other_fits) {
        status = FAIL(context, KEYFILE_DAMAGED, "the key is damaged: %zu bytes is the wrong length for %s",
                      len, pqov_alg_name(usual));
    } else if (usual_fits != other_fits) {
        status = load_as(context, out, usual_fits ? usual : other, layout, bytes);
    } else if (layout == SK_THEN_PK) {
        status = load_as(context, out, usual, layout, bytes);
        if (status == KEYFILE_MISMATCHED) {
            status = load_as(context, out, other, layout, bytes);
        }
    } else {
        undecided = 1;
        status = load_as(context, out, context->alg == other ? other : usual, layout, bytes);
    }
    if (status != KEYFILE_OK) {
        return status;
    }
    if (context->alg != NULL && context->alg != out->alg) {
        keyfile_explain(context, "a %s key, not %s", pqov_alg_name(out->alg), pqov_alg_name(context->alg));
        keyfile_key_clear(out);
        return KEYFILE_WRONG_ALGORITHM;
    }
    out->form = candidates->form;
    out->encoding = KEYFILE_DER;
    out->round_assumed = undecided && context->alg == NULL;
    return KEYFILE_OK;
}

keyfile_status keyfile_decode_public(keyfile_context *context, keyfile_key *out, const uint8_t *der,
                                     size_t len) {
    *out = (keyfile_key){0};
    if (!keyfile_first_field_is(V_ASN1_SEQUENCE, der, len)) {
        return FAIL(context, KEYFILE_NOT_UOV, "not a UOV public key");
    }
    public_key_info *info = keyfile_parse(ASN1_ITEM_rptr(public_key_info), der, len);
    if (info == NULL) {
        return unparsed(context, der, len, "public key");
    }
    ERR_set_mark();
    const uint8_t *bits = ASN1_STRING_get0_data(info->bits);
    size_t bits_len = (size_t)ASN1_STRING_length(info->bits);
    keyfile_candidates candidates;
    keyfile_status status = identify(context, &candidates, info->algorithm);
    if (status == KEYFILE_OK) {
        status =
            bits_len > 0 && bits[0] == 0
                ? load(context, out, &candidates, PK_ALONE, bits + 1, bits_len - 1)
                : FAIL(context, KEYFILE_DAMAGED, "the key is damaged: it is not a whole number of bytes");
    }
    ASN1_item_free((ASN1_VALUE *)info, ASN1_ITEM_rptr(public_key_info));
    ERR_pop_to_mark();
    return status;
}

static keyfile_status load_oqs_secret(keyfile_context *context, keyfile_key *out,
                                      const keyfile_candidates *candidates, const uint8_t *der, size_t len) {
    const uint8_t *bytes = der;
    long bytes_len = 0;
    int tag = 0, tag_class = 0;
    if (ASN1_get_object(&bytes, &bytes_len, &tag, &tag_class, (long)len) != 0 || tag != V_ASN1_OCTET_STRING ||
        tag_class != V_ASN1_UNIVERSAL || bytes + bytes_len != der + len) {
        return FAIL(context, KEYFILE_DAMAGED, "the secret key is damaged: it is not in OQS's layout");
    }
    /* The public key may be left out. */
    int alone = (size_t)bytes_len == pqov_secret_key_bytes(candidates->algs[0]) ||
                (size_t)bytes_len == pqov_secret_key_bytes(candidates->algs[1]);
    return load(context, out, candidates, alone ? SK_ALONE : SK_THEN_PK, bytes, (size_t)bytes_len);
}

keyfile_status keyfile_decode_secret(keyfile_context *context, keyfile_key *out, const uint8_t *der,
                                     size_t len) {
    *out = (keyfile_key){0};
    if (!keyfile_first_field_is(V_ASN1_INTEGER, der, len)) {
        return FAIL(context, KEYFILE_NOT_UOV, "not a UOV secret key");
    }
    PKCS8_PRIV_KEY_INFO *info = keyfile_parse(ASN1_ITEM_rptr(PKCS8_PRIV_KEY_INFO), der, len);
    if (info == NULL) {
        return unparsed(context, der, len, "secret key");
    }
    ERR_set_mark();
    const X509_ALGOR *algorithm = NULL;
    const uint8_t *bytes = NULL;
    int bytes_len = 0;
    PKCS8_pkey_get0(NULL, &bytes, &bytes_len, &algorithm, info);
    keyfile_candidates candidates;
    keyfile_status status = identify(context, &candidates, algorithm);
    if (status == KEYFILE_OK) {
        status = candidates.form == KEYFILE_OQS
                     ? load_oqs_secret(context, out, &candidates, bytes, (size_t)bytes_len)
                     : load(context, out, &candidates, SK_ALONE, bytes, (size_t)bytes_len);
    }
    PKCS8_PRIV_KEY_INFO_free(info);
    ERR_pop_to_mark();
    return status;
}

static keyfile_status reads_back(keyfile_context *context, const pqov_alg *alg, keyfile_form form,
                                 payload layout) {
    keyfile_candidates candidates;
    if (alg == NULL || !keyfile_candidates_of(&candidates, keyfile_oid(alg, form))) {
        return FAIL(context, KEYFILE_REFUSED, "the key has no algorithm");
    }
    const pqov_alg *assumed = candidates.algs[0];
    if (assumed != alg && layout != SK_THEN_PK &&
        payload_bytes(assumed, layout) == payload_bytes(alg, layout)) {
        return FAIL(context, KEYFILE_REFUSED, "in %s's form this %s key would read back as %s",
                    candidates.form == KEYFILE_OQS ? "OQS" : "Bouncy Castle", pqov_alg_name(alg),
                    pqov_alg_name(assumed));
    }
    return KEYFILE_OK;
}

static X509_ALGOR *new_algorithm(const pqov_alg *alg, keyfile_form form) {
    X509_ALGOR *algorithm = X509_ALGOR_new();
    ASN1_OBJECT *oid = alg == NULL ? NULL : OBJ_txt2obj(keyfile_oid(alg, form), 1);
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
    ERR_set_mark();
    X509_ALGOR *algorithm = new_algorithm(alg, form);
    keyfile_status status = algorithm == NULL
                                ? NO_MEMORY(context)
                                : keyfile_serialise(context, out, ASN1_ITEM_rptr(X509_ALGOR), algorithm);
    X509_ALGOR_free(algorithm);
    ERR_pop_to_mark();
    return status;
}

keyfile_status keyfile_encode_public(keyfile_context *context, keyfile_bytes *out, const keyfile_key *key,
                                     keyfile_form form) {
    *out = (keyfile_bytes){0};
    keyfile_status status = reads_back(context, key->alg, form, PK_ALONE);
    if (status != KEYFILE_OK) {
        return status;
    }
    ERR_set_mark();
    size_t pk_len = pqov_public_key_bytes(key->alg);
    public_key_info info = {new_algorithm(key->alg, form), ASN1_OCTET_STRING_new()};
    uint8_t *bits = OPENSSL_malloc(1 + pk_len);
    if (info.algorithm == NULL || info.bits == NULL || bits == NULL) {
        OPENSSL_free(bits);
        status = NO_MEMORY(context);
    } else {
        bits[0] = 0;
        memcpy(bits + 1, key->pk, pk_len);
        ASN1_STRING_set0(info.bits, bits, (int)(1 + pk_len));
        status = keyfile_serialise(context, out, ASN1_ITEM_rptr(public_key_info), &info);
    }
    X509_ALGOR_free(info.algorithm);
    ASN1_OCTET_STRING_free(info.bits);
    ERR_pop_to_mark();
    return status;
}

/* What goes into PKCS#8's OCTET STRING. */
static keyfile_status secret_payload(keyfile_context *context, keyfile_bytes *out, const keyfile_key *key,
                                     payload layout) {
    size_t sk_len = pqov_secret_key_bytes(key->alg);
    if (layout == SK_ALONE) {
        return keyfile_bytes_new(context, out, key->sk, sk_len);
    }
    int len = (int)payload_bytes(key->alg, layout);
    keyfile_status status =
        keyfile_bytes_new(context, out, NULL, (size_t)ASN1_object_size(0, len, V_ASN1_OCTET_STRING));
    if (status == KEYFILE_OK) {
        uint8_t *content = out->data;
        ASN1_put_object(&content, 0, len, V_ASN1_OCTET_STRING, V_ASN1_UNIVERSAL);
        memcpy(content, key->sk, sk_len);
        memcpy(content + sk_len, key->pk, pqov_public_key_bytes(key->alg));
    }
    return status;
}

keyfile_status keyfile_encode_secret(keyfile_context *context, keyfile_bytes *out, const keyfile_key *key,
                                     keyfile_form form) {
    *out = (keyfile_bytes){0};
    if (key->sk == NULL) {
        return FAIL(context, KEYFILE_WRONG_KIND, "a public key, where a secret key is needed");
    }
    form = form == KEYFILE_DEFAULT_FORM ? keyfile_default_form(key->alg) : form;
    payload layout = form == KEYFILE_OQS ? SK_THEN_PK : SK_ALONE;
    keyfile_status status = reads_back(context, key->alg, form, layout);
    if (status != KEYFILE_OK) {
        return status;
    }
    ERR_set_mark();
    keyfile_bytes bytes;
    PKCS8_PRIV_KEY_INFO *info = PKCS8_PRIV_KEY_INFO_new();
    ASN1_OBJECT *oid = OBJ_txt2obj(keyfile_oid(key->alg, form), 1);
    if (secret_payload(context, &bytes, key, layout) == KEYFILE_OK && info != NULL && oid != NULL &&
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
