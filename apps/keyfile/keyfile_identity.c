/* The OIDs, names and code points of the algorithms. Only the table knows a scheme. */
#include "keyfile_parts.h"

#include <openssl/err.h>
#include <string.h>

#define CASTLE_ARC "1.3.6.1.4.1.22554.2."

/* OQS gives one OID to both rounds of a variant, as did Bouncy Castle up to 1.87. */
#define UOV_ROW(set, r2, r3, variant, oqs_suffix, oqs, bouncy_castle, bits, same_public, same_secret)        \
    {                                                                                                        \
        .round2 = "uov-" set r2 "-" variant, .round3 = "uov-" set r3 "-" variant,                            \
        .without_round = {"uov-" set "-" variant, "OV-" set "-" variant},                                    \
        .same_public_length = (same_public), .same_secret_length = (same_secret), .weakened_bits = (bits),   \
        .oids = {[KEYFILE_OQS] = "1.3.9999.9." #oqs ".1",                                                    \
                 [KEYFILE_BOUNCY_CASTLE] = CASTLE_ARC "14." #bouncy_castle,                                  \
                 [KEYFILE_BOUNCY_CASTLE_R2] = CASTLE_ARC "14." #bouncy_castle ".2",                          \
                 [KEYFILE_BOUNCY_CASTLE_R3] = CASTLE_ARC "14." #bouncy_castle ".3"},                         \
        .oqs_name = "OV_" set oqs_suffix, .tls_code_point = 0xff09 + (oqs)                                   \
    }

/* For an algorithm that has nobody else's OID. bits is 0 unless it is weakened. */
#define OWN_ROW(name, oid, bits)                                                                             \
    {                                                                                                        \
        .round2 = (name), .round3 = (name), .weakened_bits = (bits), .oids = { [KEYFILE_OWN] = (oid) }       \
    }

/* libpqov's arc, from a UUID. */
#define OWN_ARC "2.25.335751728457222674723200592048286179799"

/* number is ours: the last arc of an OID of our own, and the offset of a code point for private use. */
#define OWN_CODE_POINT(number) (0xffc0 + (number))
#define SNOVA_ROW(set, suffix, variant, code_point, oqs, ...)                                                \
    {                                                                                                        \
        .round2 = "snova-" set suffix, .round3 = "snova-" set suffix,                                        \
        .without_round = {"snova-" set "-" variant, (oqs)}, .oqs_name = (oqs),                               \
        .tls_code_point = (code_point), __VA_ARGS__                                                          \
    }
#define SNOVA_EXPERIMENTAL(set, suffix, variant, number)                                                     \
    SNOVA_ROW(set, suffix, variant, OWN_CODE_POINT(number), NULL, .purpose = KEYFILE_EXPERIMENTAL,           \
              .oids = {[KEYFILE_OWN] = OWN_ARC "." #number})

/* Both variants of a recommended set. */
#define SNOVA_ROUND_3(set, oqs_name, oqs, code_point, number_of_aes, castle_of_aes)                          \
    SNOVA_ROW(set, "", "shake", code_point, oqs_name, .oids = {[KEYFILE_OQS] = "1.3.9999.10." #oqs ".3"}),   \
        SNOVA_ROW(set, "-aes", "aes", OWN_CODE_POINT(number_of_aes), NULL, .castle_wraps = 1,                \
                  .oids = {[KEYFILE_OWN] = OWN_ARC "." #number_of_aes,                                       \
                           [KEYFILE_BOUNCY_CASTLE_R3] = CASTLE_ARC "11." #castle_of_aes ".3"})

#define OQS_2(x) "1.3.9999.10." #x ".1"
#define SNOVA_ROUND_2(set, suffix, variant, number, oqs_name, oqs, oqs_esk, castle, castle_esk, esk_bytes)   \
    SNOVA_ROW(set, suffix, variant, OWN_CODE_POINT(number), oqs_name, .purpose = KEYFILE_FOR_COMPATIBILITY,  \
              .castle_wraps = 1, .esk_body_bytes = (esk_bytes)-48,                                           \
              .oids = {[KEYFILE_OQS] = (oqs),                                                                \
                       [KEYFILE_OQS_ESK] = (oqs_esk),                                                        \
                       [KEYFILE_BOUNCY_CASTLE] = CASTLE_ARC "11." #castle,                                   \
                       [KEYFILE_BOUNCY_CASTLE_ESK] = CASTLE_ARC "11." #castle_esk,                           \
                       [KEYFILE_BOUNCY_CASTLE_R2] = CASTLE_ARC "11." #castle ".2",                           \
                       [KEYFILE_BOUNCY_CASTLE_R2_ESK] = CASTLE_ARC "11." #castle_esk ".2"})

/* A weakened set loses as many bits as its best attack falls short of the level's gate count. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): an OID is its arc and a number, side by side */
static const keyfile_identity identities[] = {
    /*      set    rounds        variant    OQS's name  OQS BC  bits same length: public, secret */
    UOV_ROW("Is",  "",    "",    "classic", "",         1,  1,  0,   0, 0),
    UOV_ROW("Is",  "",    "",    "pkc",     "_pkc",     5,  2,  0,   0, 0),
    UOV_ROW("Is",  "",    "",    "pkc-skc", "_pkc_skc", 9,  3,  0,   0, 0),
    UOV_ROW("Ip",  "-r2", "-r3", "classic", "",         2,  4,  113, 0, 0),
    UOV_ROW("Ip",  "-r2", "-r3", "pkc",     "_pkc",     6,  5,  113, 0, 0),
    UOV_ROW("Ip",  "-r2", "-r3", "pkc-skc", "_pkc_skc", 10, 6,  113, 0, 1),
    UOV_ROW("III", "-r2", "-r3", "classic", "",         3,  7,  167, 0, 0),
    UOV_ROW("III", "-r2", "-r3", "pkc",     "_pkc",     7,  8,  167, 1, 0),
    UOV_ROW("III", "-r2", "-r3", "pkc-skc", "_pkc_skc", 11, 9,  167, 1, 1),
    UOV_ROW("V",   "-r2", "-r3", "classic", "",         4,  10, 207, 0, 0),
    UOV_ROW("V",   "-r2", "-r3", "pkc",     "_pkc",     8,  11, 207, 1, 0),
    UOV_ROW("V",   "-r2", "-r3", "pkc-skc", "_pkc_skc", 12, 12, 207, 1, 1),

    /*            set      OQS's name OQS TLS    AES's number, and its BC */
    SNOVA_ROUND_3("I-K",   "snova1k", 1,  0xff83, 11, 45),
    SNOVA_ROUND_3("I-B",   "snova1b", 2,  0xff85, 12, 46),
    SNOVA_ROUND_3("I-S",   "snova1s", 3,  0xff87, 13, 47),
    SNOVA_ROUND_3("III-K", "snova3k", 4,  0xff89, 14, 48),
    SNOVA_ROUND_3("III-B", "snova3b", 5,  0xff8b, 15, 49),
    SNOVA_ROUND_3("III-S", "snova3s", 6,  0xff8d, 16, 50),
    SNOVA_ROUND_3("V-K",   "snova5k", 7,  0xff8f, 17, 51),
    SNOVA_ROUND_3("V-B",   "snova5b", 8,  0xff91, 18, 52),
    SNOVA_ROUND_3("V-S",   "snova5s", 9,  0xff93, 19, 53),
    SNOVA_EXPERIMENTAL("I-X", "",     "shake", 10),
    SNOVA_EXPERIMENTAL("I-X", "-aes", "aes",   20),

    /*            set        suffix    variant  no. OQS's name        OQS        its esk   BC  esk esk's bytes */
    SNOVA_ROUND_2("24-5-4",  "",       "aes",   21, "snova2454",      OQS_2(1),  OQS_2(3), 1,  2,  36848),
    SNOVA_ROUND_2("24-5-4",  "-shake", "shake", 22, "snova2454shake", OQS_2(2),  OQS_2(4), 3,  4,  36848),
    SNOVA_ROUND_2("37-8-4",  "",       "aes",   23, "snova3784",      OQS_2(9),  NULL,     17, 18, 133040),
    SNOVA_ROUND_2("37-8-4",  "-shake", "shake", 24, NULL,             NULL,      NULL,     19, 20, 133040),
    SNOVA_ROUND_2("60-10-4", "",       "aes",   25, "snova60104",     OQS_2(11), NULL,     33, 34, 395248),
    SNOVA_ROUND_2("60-10-4", "-shake", "shake", 26, NULL,             NULL,      NULL,     35, 36, 395248),
    /* end of the identities */
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

#define CASTLE KEYFILE_BOUNCY_CASTLE
static const keyfile_form_facts forms[KEYFILE_FORMS] = {
    /*                                name                            owner        short form                round, stated */
    [KEYFILE_DEFAULT_FORM]         = {"default",                      KEYFILE_OWN, KEYFILE_DEFAULT_FORM,     3, 0},
    [KEYFILE_OQS]                  = {"oqs",                          KEYFILE_OQS, KEYFILE_OQS,              3, 0},
    [KEYFILE_BOUNCY_CASTLE]        = {"bouncy-castle",                CASTLE,      CASTLE,                   2, 0},
    [KEYFILE_OWN]                  = {"libpqov",                      KEYFILE_OWN, KEYFILE_OWN,              3, 0},
    [KEYFILE_OQS_ESK]              = {"oqs (esk)",                    KEYFILE_OQS, KEYFILE_OQS,              2, 1},
    [KEYFILE_BOUNCY_CASTLE_ESK]    = {"bouncy-castle (esk)",          CASTLE,      CASTLE,                   2, 1},
    [KEYFILE_BOUNCY_CASTLE_R2]     = {"bouncy-castle (round 2)",      CASTLE,      KEYFILE_BOUNCY_CASTLE_R2, 2, 1},
    [KEYFILE_BOUNCY_CASTLE_R2_ESK] = {"bouncy-castle (round 2, esk)", CASTLE,      KEYFILE_BOUNCY_CASTLE_R2, 2, 1},
    [KEYFILE_BOUNCY_CASTLE_R3]     = {"bouncy-castle (round 3)",      CASTLE,      KEYFILE_BOUNCY_CASTLE_R3, 3, 1},
};
/* clang-format on */

const keyfile_form_facts *keyfile_facts_of(keyfile_form form) {
    return &forms[form];
}

const keyfile_identity *keyfile_identity_at(size_t index) {
    return index < sizeof identities / sizeof *identities ? &identities[index] : NULL;
}

const keyfile_identity *keyfile_identity_of(const pqov_alg *alg) {
    const char *name = pqov_alg_name(alg);
    const keyfile_identity *row = NULL;
    for (size_t i = 0; name != NULL && (row = keyfile_identity_at(i)) != NULL; i++) {
        if (strcmp(name, row->round2) == 0 || strcmp(name, row->round3) == 0) {
            break;
        }
    }
    return row;
}

static const char *usual_name(const keyfile_identity *row, keyfile_form form) {
    return forms[form].round == 2 ? row->round2 : row->round3;
}

static const char *other_name(const keyfile_identity *row, const char *name) {
    if (strcmp(row->round2, row->round3) == 0) {
        return NULL;
    }
    return strcmp(name, row->round2) == 0 ? row->round3 : row->round2;
}

keyfile_form keyfile_default_form(const pqov_alg *alg) {
    const keyfile_identity *row = keyfile_identity_of(alg);
    /* OQS has left SNOVA's round 2 behind, and Bouncy Castle has not. */
    if (row != NULL && row->purpose == KEYFILE_FOR_COMPATIBILITY) {
        return KEYFILE_BOUNCY_CASTLE;
    }
    for (keyfile_form form = KEYFILE_OQS; row != NULL && form < KEYFILE_FORMS; form++) {
        if (row->oids[form] != NULL && strcmp(usual_name(row, form), pqov_alg_name(alg)) == 0) {
            return form;
        }
    }
    return KEYFILE_DEFAULT_FORM;
}

const char *keyfile_oid(const pqov_alg *alg, keyfile_form form) {
    const keyfile_identity *row = keyfile_identity_of(alg);
    if (row == NULL || (forms[form].states_round && strcmp(usual_name(row, form), pqov_alg_name(alg)) != 0)) {
        return NULL;
    }
    return row->oids[form == KEYFILE_DEFAULT_FORM ? keyfile_default_form(alg) : form];
}

const char *keyfile_form_owner(keyfile_form form) {
    form = forms[form].owner;
    return form == KEYFILE_OQS ? "OQS" : form == KEYFILE_BOUNCY_CASTLE ? "Bouncy Castle" : "libpqov";
}

const char *keyfile_form_name(keyfile_form form) {
    return forms[form].name;
}

keyfile_purpose keyfile_purpose_of(const pqov_alg *alg) {
    const keyfile_identity *row = keyfile_identity_of(alg);
    return row == NULL ? KEYFILE_FOR_USE : row->purpose;
}

const char *keyfile_standing(const pqov_alg *alg) {
    static const char *const words[] = {"meets", "compatibility", "experimental"};
    return pqov_alg_meets_level(alg) ? words[keyfile_purpose_of(alg)] : "weakened";
}

const char *keyfile_caveat(const pqov_alg *alg) {
    static const char *const caveats[] = {
        NULL, "a set of round 2, for software that lacks round 3; it does not hash the public key",
        "its designers doubt the margin of rank 2, and it does not hash the public key"};
    return caveats[keyfile_purpose_of(alg)];
}

const char *keyfile_other_round_name(const pqov_alg *alg) {
    const keyfile_identity *row = keyfile_identity_of(alg);
    return row == NULL ? NULL : other_name(row, pqov_alg_name(alg));
}

const pqov_alg *keyfile_other_round(const pqov_alg *alg) {
    return pqov_alg_by_name(keyfile_other_round_name(alg));
}

int keyfile_candidates_of(keyfile_candidates *out, const char *oid) {
    const keyfile_identity *row = NULL;
    for (size_t i = 0; (row = keyfile_identity_at(i)) != NULL; i++) {
        for (keyfile_form form = KEYFILE_OQS; form < KEYFILE_FORMS; form++) {
            if (row->oids[form] != NULL && strcmp(oid, row->oids[form]) == 0) {
                const char *usual = usual_name(row, form);
                const char *other = forms[form].states_round ? NULL : other_name(row, usual);
                *out = (keyfile_candidates){
                    row, form, {usual, other}, {pqov_alg_by_name(usual), pqov_alg_by_name(other)}};
                return 1;
            }
        }
    }
    return 0;
}

/* Looks for the tag, the length and the arcs that an OID shares with its neighbours. */
static int has_oid_near_start(const uint8_t *der, size_t len, const char *oid, keyfile_form form) {
    /* The longest lead-in is a PrivateKeyInfo's: 5 bytes of header, 3 of version and 2 of header. */
    const size_t lead_in = 10,
                 own_arcs = forms[form].owner == KEYFILE_OQS || form >= KEYFILE_BOUNCY_CASTLE_R2 ? 2 : 1;
    uint8_t start[KEYFILE_MAX_OID_BYTES] = {V_ASN1_OBJECT};
    int oid_len = a2d_ASN1_OBJECT(start + 2, sizeof start - 2, oid, -1), found = 0;
    start[1] = (uint8_t)oid_len;
    size_t start_len = 2 + (size_t)oid_len - own_arcs;
    for (size_t i = 0; oid_len > 0 && i <= lead_in && i + start_len <= len; i++) {
        found |= CRYPTO_memcmp(der + i, start, start_len) == 0;
    }
    return found;
}

int keyfile_starts_like_ours(const uint8_t *der, size_t len) {
    const keyfile_identity *row = NULL;
    /* Without an early exit, since the bytes may be a raw secret key. */
    int found = 0;
    ERR_set_mark();
    for (size_t i = 0; (row = keyfile_identity_at(i)) != NULL; i++) {
        for (keyfile_form form = KEYFILE_OQS; form < KEYFILE_FORMS; form++) {
            found |= row->oids[form] != NULL ? has_oid_near_start(der, len, row->oids[form], form) : 0;
        }
    }
    ERR_pop_to_mark();
    return found;
}
