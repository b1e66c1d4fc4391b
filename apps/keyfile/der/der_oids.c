/* Looks up the tables of algorithms, OIDs and forms. */
#include "der_parts.h"

#include <string.h>

const keyfile_form_facts *keyfile_facts_of(keyfile_form form) {
    /* clang-format off */
    static const keyfile_form_facts forms[KEYFILE_FORMS] = {
        [KEYFILE_DEFAULT_FORM]         = {"default",                      KEYFILE_OWN,           KEYFILE_DEFAULT_FORM},
        [KEYFILE_OQS]                  = {"oqs",                          KEYFILE_OQS,           KEYFILE_OQS},
        [KEYFILE_BOUNCY_CASTLE]        = {"bouncy-castle",                KEYFILE_BOUNCY_CASTLE, KEYFILE_BOUNCY_CASTLE},
        [KEYFILE_OWN]                  = {"libpqov",                      KEYFILE_OWN,           KEYFILE_OWN},
        [KEYFILE_OQS_ESK]              = {"oqs (esk)",                    KEYFILE_OQS,           KEYFILE_OQS},
        [KEYFILE_BOUNCY_CASTLE_ESK]    = {"bouncy-castle (esk)",          KEYFILE_BOUNCY_CASTLE, KEYFILE_BOUNCY_CASTLE},
        [KEYFILE_BOUNCY_CASTLE_R2]     = {"bouncy-castle (round 2)",      KEYFILE_BOUNCY_CASTLE, KEYFILE_BOUNCY_CASTLE_R2},
        [KEYFILE_BOUNCY_CASTLE_R2_ESK] = {"bouncy-castle (round 2, esk)", KEYFILE_BOUNCY_CASTLE, KEYFILE_BOUNCY_CASTLE_R2},
        [KEYFILE_BOUNCY_CASTLE_R3]     = {"bouncy-castle (round 3)",      KEYFILE_BOUNCY_CASTLE, KEYFILE_BOUNCY_CASTLE_R3},
    };
    /* clang-format on */
    return &forms[(unsigned)form < KEYFILE_FORMS ? form : KEYFILE_DEFAULT_FORM];
}

const keyfile_identity *keyfile_identity_of(const pqov_alg *alg) {
    for (const keyfile_identity *row = keyfile_identities; alg != NULL && row->name != NULL; row++) {
        if (strcmp(row->name, pqov_alg_name(alg)) == 0) {
            return row;
        }
    }
    return NULL;
}

const keyfile_oid_row *keyfile_oid_of(const pqov_alg *alg, keyfile_form form) {
    const keyfile_identity *identity = keyfile_identity_of(alg);
    for (const keyfile_oid_row *oid = keyfile_oids; identity != NULL && oid->dotted != NULL; oid++) {
        if ((oid->usual == identity || oid->other == identity) &&
            oid->form == (form == KEYFILE_DEFAULT_FORM ? identity->default_form : form)) {
            return oid;
        }
    }
    return NULL;
}

const keyfile_oid_row *keyfile_find_oid(keyfile_span encoded) {
    for (const keyfile_oid_row *oid = keyfile_oids; oid->dotted != NULL; oid++) {
        if (keyfile_encoded(oid).len == encoded.len && memcmp(oid->encoded, encoded.at, encoded.len) == 0) {
            return oid;
        }
    }
    return NULL;
}
