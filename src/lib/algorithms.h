/* An algorithm as libpqov knows it, and the instance that serves it on this CPU. */
#ifndef PQOV_ALGORITHMS_H
#define PQOV_ALGORITHMS_H

#include "common/operations.h"

#define catalogue PQOV_SYMBOL(catalogue)
#define catalogue_size PQOV_SYMBOL(catalogue_size)
#define alg_instance PQOV_SYMBOL(alg_instance)
#define chosen_instance PQOV_SYMBOL(chosen_instance)

typedef struct {
    const instance *const *instances; /* fastest first, then a portable one, then NULL */
    os_decision *chosen;
} backend_choice;

/* What the variants of a parameter set share. */
typedef struct {
    const char *scheme;
    const char *names; /* separated by spaces; an algorithm's name starts with the first */
    int level, meets_level;
    size_t seed_bytes, salt_bytes, signature_bytes;
    unsigned default_variant; /* the one that a name of the set stands for by itself */
    const backend_choice *backends;
    const instance *code; /* NULL, unless the backends give only kernels */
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

/* The first that works on this CPU, from the one that PQOV_BACKEND names. */
const instance *chosen_instance(const backend_choice *choice);

const instance *alg_instance(const pqov_alg *alg);

#endif
