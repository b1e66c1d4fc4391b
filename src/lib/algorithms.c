/* Listing the algorithms, finding one by name, its properties, and its code. */
#include "algorithms.h"

#include <string.h>

/* ASCII only, whatever the locale. */
static int folded(char c) {
    if (c == '_' || c == '+') {
        return '-';
    }
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* What follows the word in name, or NULL if name does not start with it. The word may end at a space. */
static const char *after(const char *name, const char *word) {
    for (; *word != '\0' && *word != ' '; word++, name++) {
        if (folded(*name) != folded(*word)) {
            return NULL;
        }
    }
    return name;
}

/* Whether what follows a set's name asks for this variant. */
static int names_variant(const pqov_alg *alg, const char *rest) {
    if (*rest == '\0') {
        return alg->variant == alg->set->default_variant;
    }
    rest = folded(*rest) == '-' ? after(rest + 1, alg->variant_name) : NULL;
    return rest != NULL && *rest == '\0';
}

static const char *next_word(const char *words) {
    const char *space = strchr(words, ' ');
    return space == NULL ? "" : space + 1;
}

static int is_called(const pqov_alg *alg, const char *name) {
    for (const char *set = alg->set->names; *set != '\0'; set = next_word(set)) {
        const char *rest = after(name, set);
        if (rest != NULL && names_variant(alg, rest)) {
            return 1;
        }
    }
    return 0;
}

const pqov_alg *pqov_alg_by_name(const char *name) {
    for (size_t i = 0; name != NULL && i < catalogue_size; i++) {
        if (is_called(&catalogue[i], name)) {
            return &catalogue[i];
        }
    }
    return NULL;
}

const pqov_alg *pqov_alg_of_scheme(const char *scheme, size_t index) {
    for (size_t i = 0; i < catalogue_size; i++) {
        const char *rest = scheme == NULL ? "" : after(scheme, catalogue[i].set->scheme);
        if (rest != NULL && *rest == '\0' && index-- == 0) {
            return &catalogue[i];
        }
    }
    return NULL;
}

/* Released programs give each of these a seed of PQOV_SEED_BYTES. */
const pqov_alg *pqov_alg_at(size_t index) {
    return pqov_alg_of_scheme("uov", index);
}

const char *pqov_alg_name(const pqov_alg *alg) {
    return alg == NULL ? NULL : alg->name;
}

const char *pqov_alg_scheme(const pqov_alg *alg) {
    return alg == NULL ? NULL : alg->set->scheme;
}

const char *pqov_alg_variant(const pqov_alg *alg) {
    return alg == NULL ? NULL : alg->variant_name;
}

int pqov_alg_level(const pqov_alg *alg) {
    return alg == NULL ? 0 : alg->set->level;
}

const char *pqov_alg_standing(const pqov_alg *alg) {
    return alg == NULL ? NULL : alg->set->standing;
}

int pqov_alg_meets_level(const pqov_alg *alg) {
    return alg != NULL && strcmp(alg->set->standing, "weakened") != 0;
}

size_t pqov_public_key_bytes(const pqov_alg *alg) {
    return alg == NULL ? 0 : alg->pk_bytes;
}

size_t pqov_secret_key_bytes(const pqov_alg *alg) {
    return alg == NULL ? 0 : alg->sk_bytes;
}

size_t pqov_signature_bytes(const pqov_alg *alg) {
    return alg == NULL ? 0 : alg->set->signature_bytes;
}

size_t pqov_seed_bytes(const pqov_alg *alg) {
    return alg == NULL ? 0 : alg->set->seed_bytes;
}

size_t pqov_salt_bytes(const pqov_alg *alg) {
    return alg == NULL ? 0 : alg->set->salt_bytes;
}

const scheme_operations *alg_operations(const pqov_alg *alg) {
    return alg->set->operations[backend_place(alg->set->backends)];
}

const char *pqov_backend(void) {
    const backend_choice *choice = catalogue[0].set->backends;
    return choice->backends[backend_place(choice)]->name;
}
