/* A prepared verifier: a public key in the form that its instance likes best. */
#ifndef PQOV_VERIFIER_H
#define PQOV_VERIFIER_H

#include "algorithms.h"

struct pqov_verifier {
    const pqov_alg *alg;
    size_t secret_bytes; /* of this block, which is then in secret pages */
    _Alignas(CACHE_LINE) uint8_t key[];
};

#endif
