/* Chooses each set's backend at its first use. Compiled for the baseline instruction set. */
#include "algorithms.h"
#include "cpu.h"

#include <stdlib.h>
#include <string.h>

static int works(const instance *candidate) {
    return candidate->self_test != NULL && cpu_has(candidate->needs) && candidate->self_test();
}

/* The place of the backend that PQOV_BACKEND names, if this CPU has it, or else of the fastest. Every set
 * lists the same backends. */
static unsigned first_to_try(void *unused) {
    (void)unused;
    const instance *const *instances = catalogue[0].set->instances;
    const char *wanted = getenv("PQOV_BACKEND");
    for (unsigned i = 0; wanted != NULL && instances[i] != NULL; i++) {
        if (strcmp(wanted, instances[i]->backend) == 0 && cpu_has(instances[i]->needs)) {
            return i;
        }
    }
    return 0;
}

static unsigned first_that_works(void *set) {
    static os_decision first;
    const instance *const *instances = ((const parameter_set *)set)->instances;
    unsigned i = os_once(&first, first_to_try, NULL);
    while (instances[i + 1] != NULL && !works(instances[i])) {
        i++;
    }
    return i;
}

const instance *alg_instance(const pqov_alg *alg) {
    return alg->set->instances[os_once(alg->set->chosen, first_that_works, (void *)alg->set)];
}

const char *pqov_backend(void) {
    return alg_instance(&catalogue[0])->backend;
}
