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

/* memcpy for a word or less. Where a core needs aligned words, compilers would call the C library for it. */
#if defined(GNU_C) && ((defined(__arm__) && !defined(__ARM_FEATURE_UNALIGNED)) || defined(__riscv))
typedef struct __attribute__((packed, may_alias)) {
    uint32_t value;
} unaligned_word;

INLINE void copy_word(void *to, const void *from, size_t len) {
    if (len != 4 && len != 8) {
        memcpy(to, from, len);
        return;
    }
    ((unaligned_word *)to)[0].value = ((const unaligned_word *)from)[0].value;
    if (len == 8) {
        ((unaligned_word *)to)[1].value = ((const unaligned_word *)from)[1].value;
    }
}
#else
#define copy_word memcpy
#endif

/* len is at most 8, and should be a constant. */
INLINE uint64_t little_endian_load(const uint8_t *bytes, size_t len) {
    uint64_t value = 0;
    if (NATIVE_LITTLE_ENDIAN) {
        copy_word(&value, bytes, len);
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
        copy_word(bytes, &value, len);
        return;
    }
    UNROLL
    for (size_t i = 0; i < len; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

#endif
