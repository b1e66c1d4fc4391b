/* Names for wrapping one kernel of every instance at link time, as kernel_wraps in safety.mk asks for. */
#ifndef PQOV_KERNEL_WRAP_H
#define PQOV_KERNEL_WRAP_H

#include "scheme.h"

#define PREFIXED(prefix, symbol) PREFIXED_EXPANDED(prefix, symbol)
#define PREFIXED_EXPANDED(prefix, symbol) prefix##symbol
#define REAL(...) PREFIXED(__real_, UOV_SYMBOL_OF(__VA_ARGS__))
#define WRAPPER(...) PREFIXED(__wrap_, UOV_SYMBOL_OF(__VA_ARGS__))

/* With this, UOV_SETS expands BACKEND(q, n, m, backend) for every instance. */
#define SET(q, n, m, ...) UOV_BACKENDS(q, n, m)

#endif
