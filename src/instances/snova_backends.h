/* The backends of SNOVA. All its sets share their kernels, and so one choice. */
#ifndef PQOV_SNOVA_BACKENDS_H
#define PQOV_SNOVA_BACKENDS_H

#include "lib/algorithms.h"

#define snova_backends PQOV_SYMBOL(snova_backends)

extern const backend_choice snova_backends;

/* The second step lets the argument be a macro. */
#define SNOVA_BACKEND_OF(backend) SNOVA_BACKEND_JOINED(backend)
#define SNOVA_BACKEND_JOINED(backend) PQOV_SYMBOL(snova_##backend##_backend)

#endif
