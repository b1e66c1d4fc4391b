/* Keccak-f[1600] on a microcontroller: one routine, and nothing to detect. */
#include "keccak.h"

#if defined(__thumb2__)
#include "m4_keccak_halves.h"
#else
typedef uint64_t keccak_lane;
#include "keccak_rounds.h"
#endif

static NO_INLINE void permute_in_words(uint64_t lanes[KECCAK_LANES]) {
    keccak_rounds(lanes);
}

const keccak_routine keccak_routines[] = {{"portable", 0, permute_in_words}};

const keccak_routine *keccak_chosen(void) {
    return keccak_routines;
}
