/* Prints the key-file module's OIDs as bindings/rust/src/oids.rs must have them: an algorithm, the layout of
 * its keys, the OID's encoding, and whether that form is the default. */
#include "check.h"
#include "keyfile.h"

#include <openssl/objects.h>

static void print_row(const pqov_alg *alg, keyfile_form form) {
    const keyfile_form owner = keyfile_facts_of(form)->owner;
    const int wraps = owner == KEYFILE_BOUNCY_CASTLE && keyfile_identity_of(alg)->castle_wraps;
    ASN1_OBJECT *oid = OBJ_txt2obj(keyfile_oid(alg, form), 1);
    CHECK(oid != NULL);
    printf("%s %s ", pqov_alg_name(alg), owner == KEYFILE_OQS ? "Oqs" : wraps ? "Wrapped" : "Bare");
    for (size_t i = 0; i < OBJ_length(oid); i++) {
        printf("%02x", OBJ_get0_data(oid)[i]);
    }
    puts(form == keyfile_default_form(alg) ? " true" : " false");
    ASN1_OBJECT_free(oid);
}

int main(void) {
    const pqov_alg *alg;
    for (size_t i = 0; (alg = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        for (keyfile_form form = KEYFILE_OQS; form < KEYFILE_FORMS; form++) {
            if (keyfile_facts_of(form)->short_form == form && keyfile_oid(alg, form) != NULL) {
                print_row(alg, form);
            }
        }
    }
    return 0;
}
