/* What the code that withstands a glitch is built from. Only `make firmware` defines PQOV_HARDENED.
 *
 * The model is one skipped instruction in a whole verification or signature. So whatever is done twice,
 * from separate copies of its inputs, is done right at least once. docs/cortex-m4.md has the details. */
#ifndef PQOV_HARDENING_H
#define PQOV_HARDENING_H

#include "compiler.h"

#ifdef PQOV_HARDENED
#define HARDENED 1
#else
#define HARDENED 0
#endif

/* A function that works out its addresses from its arguments anew in each call. A register that a skip has
 * left wrong then spoils one call, and not the caller's whole loop. Nor can two calls be merged. */
#if defined(__GNUC__) && !defined(__clang__)
#define STEP __attribute__((noinline, noipa))
#else
#define STEP NO_INLINE
#endif

/* What a scheme reports to a witness at the end. */
typedef enum { CORE_DONE, CORE_FAILED, CORE_GLITCHED } core_outcome;

#endif
