/* What firmware of every scheme starts with: its header, the C library's four functions, and the primitives.
 */
#include "firmware_header.h"

#include "compiler.h"

/* Each scheme and option leaves some of the shared code unused. */
#ifdef GNU_C
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#endif

#include "m4/m4_bits.h"

/* A toolchain need not have string.h. As built-ins, these are inlined with -ffreestanding too. */
void *memcpy(void *restrict to, const void *restrict from, size_t len);
void *memmove(void *to, const void *from, size_t len);
void *memset(void *bytes, int value, size_t len);
int memcmp(const void *a, const void *b, size_t len);
#if defined(GNU_C) && !defined(memcpy)
#define memcpy __builtin_memcpy
#endif

/* The scheme says how deep its frames go. Without optimisation they go deeper. */
#ifdef __OPTIMIZE__
#define PQOV_WIPED_STACK_BYTES DEEPEST_FRAMES_BYTES
#endif

/* Scheduling before register allocation only causes spills on a core that runs in order. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-schedule-insns")
#endif

/* NOLINTBEGIN(bugprone-suspicious-include): firmware is one file */
#include "shake256.c"
#include "wipe.c"

#ifndef PQOV_KECCAK_HOOK
#include "m4/m4_keccak.c"
#endif

#include "aes_ctr.c"
#ifdef PQOV_AES_HOOK
#include "m4/aes_hook.h"
#else
#include "m4/m4_aes.c"
#endif
/* NOLINTEND(bugprone-suspicious-include) */
