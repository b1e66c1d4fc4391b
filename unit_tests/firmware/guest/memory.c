/* The four functions that firmware needs, as a small C library has them: by words where they can. */
#include "string.h"

#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) word;

void *memcpy(void *restrict to, const void *restrict from, size_t len) {
    uint8_t *out = to;
    const uint8_t *in = from;
    if (((uintptr_t)out | (uintptr_t)in) % 4 == 0) {
        for (; len >= 4; len -= 4, out += 4, in += 4) {
            *(word *)out = *(const word *)in;
        }
    }
    for (; len > 0; len--) {
        *out++ = *in++;
    }
    return to;
}

void *memmove(void *to, const void *from, size_t len) {
    for (size_t i = 0; i < len; i++) {
        const size_t at = (uintptr_t)to < (uintptr_t)from ? i : len - 1 - i;
        ((uint8_t *)to)[at] = ((const uint8_t *)from)[at];
    }
    return to;
}

void *memset(void *bytes, int value, size_t len) {
    uint8_t *out = bytes;
    if ((uintptr_t)out % 4 == 0 && value == 0) {
        for (; len >= 4; len -= 4, out += 4) {
            *(word *)out = 0;
        }
    }
    for (; len > 0; len--) {
        *out++ = (uint8_t)value;
    }
    return bytes;
}

int memcmp(const void *a, const void *b, size_t len) {
    for (size_t i = 0; i < len; i++) {
        const int difference = ((const uint8_t *)a)[i] - ((const uint8_t *)b)[i];
        if (difference != 0) {
            return difference;
        }
    }
    return 0;
}

/* The names that clang calls them by on ARM. */
#if defined(__arm__) && defined(__clang__)
#define ALSO(name, suffix) __attribute__((alias(#name))) __typeof__(name) name##suffix
#define FOR_EACH_ALIGNMENT(name)                                                                             \
    ALSO(name, 4);                                                                                           \
    ALSO(name, 8)

void __aeabi_memcpy(void *to, const void *from, size_t len) {
    memcpy(to, from, len);
}

void __aeabi_memmove(void *to, const void *from, size_t len) {
    memmove(to, from, len);
}

void __aeabi_memset(void *bytes, size_t len, int value) {
    memset(bytes, value, len);
}

void __aeabi_memclr(void *bytes, size_t len) {
    memset(bytes, 0, len);
}

FOR_EACH_ALIGNMENT(__aeabi_memcpy);
FOR_EACH_ALIGNMENT(__aeabi_memmove);
FOR_EACH_ALIGNMENT(__aeabi_memset);
FOR_EACH_ALIGNMENT(__aeabi_memclr);
#endif
