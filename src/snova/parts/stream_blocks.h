/* The SHAKE variant's public stream. Block i is SHAKE128(pk_seed || i), which takes one permutation. */
#ifndef SNOVA_STREAM_BLOCKS_H
#define SNOVA_STREAM_BLOCKS_H

#include "keccak.h"
#include "little_endian.h"
#include "snova/kernels.h"

#define SHAKE128_LANES (SHAKE128_BLOCK_BYTES / 8)
#define COUNTER_LANE 2

static inline void absorb_block(uint64_t lanes[KECCAK_LANES], const uint8_t *pk_seed, size_t i) {
    memset(lanes, 0, KECCAK_LANES * sizeof *lanes);
    lanes[0] = little_endian_load(pk_seed, 8);
    lanes[1] = little_endian_load(pk_seed + 8, 8);
    lanes[COUNTER_LANE] = i;
    lanes[COUNTER_LANE + 1] = 0x1f;
    lanes[SHAKE128_LANES - 1] = (uint64_t)1 << 63;
}

INLINE void squeeze_block(uint8_t *out, const uint64_t lanes[KECCAK_LANES]) {
    for (size_t k = 0; k < SHAKE128_LANES; k++) {
        little_endian_store(out + 8 * k, lanes[k], 8);
    }
}

#ifdef PQOV_KECCAK_HOOK
/* In the place of the kernel, which cannot fail. Returns whether the hook did. */
static int stream_through_hook(uint8_t *out, const uint8_t *pk_seed, size_t first, size_t count) {
    int failed = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t lanes[KECCAK_LANES];
        absorb_block(lanes, pk_seed, first + i);
        failed |= pqov_keccak_hook(lanes) != 0;
        squeeze_block(out + i * SHAKE128_BLOCK_BYTES, lanes);
    }
    return failed;
}
#else
static void stream_one_by_one(uint8_t *out, const uint8_t *pk_seed, size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t lanes[KECCAK_LANES];
        absorb_block(lanes, pk_seed, first + i);
        keccak_permute(lanes);
        squeeze_block(out + i * SHAKE128_BLOCK_BYTES, lanes);
    }
}
#endif

#endif
