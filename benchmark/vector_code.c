/* Finds the benchmark code of a parameter set and the backend in use. */
#include "vector_code.h"

#include "cpu.h"
#include "instances/catalogue.h"
#include "pqov.h"

#include <string.h>

#define DECLARE(backend, q, n, m)                                                                            \
    extern const rate_loops UOV_SYMBOL_OF(q, n, m, backend, rate_loops);                                     \
    extern const solver_steps UOV_SYMBOL_OF(q, n, m, backend, solver_steps);
#define UOV_BUILT_SET(symbol, q, n, m) PQOV_EACH_VECTOR_BACKEND(DECLARE, q, n, m)
UOV_BUILT_SETS
#undef UOV_BUILT_SET

#define ROW(backend, q, n, m)                                                                                \
    {&UOV_SYMBOL_OF(q, n, m, backend, rate_loops), &UOV_SYMBOL_OF(q, n, m, backend, solver_steps)},
#define UOV_BUILT_SET(symbol, q, n, m)                                                                       \
    (const vector_code[]){PQOV_EACH_VECTOR_BACKEND(ROW, q, n, m){NULL, NULL}},
static const vector_code *const sets[] = {UOV_BUILT_SETS};

const vector_code *vector_code_of(size_t set) {
    for (const vector_code *code = sets[set]; code->rates != NULL; code++) {
        if (strcmp(code->rates->backend, pqov_backend()) == 0 && cpu_has(code->rates->needs)) {
            return code;
        }
    }
    return NULL;
}
