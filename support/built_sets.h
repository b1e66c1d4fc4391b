/* UOV's sets in this build of libpqov, for programs that know more of them than pqov.h tells. */
#ifndef PQOV_BUILT_SETS_H
#define PQOV_BUILT_SETS_H

#include "instances/catalogue.h"
#include "pqov.h"

#define UOV_VARIANTS 3

typedef struct {
    size_t q, v, m, entry_bytes;
} set_dimensions;

/* In the order of pqov_alg_at. */
#define UOV_BUILT_SET(symbol, q, n, m) {q, (n) - (m), m, UOV_PACKED(q, m)},
static const set_dimensions built_sets[] = {UOV_BUILT_SETS};
#undef UOV_BUILT_SET

static inline size_t set_number_of(const pqov_alg *alg) {
    size_t index = 0;
    while (pqov_alg_at(index) != alg) {
        index++;
    }
    return index / UOV_VARIANTS;
}

static inline set_dimensions dimensions_of(const pqov_alg *alg) {
    return built_sets[set_number_of(alg)];
}

static inline const pqov_alg *alg_with_variant(const pqov_alg *alg, uov_variant which) {
    return pqov_alg_at(UOV_VARIANTS * set_number_of(alg) + which);
}

#endif
