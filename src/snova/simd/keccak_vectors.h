/* The SHAKE variant's public stream, with as many blocks side by side as a vector has words. */
#ifndef SNOVA_KECCAK_VECTORS_H
#define SNOVA_KECCAK_VECTORS_H

#include "field/gf_vec.h"
#include "snova/parts/stream_blocks.h"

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

#define STATES (VEC_BYTES / 8)

static NO_INLINE void permute_states(keccak_lane lanes[KECCAK_LANES]) {
    keccak_rounds(lanes);
}

/* Two lanes at a time, the last two overlapping those before. */
INLINE void squeeze_states(uint8_t *out, const keccak_lane *lanes) {
    UNROLL
    for (size_t pair = 0; pair < DIV_UP(SHAKE128_LANES, 2); pair++) {
        const size_t k = MIN_OF(2 * pair, SHAKE128_LANES - 2);
        UNROLL
        for (size_t odd = 0; odd < 2; odd++) {
            vec_store_lanes(out + odd * SHAKE128_BLOCK_BYTES + 8 * k, 2 * SHAKE128_BLOCK_BYTES,
                            vec_zip64((vec)lanes[k], (vec)lanes[k + 1], (int)odd));
        }
    }
}

static void snova_stream(uint8_t *out, const uint8_t *pk_seed, size_t first, size_t count) {
    uint64_t start[KECCAK_LANES];
    absorb_block(start, pk_seed, first);
    keccak_lane offsets;
    for (size_t s = 0; s < STATES; s++) {
        offsets[s] = s;
    }
    for (size_t done = 0; done < count;
         done += STATES, offsets += STATES, out += STATES * SHAKE128_BLOCK_BYTES) {
        keccak_lane lanes[KECCAK_LANES];
        for (size_t k = 0; k < KECCAK_LANES; k++) {
            lanes[k] = (keccak_lane){0} + start[k];
        }
        lanes[COUNTER_LANE] += offsets;
        permute_states(lanes);
        squeeze_states(out, lanes);
    }
}

#endif
