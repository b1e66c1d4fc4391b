/* The table of algorithms, and look-up by name. */
#include "algorithms.h"

#include <string.h>

#define BACKEND(q, n, m, backend) extern const uov_instance UOV_SYMBOL_OF(q, n, m, backend, instance);
#define SET(q, n, m, ...) UOV_BACKENDS(q, n, m)
UOV_SETS
#undef SET
#undef BACKEND

#define BACKEND(q, n, m, backend) &UOV_SYMBOL_OF(q, n, m, backend, instance),
#define SET(q, n, m, ...)                                                                                    \
    static const uov_instance *const instances_##q##_##n##_##m[] = {UOV_BACKENDS(q, n, m) NULL};
UOV_SETS
#undef SET
#undef BACKEND

#define ALGORITHM(suffix, which, q, n, m, set, other_names, target, meets)                                   \
    {.name = set "-" suffix,                                                                                 \
     .set_names = set " OV(" #q "," #n "," #m ")" other_names,                                               \
     .variant = (which),                                                                                     \
     .level = (target),                                                                                      \
     .meets_level = (meets),                                                                                 \
     .pk_bytes = UOV_PK_BYTES_OF(q, n, m, which),                                                            \
     .sk_bytes = UOV_SK_BYTES_OF(q, n, m, which),                                                            \
     .signature_bytes = UOV_SIGNATURE_BYTES_OF(q, n),                                                        \
     .instances = instances_##q##_##n##_##m},
#define SET(...)                                                                                             \
    ALGORITHM("classic", UOV_CLASSIC, __VA_ARGS__)                                                           \
    ALGORITHM("pkc", UOV_PKC, __VA_ARGS__)                                                                   \
    ALGORITHM("pkc-skc", UOV_PKC_SKC, __VA_ARGS__)
static const pqov_alg algorithms[] = {UOV_SETS};

const pqov_alg *alg_with_variant(const pqov_alg *alg, uov_variant variant) {
    return alg - alg->variant + variant;
}

const pqov_alg *pqov_alg_at(size_t index) {
    return index < COUNT_OF(algorithms) ? &algorithms[index] : NULL;
}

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

static int is_called(const pqov_alg *alg, const char *name) {
    const char *suffix = alg->name + strcspn(alg->set_names, " ");
    for (const char *set = alg->set_names; *set != '\0'; set += strcspn(set, " "), set += *set == ' ') {
        const char *rest = after(name, set);
        if (rest != NULL && (*rest != '\0' || alg->variant != UOV_CLASSIC)) {
            rest = after(rest, suffix);
        }
        if (rest != NULL && *rest == '\0') {
            return 1;
        }
    }
    return 0;
}

const pqov_alg *pqov_alg_by_name(const char *name) {
    for (size_t i = 0; name != NULL && i < COUNT_OF(algorithms); i++) {
        if (is_called(&algorithms[i], name)) {
            return &algorithms[i];
        }
    }
    return NULL;
}

const char *pqov_alg_name(const pqov_alg *alg) {
    return alg == NULL ? NULL : alg->name;
}

int pqov_alg_level(const pqov_alg *alg) {
    return alg == NULL ? 0 : alg->level;
}

int pqov_alg_meets_level(const pqov_alg *alg) {
    return alg == NULL ? 0 : alg->meets_level;
}

size_t pqov_public_key_bytes(const pqov_alg *alg) {
    return alg == NULL ? 0 : alg->pk_bytes;
}

size_t pqov_secret_key_bytes(const pqov_alg *alg) {
    return alg == NULL ? 0 : alg->sk_bytes;
}

size_t pqov_signature_bytes(const pqov_alg *alg) {
    return alg == NULL ? 0 : alg->signature_bytes;
}
