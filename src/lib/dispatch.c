/* Chooses the backend at first use. Compiled for the baseline instruction set. */
#include "algorithms.h"
#include "cpu.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Whether the CPU has what the backend needs, and computes both fields correctly with it. */
static int works(size_t backend) {
    const uov_instance *gf16 = pqov_alg_by_name("uov-Is")->instances[backend];
    const uov_instance *gf256 = pqov_alg_by_name("uov-Ip-r3")->instances[backend];
    return cpu_has(gf16->needs) && gf16->self_test() && gf256->self_test();
}

static size_t choose_backend(void) {
    const uov_instance *const *instances = pqov_alg_at(0)->instances;
    const char *wanted = getenv("PQOV_BACKEND");
    for (size_t backend = 0; wanted != NULL && instances[backend] != NULL; backend++) {
        if (strcmp(wanted, instances[backend]->backend) == 0 && works(backend)) {
            return backend;
        }
    }
    size_t backend = 0;
    while (instances[backend + 1] != NULL && !works(backend)) {
        backend++;
    }
    return backend;
}

const uov_instance *alg_instance(const pqov_alg *alg) {
    /* One more than the index. Racing first calls all reach the same answer. */
    static atomic_size_t chosen;
    size_t backend = atomic_load_explicit(&chosen, memory_order_relaxed);
    if (backend == 0) {
        backend = choose_backend() + 1;
        atomic_store_explicit(&chosen, backend, memory_order_relaxed);
    }
    return alg->instances[backend - 1];
}

const char *pqov_backend(void) {
    return alg_instance(pqov_alg_at(0))->backend;
}
