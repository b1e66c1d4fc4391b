/* Keccak-f on as many states side by side as a vector has 64-bit words. */
#ifndef PQOV_KECCAK_VECTORS_H
#define PQOV_KECCAK_VECTORS_H

#include "gf_vec.h"

#define KECCAK_VECTORS
typedef uint64_t keccak_lane __attribute__((vector_size(VEC_BYTES)));

INLINE keccak_lane rotate_left(keccak_lane lane, unsigned bits) {
    /* Whole bytes move in one look-up, where there is no instruction to rotate. */
    if (!VEC_ROTATES && bits == 8) {
        return (keccak_lane)vec_lookup((vec)lane, vec_lane_of(0x0e0d0c0b0a09080f, 0x0605040302010007));
    }
    if (!VEC_ROTATES && bits == 56) {
        return (keccak_lane)vec_lookup((vec)lane, vec_lane_of(0x080f0e0d0c0b0a09, 0x0007060504030201));
    }
    if (VEC_SHIFTS_AND_ADDS && bits != 0) {
        return (lane << bits) + (lane >> (-bits & 63));
    }
    if (!VEC_ROTATES && bits == 1) {
        return (lane + lane) | lane >> 63;
    }
    return lane << bits | lane >> (-bits & 63);
}

#include "keccak_rounds.h"

#define KECCAK_STATES (VEC_BYTES / 8)

/* Word k of state s is lanes[k * KECCAK_STATES + s]. They are aligned as a vector. */
static NO_INLINE void keccak_permute_vectors(uint64_t *lanes) {
    keccak_rounds((keccak_lane *)lanes);
}

#endif
