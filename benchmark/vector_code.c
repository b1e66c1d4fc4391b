/* Finds the benchmark code of a parameter set and the backend in use. */
#include "vector_code.h"

#include "cpu.h"
#include "instances/catalogue.h"
#include "pqov.h"

#include <string.h>

#define DECLARE(backend, q, n, m) extern const rate_loops UOV_SYMBOL_OF(q, n, m, backend, rate_loops);
#define UOV_BUILT_SET(symbol, q, n, m) PQOV_EACH_VECTOR_BACKEND(DECLARE, q, n, m)
UOV_BUILT_SETS
#undef UOV_BUILT_SET

#define ROW(backend, q, n, m) &UOV_SYMBOL_OF(q, n, m, backend, rate_loops),
#define UOV_BUILT_SET(symbol, q, n, m)                                                                       \
    (const rate_loops *const[]){PQOV_EACH_VECTOR_BACKEND(ROW, q, n, m) NULL},
static const rate_loops *const *const sets[] = {UOV_BUILT_SETS};

const rate_loops *rate_loops_of(size_t set) {
    const rate_loops *const *loops = sets[set];
    while (*loops != NULL && !(strcmp((*loops)->backend, pqov_backend()) == 0 && cpu_has((*loops)->needs))) {
        loops++;
    }
    return *loops;
}
