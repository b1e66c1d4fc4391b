/* What der/'s tables say of an algorithm, one fact at a time. */
#include "keyfile_parts.h"

/* NULL, which a key of Ed25519 or ML-DSA has, has a row of zeros. */
static const keyfile_identity *row_of(const pqov_alg *alg) {
    static const keyfile_identity none = {0};
    const keyfile_identity *row = keyfile_identity_of(alg);
    return row != NULL ? row : &none;
}

keyfile_form keyfile_default_form(const pqov_alg *alg) {
    return row_of(alg)->default_form;
}

const char *keyfile_caveat(const pqov_alg *alg) {
    return row_of(alg)->caveat;
}

const char *keyfile_other_round_name(const pqov_alg *alg) {
    const keyfile_identity *other = row_of(alg)->other_round;
    return other == NULL ? NULL : other->name;
}

const pqov_alg *keyfile_other_round(const pqov_alg *alg) {
    return pqov_alg_by_name(keyfile_other_round_name(alg));
}

const char *keyfile_oid(const pqov_alg *alg, keyfile_form form) {
    const keyfile_oid_row *oid = keyfile_oid_of(alg, form);
    return oid == NULL ? NULL : oid->dotted;
}

const char *keyfile_form_owner(keyfile_form form) {
    form = keyfile_facts_of(form)->owner;
    return form == KEYFILE_OQS ? "OQS" : form == KEYFILE_BOUNCY_CASTLE ? "Bouncy Castle" : "libpqov";
}

const char *keyfile_form_name(keyfile_form form) {
    return keyfile_facts_of(form)->name;
}
