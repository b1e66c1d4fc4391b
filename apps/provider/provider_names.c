/* Which key type has which names and OIDs.
 *
 * All providers of a library context share one table of names, and two lists with a name in common become one
 * algorithm for good. An OID keeps the name that it was first registered with, and a certificate's key must
 * be of a type with that name. oqs-provider works only if its OIDs have its names. Hence these rules:
 *
 * - No algorithm is offered under a name that does not state its round.
 * - OQS's OIDs are registered at the first use, so that oqs-provider comes first in either order of loading.
 * - If one has another's name by then, files with that OID go to a second type of that name, the twin.
 * - An OQS name gives an OQS file, so it also goes to a twin if the algorithm's default form is another. */
#include "provider.h"

#include <openssl/objects.h>
#include <stdio.h>
#include <string.h>

static void add_name(provider_type *type, const char *name) {
    size_t used = strlen(type->names);
    snprintf(type->names + used, sizeof type->names - used, "%s%s", used ? ":" : "", name);
}

static int is_oqs(keyfile_form form) {
    return keyfile_facts_of(form)->owner == KEYFILE_OQS;
}

/* An OID needs a name of its own, so all but the default one are named by their digits. */
static const char *our_name_for(const provider_type *type, keyfile_form form) {
    return form == type->form ? type->name : type->oids[form];
}

static int register_oids(const provider_type *type, int those_of_oqs) {
    for (keyfile_form form = KEYFILE_OQS; form < KEYFILE_FORMS; form++) {
        if (type->oids[form] != NULL && is_oqs(form) == those_of_oqs &&
            !provider_register_oid(type->owner, type->oids[form], our_name_for(type, form))) {
            return 0;
        }
    }
    return 1;
}

/* Types that shared an OID would merge into one, so an OID of both rounds goes to its usual one. */
static int add_type(provider_type *type, const provider *self, const pqov_alg *alg) {
    *type = (provider_type){
        .owner = self, .alg = alg, .form = keyfile_default_form(alg), .name = pqov_alg_name(alg)};
    for (keyfile_form form = KEYFILE_OQS; form < KEYFILE_FORMS; form++) {
        const keyfile_oid_row *oid = keyfile_oid_of(alg, form);
        type->oids[form] = oid != NULL && oid->usual == keyfile_identity_of(alg) ? oid->dotted : NULL;
    }
    return register_oids(type, 0);
}

int provider_add_types(provider *self) {
    int done =
        provider_algorithm_at(TWIN) == NULL || RAISE(self, REASON_FAILED, "more algorithms than slots");
    for (size_t slot = 0; done && provider_algorithm_at(slot) != NULL; slot++) {
        done = add_type(&self->types[slot], self, provider_algorithm_at(slot));
    }
    return done;
}

/* The name that somebody else has registered this OID of OQS's with, or NULL. */
static const char *foreign_name(const provider_type *type, keyfile_form form) {
    int nid = type->oids[form] != NULL && is_oqs(form) ? OBJ_txt2nid(type->oids[form]) : NID_undef;
    const char *name = nid != NID_undef ? OBJ_nid2sn(nid) : NULL;
    return name != NULL && strcmp(name, our_name_for(type, form)) != 0 ? name : NULL;
}

static void add_own_names(provider_type *type) {
    char set[sizeof type->tls_name], spelt_out[sizeof type->tls_name];
    snprintf(set, sizeof set, "%.*s", keyfile_set_name_length(type->alg), type->name);
    add_name(type, type->name);
    if (strcmp(set, type->name) != 0 && pqov_alg_by_name(set) == type->alg) {
        add_name(type, set);
    }
    /* A bare name stands for a variant, which may be spelt out. */
    snprintf(spelt_out, sizeof spelt_out, "%s-%s", type->name, pqov_alg_variant(type->alg));
    if (strcmp(set, type->name) == 0) {
        add_name(type, spelt_out);
    }
}

/* libssl takes a signature algorithm only if fetching its name gives a key type of the same provider, and
 * then looks that name up among the OIDs. Another provider's name for the OID would fail the first step, and
 * ours the second. The OID's digits pass both, and with a leading zero in the last arc nobody else offers
 * them. */
static void add_tls_name(provider_type *type, const char *oid) {
    const char *last_arc = strrchr(oid, '.') + 1;
    snprintf(type->tls_name, sizeof type->tls_name, "%.*s0%s", (int)(last_arc - oid), oid, last_arc);
    add_name(type, type->tls_name);
}

static void name_type(provider_type *type, provider_type *twin) {
    int lacks_round = keyfile_other_round_name(type->alg) != NULL;
    const char *oqs_oid = type->oids[KEYFILE_OQS], *foreign = foreign_name(type, KEYFILE_OQS);
    const char *oqs_name = keyfile_identity_of(type->alg)->oqs_name;
    add_own_names(type);
    snprintf(type->tls_name, sizeof type->tls_name, "%s", type->name);
    if (foreign != NULL || (oqs_name != NULL && type->form != KEYFILE_OQS)) {
        *twin = (provider_type){.owner = type->owner,
                                .alg = type->alg,
                                .form = KEYFILE_OQS,
                                .oids = {[KEYFILE_OQS] = foreign != NULL ? oqs_oid : NULL},
                                .name = foreign != NULL ? foreign : oqs_name,
                                .lacks_round = lacks_round};
        add_name(twin, twin->name);
    } else if (oqs_name != NULL) {
        add_name(type, oqs_name);
    }
    if (foreign != NULL && type->form == KEYFILE_OQS) {
        add_tls_name(type, oqs_oid);
    }
    for (keyfile_form form = KEYFILE_OQS; form < KEYFILE_FORMS; form++) {
        if (foreign_name(type, form) != NULL) {
            type->oids[form] = NULL;
        } else if (type->oids[form] != NULL) {
            add_name(type, type->oids[form]);
        }
    }
}

int provider_name_types(provider *self) {
    for (const provider_type *type = self->types; type < self->types + TWIN; type++) {
        if (!register_oids(type, 1)) {
            return 0;
        }
    }
    for (size_t slot = 0; slot < TWIN && self->types[slot].alg != NULL; slot++) {
        name_type(&self->types[slot], &self->types[TWIN + slot]);
    }
    return 1;
}
