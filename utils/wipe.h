/* Erasing secrets from memory in ways that the optimiser cannot drop. */
#ifndef PQOV_WIPE_H
#define PQOV_WIPE_H

#include "compiler.h"
#include "namespace.h"

#include <stddef.h>

#define wipe PQOV_SYMBOL(wipe)
#define wipe_other_registers PQOV_SYMBOL(wipe_other_registers)
#define wipe_dead_stack PQOV_SYMBOL(wipe_dead_stack)

void wipe(void *bytes, size_t len);

/* A compiler may push any of these just to align the stack, whatever it holds. So they are cleared before the
 * call that wipes the rest, and no frame of the wipe itself can keep one. */
INLINE void wipe_scratch_registers(void) {
#if defined(__x86_64__) && defined(GNU_C)
    __asm__ volatile("xor %%eax, %%eax\n xor %%ecx, %%ecx\n xor %%edx, %%edx\n xor %%esi, %%esi\n"
                     "xor %%edi, %%edi\n xor %%r8d, %%r8d\n xor %%r9d, %%r9d\n xor %%r10d, %%r10d\n"
                     "xor %%r11d, %%r11d"
                     :
                     :
                     : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "cc", "memory");
#elif defined(__arm__) && defined(GNU_C) && (defined(__thumb2__) || !defined(__thumb__))
    __asm__ volatile("mov r0, #0\n mov r1, #0\n mov r2, #0\n mov r3, #0\n mov r12, #0"
                     :
                     :
                     : "r0", "r1", "r2", "r3", "r12", "cc", "memory");
#endif
}

void wipe_other_registers(void);
void wipe_dead_stack(void);

/* Zeroes the registers that a call may change, which a signal or the dynamic linker would later save on
 * the stack. Even memcpy leaves its bytes there. Complete only on x86-64 and AArch64. */
INLINE void wipe_registers(void) {
    wipe_scratch_registers();
    wipe_other_registers();
}

/* Erases the registers, and the dead stack below the caller, where the functions it called spilled them. */
INLINE void wipe_stack(void) {
    wipe_scratch_registers();
    wipe_dead_stack();
}

#endif
