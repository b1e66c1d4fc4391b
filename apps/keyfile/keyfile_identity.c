/* The OIDs, names and code points that OQS and Bouncy Castle give to UOV. */
#include "keyfile_parts.h"

#include <string.h>

#define ROW(round2, round3, variant, oqs_name, oqs, bouncy_castle)                                           \
    {                                                                                                        \
        "uov-" round2 "-" variant, "uov-" round3 "-" variant, oqs_name, "1.3.9999.9." #oqs ".1",             \
            "1.3.6.1.4.1.22554.2.14." #bouncy_castle, 0xff09 + (oqs)                                         \
    }

static const keyfile_identity identities[] = {
    ROW("Is", "Is", "classic", "OV_Is", 1, 1),
    ROW("Is", "Is", "pkc", "OV_Is_pkc", 5, 2),
    ROW("Is", "Is", "pkc-skc", "OV_Is_pkc_skc", 9, 3),
    ROW("Ip-r2", "Ip-r3", "classic", "OV_Ip", 2, 4),
    ROW("Ip-r2", "Ip-r3", "pkc", "OV_Ip_pkc", 6, 5),
    ROW("Ip-r2", "Ip-r3", "pkc-skc", "OV_Ip_pkc_skc", 10, 6),
    ROW("III-r2", "III-r3", "classic", "OV_III", 3, 7),
    ROW("III-r2", "III-r3", "pkc", "OV_III_pkc", 7, 8),
    ROW("III-r2", "III-r3", "pkc-skc", "OV_III_pkc_skc", 11, 9),
    ROW("V-r2", "V-r3", "classic", "OV_V", 4, 10),
    ROW("V-r2", "V-r3", "pkc", "OV_V_pkc", 8, 11),
    ROW("V-r2", "V-r3", "pkc-skc", "OV_V_pkc_skc", 12, 12),
};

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

keyfile_form keyfile_default_form(const pqov_alg *alg) {
    const keyfile_identity *row = keyfile_identity_of(alg);
    return row == NULL || pqov_alg_by_name(row->round3) == alg ? KEYFILE_OQS : KEYFILE_BOUNCY_CASTLE;
}

const char *keyfile_oid(const pqov_alg *alg, keyfile_form form) {
    const keyfile_identity *row = keyfile_identity_of(alg);
    if (row == NULL) {
        return NULL;
    }
    form = form == KEYFILE_DEFAULT_FORM ? keyfile_default_form(alg) : form;
    return form == KEYFILE_OQS ? row->oqs_oid : row->bouncy_castle_oid;
}

const pqov_alg *keyfile_other_round(const pqov_alg *alg) {
    const keyfile_identity *row = keyfile_identity_of(alg);
    if (row == NULL || strcmp(row->round2, row->round3) == 0) {
        return NULL;
    }
    return pqov_alg_by_name(strcmp(pqov_alg_name(alg), row->round2) == 0 ? row->round3 : row->round2);
}

int keyfile_candidates_of(keyfile_candidates *out, const char *oid) {
    const keyfile_identity *row = NULL;
    for (size_t i = 0; (row = keyfile_identity_at(i)) != NULL; i++) {
        int oqs = strcmp(oid, row->oqs_oid) == 0;
        if (oqs || strcmp(oid, row->bouncy_castle_oid) == 0) {
            const pqov_alg *usual = pqov_alg_by_name(oqs ? row->round3 : row->round2);
            *out = (keyfile_candidates){{usual, keyfile_other_round(usual)},
                                        oqs ? KEYFILE_OQS : KEYFILE_BOUNCY_CASTLE};
            return usual != NULL; /* a library may be built with fewer sets */
        }
    }
    return 0;
}

int keyfile_starts_like_uov(const uint8_t *der, size_t len) {
    /* The tag, the length and the arcs that all OIDs of a form share. */
    static const uint8_t oqs[] = {6, 6, 0x2b, 0xce, 0x0f, 9};
    static const uint8_t bouncy_castle[] = {6, 11, 0x2b, 6, 1, 4, 1, 0x81, 0xb0, 0x1a, 2, 14};
    /* The longest lead-in is a PrivateKeyInfo's: 5 bytes of header, 3 of version and 2 of header. */
    const size_t lead_in = 10;
    /* Without an early exit, since the bytes may be a raw secret key. */
    int found = 0;
    for (size_t i = 0; i <= lead_in && i < len; i++) {
        found |= len - i >= sizeof oqs ? CRYPTO_memcmp(der + i, oqs, sizeof oqs) == 0 : 0;
        found |= len - i >= sizeof bouncy_castle
                     ? CRYPTO_memcmp(der + i, bouncy_castle, sizeof bouncy_castle) == 0
                     : 0;
    }
    return found;
}
