/* The table of algorithms, and the instance that serves each on this CPU. */
#ifndef PQOV_ALGORITHMS_H
#define PQOV_ALGORITHMS_H

#include "instance.h"
#include "pqov.h"

#define alg_with_variant UOV_SYMBOL(alg_with_variant)
#define alg_instance UOV_SYMBOL(alg_instance)

/* sources.mk defines UOV_SETS as a list of SET(q, n, m, name, other names, level, meets it), and
 * UOV_BACKENDS(q, n, m) as a list of BACKEND(q, n, m, name), fastest first and ending with ref. */

struct pqov_alg {
    const char *name;
    const char *set_names; /* separated by spaces */
    uov_variant variant;
    int level, meets_level;
    size_t pk_bytes, sk_bytes, signature_bytes;
    const uov_instance *const *instances; /* by backend; the same pointer for the variants of a set */
};

const pqov_alg *alg_with_variant(const pqov_alg *alg, uov_variant variant);

const uov_instance *alg_instance(const pqov_alg *alg);

#endif
