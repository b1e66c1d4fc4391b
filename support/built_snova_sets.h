/* SNOVA's sets in this build of libpqov, for programs that know more of them than pqov.h tells. */
#ifndef PQOV_BUILT_SNOVA_SETS_H
#define PQOV_BUILT_SNOVA_SETS_H

#include "instances/catalogue.h"
#include "pqov.h"

typedef struct {
    size_t v, o, l, r, m, N;
} snova_dimensions;

/* In the order of pqov_alg_of_scheme. */
static inline snova_dimensions snova_dimensions_of(const pqov_alg *alg) {
#define SNOVA_BUILT_SET(symbol, v, o, l, r, m, N) {v, o, l, r, m, N},
    static const snova_dimensions sets[] = {SNOVA_BUILT_SETS{0}};
#undef SNOVA_BUILT_SET
    size_t index = 0;
    while (pqov_alg_of_scheme("snova", index) != alg) {
        index++;
    }
    return sets[index / 2];
}

#endif
