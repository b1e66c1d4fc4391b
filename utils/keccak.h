/* The Keccak-f[1600] permutation (FIPS 202), in one version for each instruction set that helps it. */
#ifndef PQOV_KECCAK_H
#define PQOV_KECCAK_H

#include "compiler.h"
#include "namespace.h"

#include <stdint.h>

#define keccak_routines PQOV_SYMBOL(keccak_routines)
#define keccak_chosen PQOV_SYMBOL(keccak_chosen)

#define KECCAK_LANES 25

#ifndef PQOV_KECCAK_HOOK
typedef struct {
    const char *name;
    unsigned cpu_features;
    /* Lane (x, y) is lanes[x + 5 * y]. Leaves copies of the state on the dead stack. */
    void (*permute)(uint64_t lanes[KECCAK_LANES]);
} keccak_routine;

/* Fastest first. The last is the portable one, and the only one that needs no CPU feature. */
extern const keccak_routine keccak_routines[];

/* The first routine that the CPU has and that gives a known answer. Safe from any thread. */
const keccak_routine *keccak_chosen(void);

INLINE void keccak_permute(uint64_t lanes[KECCAK_LANES]) {
    keccak_chosen()->permute(lanes);
}
#endif

#endif
