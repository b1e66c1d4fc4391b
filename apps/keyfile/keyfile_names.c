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
    for (const keyfile_identity *row = keyfile_identities; row->name != NULL; row++) {
        if (row->oqs_name != NULL && is_same(name, row->oqs_name)) {
            return row;
        }
    }
    return NULL;
}

const pqov_alg *keyfile_alg_by_name(const char *name) {
    const keyfile_identity *row = row_of_oqs_name(name);
    return pqov_alg_by_name(row != NULL ? row->name : name);
}

keyfile_form keyfile_form_by_name(const char *name) {
    return row_of_oqs_name(name) != NULL ? KEYFILE_OQS : KEYFILE_DEFAULT_FORM;
}

/* The variant that word spells, in any scheme. */
static const char *variant_called(const char *word) {
    const pqov_alg *alg = NULL;
    for (size_t i = 0; (alg = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        if (is_same(word, pqov_alg_variant(alg))) {
            break;
        }
    }
    return pqov_alg_variant(alg);
}

int keyfile_explain_name(keyfile_context *context, const char *name) {
    const pqov_alg *alg = NULL;
    for (size_t i = 0; (alg = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        size_t set_len = (size_t)keyfile_set_name_length(alg);
        int in_set = common_length(name, pqov_alg_name(alg)) >= set_len && folded(name[set_len]) == '-';
        const char *variant = in_set ? variant_called(name + set_len + 1) : NULL;
        /* With a variant of its own the name would have been known. */
        if (variant != NULL) {
            const keyfile_identity *row = keyfile_identity_of(alg);
            return FAIL(context, 1, "has another scheme's variant, %s; %s's are %s", variant, row->scheme,
                        row->variants);
        }
    }
    for (const keyfile_identity *row = keyfile_identities; row->name != NULL; row++) {
        const keyfile_identity *other = row->other_round;
        int lacks_round = spells(name, row->other_names[0]) || spells(name, row->other_names[1]);
        if (lacks_round && other != NULL && other->round < row->round) {
            return FAIL(context, 1, "names no round; choose %s, or for old keys %s", row->name, other->name);
        }
        if ((lacks_round && other == NULL) || spells(name, row->name)) {
            return FAIL(context, 1, KEYFILE_LEFT_OUT);
        }
    }
    return 0;
}
