/* The SHAKE variant's public stream, with as many blocks side by side as a vector has words.
 *
 * Each block is a hash of its own, which takes one permutation. The states differ only in their counter,
 * and are transposed back into consecutive blocks at the end. */
#ifndef SNOVA_STREAM_H
#define SNOVA_STREAM_H

#include "field/keccak_vectors.h"
#include "snova/parts/stream_blocks.h"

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
    for (size_t s = 0; s < KECCAK_STATES; s++) {
        offsets[s] = s;
    }
    for (size_t done = 0; done < count;
         done += KECCAK_STATES, offsets += KECCAK_STATES, out += KECCAK_STATES * SHAKE128_BLOCK_BYTES) {
        keccak_lane lanes[KECCAK_LANES];
        for (size_t k = 0; k < KECCAK_LANES; k++) {
            lanes[k] = (keccak_lane){0} + start[k];
        }
        lanes[COUNTER_LANE] += offsets;
        keccak_permute_vectors((uint64_t *)lanes);
        squeeze_states(out, lanes);
    }
}

#endif
