/* Chooses a backend at its first use. Compiled for the baseline instruction set. */
#include "backends.h"

#include "aes_ctr.h"
#include "cpu.h"

#include <stdlib.h>
#include <string.h>

static unsigned place_of_request(void *unused) {
    const char *name = getenv("PQOV_BACKEND");
    unsigned i = 0;
    (void)unused;
    while (backend_names[i] != NULL && (name == NULL || strcmp(name, backend_names[i]) != 0)) {
        i++;
    }
    return i;
}

/* Whether PQOV_BACKEND named it when that was first read, and the CPU can run it. */
static int is_requested(const backend_facts *backend) {
    static os_decision place;
    const char *requested = backend_names[os_once(&place, place_of_request, NULL)];
    return requested != NULL && strcmp(backend->name, requested) == 0 && cpu_has(backend->needs);
}

static int is_usable(const backend_facts *backend) {
    return backend->self_test != NULL && cpu_has(backend->needs) && backend->self_test();
}

/* From the requested backend on, if the CPU can run it, or else from the fastest. */
static unsigned first_that_works(void *choice) {
    const backend_facts *const *backends = ((const backend_choice *)choice)->backends;
    unsigned i = 0;
    while (backends[i + 1] != NULL && !is_requested(backends[i])) {
        i++;
    }
    i = is_requested(backends[i]) ? i : 0;
    while (backends[i + 1] != NULL && !is_usable(backends[i])) {
        i++;
    }
    if (backends[i]->has_512_bits) {
        aes_ctr_allow_512_bits();
    }
    return i;
}

unsigned backend_place(const backend_choice *choice) {
    return os_once(choice->chosen, first_that_works, (void *)choice);
}
