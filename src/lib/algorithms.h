/* An algorithm as libpqov knows it, and the code that serves it on this CPU. */
#ifndef PQOV_ALGORITHMS_H
#define PQOV_ALGORITHMS_H

#include "common/backends.h"
#include "common/operations.h"

#define catalogue PQOV_SYMBOL(catalogue)
#define catalogue_size PQOV_SYMBOL(catalogue_size)
#define alg_operations PQOV_SYMBOL(alg_operations)

/* What the variants of a parameter set share. */
typedef struct {
    const char *scheme;
    const char *names; /* separated by spaces; an algorithm's name starts with the first */
    const char *standing;
    int level;
    size_t seed_bytes, salt_bytes, signature_bytes;
    unsigned default_variant; /* the one that a name of the set stands for by itself */
    const backend_choice *backends;
    const scheme_operations *const *operations; /* for each of those backends */
} parameter_set;

struct pqov_alg {
    const parameter_set *set;
    const char *name, *variant_name;
    unsigned variant;
    size_t pk_bytes, sk_bytes;
    unsigned public_forms, secret_forms; /* a bit for each variant that its keys convert to */
};

/* Every algorithm of this build, from src/instances/catalogue.c. */
extern const pqov_alg catalogue[];
extern const size_t catalogue_size;

const scheme_operations *alg_operations(const pqov_alg *alg);

#endif
