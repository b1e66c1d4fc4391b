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

/* Whether name is full, which may be NULL, with or without its last word. */
static int spells(const char *name, const char *full) {
    if (full == NULL) {
        return 0;
    }
    for (; *name != '\0'; name++, full++) {
        if (folded(*name) != folded(*full)) {
            return 0;
        }
    }
    return *full == '\0' || strrchr(full, '-') == full;
}

int keyfile_explain_name(keyfile_context *context, const char *name) {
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
