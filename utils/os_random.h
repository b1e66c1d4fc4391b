/* Randomness from the operating system. */
#ifndef UOV_OS_RANDOM_H
#define UOV_OS_RANDOM_H

#include "compiler.h"
#include "namespace.h"

#include <stddef.h>
#include <stdint.h>

#define os_random UOV_SYMBOL(os_random)

/* Fills out completely and returns 0, or zeroes it and returns -1. Keeps no random bytes between calls. */
MUST_CHECK int os_random(uint8_t *out, size_t len);

#endif
