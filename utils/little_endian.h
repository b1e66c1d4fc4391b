/* Little-endian loads and stores at any alignment, on machines of either byte order. */
#ifndef PQOV_LITTLE_ENDIAN_H
#define PQOV_LITTLE_ENDIAN_H

#include "compiler.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define NATIVE_LITTLE_ENDIAN 1
#else
#define NATIVE_LITTLE_ENDIAN 0
#endif

/* len is at most 8, and should be a constant. */
INLINE uint64_t little_endian_load(const uint8_t *bytes, size_t len) {
    uint64_t value = 0;
    if (NATIVE_LITTLE_ENDIAN) {
        memcpy(&value, bytes, len);
        return value;
    }
    UNROLL
    for (size_t i = 0; i < len; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

INLINE void little_endian_store(uint8_t *bytes, uint64_t value, size_t len) {
    if (NATIVE_LITTLE_ENDIAN) {
        memcpy(bytes, &value, len);
        return;
    }
    UNROLL
    for (size_t i = 0; i < len; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

#endif
