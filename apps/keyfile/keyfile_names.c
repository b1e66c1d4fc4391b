/* The parts of an algorithm's name, and what is wrong with a name that libpqov does not know. */
#include "keyfile_parts.h"

#include <string.h>

int keyfile_set_name_length(const pqov_alg *alg) {
    const char *name = pqov_alg_name(alg), *variant = pqov_alg_variant(alg);
    size_t len = strlen(name), suffix_len = 1 + strlen(variant);
    int has_suffix = len > suffix_len && name[len - suffix_len] == '-' &&
                     strcmp(name + len - suffix_len + 1, variant) == 0;
    return (int)(has_suffix ? len - suffix_len : len);
}

/* As pqov_alg_by_name reads a character. */
static int folded(char c) {
    if (c == '_' || c == '+') {
        return '-';
    }
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* How many characters the two have in common at their start. */
static size_t common_length(const char *a, const char *b) {
    size_t len = 0;
    while (a[len] != '\0' && folded(a[len]) == folded(b[len])) {
        len++;
    }
    return len;
}

static int is_same(const char *a, const char *b) {
    size_t len = common_length(a, b);
    return a[len] == '\0' && b[len] == '\0';
}

/* Whether name is full, which may be NULL, with or without a last word in lower case, as variants are. */
static int spells(const char *name, const char *full) {
    if (full == NULL || common_length(name, full) != strlen(name)) {
        return 0;
    }
    const char *rest = full + strlen(name);
    return *rest == '\0' || (strrchr(rest, '-') == rest && rest[1] >= 'a' && rest[1] <= 'z');
}

static const keyfile_identity *row_of_oqs_name(const char *name) {
    const keyfile_identity *row = NULL;
    for (size_t i = 0; (row = keyfile_identity_at(i)) != NULL; i++) {
        if (row->oqs_name != NULL && is_same(name, row->oqs_name) && strcmp(row->round2, row->round3) == 0) {
            break;
        }
    }
    return row;
}

const pqov_alg *keyfile_alg_by_name(const char *name) {
    const keyfile_identity *row = row_of_oqs_name(name);
    return pqov_alg_by_name(row != NULL ? row->round3 : name);
}

keyfile_form keyfile_form_by_name(const char *name) {
    return row_of_oqs_name(name) != NULL ? KEYFILE_OQS : KEYFILE_DEFAULT_FORM;
}

/* The variant that word spells, if it is one of another scheme than alg's. */
static const char *foreign_variant(const pqov_alg *alg, const char *word) {
    const pqov_alg *other = NULL;
    for (size_t i = 0; (other = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        if (strcmp(pqov_alg_scheme(other), pqov_alg_scheme(alg)) != 0 &&
            is_same(word, pqov_alg_variant(other))) {
            break;
        }
    }
    return pqov_alg_variant(other);
}

const char *keyfile_variants_of(const pqov_alg *alg) {
    return keyfile_is_snova(alg) ? "SNOVA's are shake and aes" : "UOV's are classic, pkc and pkc-skc";
}

int keyfile_is_snova(const pqov_alg *alg) {
    return alg != NULL && strcmp(pqov_alg_scheme(alg), "snova") == 0;
}

int keyfile_explain_name(keyfile_context *context, const char *name) {
    const pqov_alg *alg = NULL;
    for (size_t i = 0; (alg = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        size_t set_len = (size_t)keyfile_set_name_length(alg);
        int in_set = common_length(name, pqov_alg_name(alg)) >= set_len && folded(name[set_len]) == '-';
        const char *variant = in_set ? foreign_variant(alg, name + set_len + 1) : NULL;
        if (variant != NULL) {
            return FAIL(context, 1, "has another scheme's variant, %s; %s", variant,
                        keyfile_variants_of(alg));
        }
    }
    const keyfile_identity *row = NULL;
    for (size_t i = 0; (row = keyfile_identity_at(i)) != NULL; i++) {
        int lacks_round = spells(name, row->without_round[0]) || spells(name, row->without_round[1]);
        if (lacks_round && strcmp(row->round2, row->round3) != 0) {
            return FAIL(context, 1, "names no round; choose %s, or for old keys %s", row->round3,
                        row->round2);
        }
        if (lacks_round || spells(name, row->round2) || spells(name, row->round3)) {
            return FAIL(context, 1, KEYFILE_LEFT_OUT);
        }
    }
    return 0;
}
