/* Moving bytes into and out of the 25 words of a SHAKE256 state, a whole word at a time where that can be. */
#ifndef PQOV_SPONGE_H
#define PQOV_SPONGE_H

#include "compiler.h"
#include "little_endian.h"

#define RATE 136
#define LANE_BYTES 8

INLINE void add_byte(uint64_t *lanes, size_t position, uint8_t byte) {
    /* In two steps, since a small core has no instruction that shifts 64 bits by a variable. */
    const uint64_t in_half = (uint32_t)byte << 8 * (position % 4);
    lanes[position / LANE_BYTES] ^= position % LANE_BYTES < 4 ? in_half : in_half << 32;
}

/* position + len is at most the rate. */
INLINE void add_bytes(uint64_t *lanes, size_t position, const uint8_t *bytes, size_t len) {
    size_t i = 0;
    for (; i < len && (position + i) % LANE_BYTES != 0; i++) {
        add_byte(lanes, position + i, bytes[i]);
    }
    for (; i + LANE_BYTES <= len; i += LANE_BYTES) {
        lanes[(position + i) / LANE_BYTES] ^= little_endian_load(bytes + i, LANE_BYTES);
    }
    for (; i < len; i++) {
        add_byte(lanes, position + i, bytes[i]);
    }
}

INLINE void add_block(uint64_t *lanes, const uint8_t *bytes) {
#if defined(GNU_C) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC unroll 17
#endif
    for (size_t i = 0; i < RATE / LANE_BYTES; i++) {
        lanes[i] ^= little_endian_load(bytes + i * LANE_BYTES, LANE_BYTES);
    }
}

static inline void copy_out(uint8_t *out, const uint64_t *lanes, size_t len) {
    size_t i = 0;
    for (; i + LANE_BYTES <= len; i += LANE_BYTES) {
        little_endian_store(out + i, lanes[i / LANE_BYTES], LANE_BYTES);
    }
    for (uint64_t last = i < len ? lanes[i / LANE_BYTES] : 0; i < len; i++, last >>= 8) {
        out[i] = (uint8_t)last;
    }
}

INLINE void add_padding(uint64_t *lanes, size_t position) {
    add_byte(lanes, position, 0x1f);
    add_byte(lanes, RATE - 1, 0x80);
}

#endif
