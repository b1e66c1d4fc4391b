/* Finds the benchmark code of a parameter set and the backend in use. */
#include "vector_code.h"

#include "pqov.h"
#include "scheme.h"

#include <string.h>

#define BACKEND(q, n, m, backend)                                                                            \
    extern const rate_loops UOV_SYMBOL_OF(q, n, m, backend, rate_loops);                                     \
    extern const solver_steps UOV_SYMBOL_OF(q, n, m, backend, solver_steps);
#define SET(q, n, m, ...) VECTOR_BACKENDS(q, n, m)
UOV_SETS
#undef SET
#undef BACKEND

#define BACKEND(q, n, m, backend)                                                                            \
    {#backend, &UOV_SYMBOL_OF(q, n, m, backend, rate_loops), &UOV_SYMBOL_OF(q, n, m, backend, solver_steps)},
#define SET(q, n, m, ...) (const vector_code[]){VECTOR_BACKENDS(q, n, m){NULL, NULL, NULL}},
static const vector_code *const sets[] = {UOV_SETS};

const vector_code *vector_code_of(size_t set) {
    for (const vector_code *code = sets[set]; code->backend != NULL; code++) {
        if (strcmp(code->backend, pqov_backend()) == 0) {
            return code;
        }
    }
    return NULL;
}
