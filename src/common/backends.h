/* Backends, and the choice among them on this CPU. */
#ifndef PQOV_BACKENDS_H
#define PQOV_BACKENDS_H

#include "os.h"

#define backend_names PQOV_SYMBOL(backend_names)
#define backend_place PQOV_SYMBOL(backend_place)

/* One compilation of a backend's kernels, for one set or for all sets of a scheme. */
typedef struct {
    const char *name; /* two compilations of a backend share it */
    unsigned needs;   /* CPU features, without which no kernel may be called */
    int has_512_bits; /* whether its vectors do, so that AES may use such vectors too */
    /* Whether the kernels give known answers on this CPU. NULL if there are none, because the target cannot
     * have this backend or the backend leaves this set to another. */
    int (*self_test)(void);
} backend_facts;

typedef struct {
    const backend_facts *const *backends; /* fastest first, then a portable one, then NULL */
    os_decision *chosen;
} backend_choice;

/* Those of this build, and then NULL. */
extern const char *const backend_names[];

/* The place of the first backend that works on this CPU, from the one that PQOV_BACKEND names. It is chosen
 * at the first call. */
unsigned backend_place(const backend_choice *choice);

#endif
