/* libpqov's backends for SNOVA, and the kernels of each. All sets share them, and so one choice. */
#ifndef SNOVA_CHOSEN_KERNELS_H
#define SNOVA_CHOSEN_KERNELS_H

#include "common/backends.h"
#include "snova/kernels.h"

#define snova_backends PQOV_SYMBOL(snova_backends)
#define snova_kernels_of_backend PQOV_SYMBOL(snova_kernels_of_backend)

extern const backend_choice snova_backends;
extern const snova_kernels *const snova_kernels_of_backend[];

static inline const snova_kernels *chosen_kernels(void) {
    return snova_kernels_of_backend[backend_place(&snova_backends)];
}

#endif
