/* Chooses each set's backend at its first use. Compiled for the baseline instruction set. */
#include "aes_ctr.h"
#include "cpu.h"
#include "lib/algorithms.h"

#include <stdlib.h>
#include <string.h>

static int works(const instance *candidate) {
    return candidate->self_test != NULL && cpu_has(candidate->needs) && candidate->self_test();
}

/* The place of the first instance of this name that the CPU can run, or else of the NULL that ends them. */
static unsigned place_of(const instance *const *instances, const char *name) {
    unsigned i = 0;
    while (instances[i] != NULL &&
           (name == NULL || strcmp(name, instances[i]->backend) != 0 || !cpu_has(instances[i]->needs))) {
        i++;
    }
    return i;
}

static unsigned place_of_request(void *unused) {
    (void)unused;
    return place_of(catalogue[0].set->backends->instances, getenv("PQOV_BACKEND"));
}

/* What PQOV_BACKEND named when it was first read, or "". The first set lists every backend. */
static const char *requested_backend(void) {
    static os_decision place;
    const instance *requested =
        catalogue[0].set->backends->instances[os_once(&place, place_of_request, NULL)];
    return requested == NULL ? "" : requested->backend;
}

static int is_allowed(const instance *candidate) {
    return !candidate->on_request || strcmp(candidate->backend, requested_backend()) == 0;
}

/* From the requested backend on, if the set has it, or else from the fastest. */
static unsigned first_that_works(void *choice) {
    const instance *const *instances = ((const backend_choice *)choice)->instances;
    unsigned i = place_of(instances, requested_backend());
    i = instances[i] == NULL ? 0 : i;
    while (instances[i + 1] != NULL && !(is_allowed(instances[i]) && works(instances[i]))) {
        i++;
    }
    return i;
}

const instance *chosen_instance(const backend_choice *choice) {
    return choice->instances[os_once(choice->chosen, first_that_works, (void *)choice)];
}

const instance *alg_instance(const pqov_alg *alg) {
    return alg->set->code != NULL ? alg->set->code : chosen_instance(alg->set->backends);
}

const char *pqov_backend(void) {
    (void)aes_ctr_routine(); /* which reads PQOV_BACKEND too, and must not see a later value */
    return chosen_instance(catalogue[0].set->backends)->backend;
}
