/* Erasing secrets from memory in ways that the optimiser cannot drop. */
#ifndef UOV_WIPE_H
#define UOV_WIPE_H

#include "namespace.h"

#include <stddef.h>

#define wipe UOV_SYMBOL(wipe)
#define wipe_stack UOV_SYMBOL(wipe_stack)

void wipe(void *bytes, size_t len);

/* Erases the dead stack below the caller, where the functions it called spilled their registers. */
void wipe_stack(void);

#endif
