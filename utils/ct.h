/* Constant-time helpers: a value barrier, masks, comparison, snapshots and declassification. */
#ifndef PQOV_CT_H
#define PQOV_CT_H

#include "compiler.h"
#include "namespace.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(SUPERCOP)
#include "crypto_declassify.h"
#elif defined(PQOV_CHECK_VALGRIND)
#include <valgrind/memcheck.h>
#elif defined(PQOV_CHECK_MSAN)
#include <sanitizer/msan_interface.h>
#endif

/* Tells the constant-time checkers that these bytes are public from here on. Each call says why. */
static inline void ct_declassify(const void *bytes, size_t len) {
#if defined(SUPERCOP)
    crypto_declassify((void *)bytes, len);
#elif defined(PQOV_CHECK_VALGRIND)
    (void)VALGRIND_MAKE_MEM_DEFINED(bytes, len);
#elif defined(PQOV_CHECK_MSAN)
    __msan_unpoison(bytes, len);
#else
    (void)bytes;
    (void)len;
#endif
}

/* Hides a value from the optimiser, which could otherwise turn a mask back into a branch. */
static inline size_t ct_barrier(size_t value) {
    /* MemorySanitizer cannot follow a value through assembly. */
#if defined(GNU_C) && !defined(PQOV_CHECK_MSAN)
    __asm__("" : "+r"(value));
    return value;
#else
    volatile size_t hidden = value;
    return hidden;
#endif
}

/* Copies an input that another party may change meanwhile. The compiler cannot then read the original in
 * the place of the copy. */
static inline void ct_snapshot(void *copy, const void *input, size_t len) {
    memcpy(copy, input, len);
#ifdef GNU_C
    __asm__ volatile("" : : "r"(copy) : "memory");
#endif
}

/* All ones if the byte is not zero, and zero if it is. */
static inline size_t ct_mask_nonzero(uint8_t byte) {
    return 0 - ((ct_barrier(byte) + 255) >> 8 & 1);
}

/* All ones if the two strings differ, and zero if they are equal. */
static inline size_t ct_mask_differ(const uint8_t *a, const uint8_t *b, size_t len) {
    uint8_t difference = 0;
    for (size_t i = 0; i < len; i++) {
        difference |= a[i] ^ b[i];
    }
    return ct_mask_nonzero(difference);
}

/* Whether the two strings are equal, for a caller that tells that verdict and not where they differ. */
static inline int ct_equal_declassified(const uint8_t *a, const uint8_t *b, size_t len) {
    size_t differ = ct_mask_differ(a, b, len);
    /* Public: by this function's contract. */
    ct_declassify(&differ, sizeof differ);
    return differ == 0;
}

#endif
