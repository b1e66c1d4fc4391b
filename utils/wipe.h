/* Erasing secrets from memory in ways that the optimiser cannot drop. */
#ifndef UOV_WIPE_H
#define UOV_WIPE_H

#include "namespace.h"

#include <stddef.h>

#define wipe UOV_SYMBOL(wipe)
#define wipe_registers UOV_SYMBOL(wipe_registers)
#define wipe_stack UOV_SYMBOL(wipe_stack)

void wipe(void *bytes, size_t len);

/* Zeroes the registers that a call may change, which a signal or the dynamic linker would later save on
 * the stack. Even memcpy leaves its bytes there. Does nothing except on x86-64 and AArch64. */
void wipe_registers(void);

/* Erases the registers, and the dead stack below the caller, where the functions it called spilled them. */
void wipe_stack(void);

#endif
