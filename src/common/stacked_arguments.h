/* Arguments that are loaded anew at each use, for the NIST calls of hardened firmware.
 *
 * ARM passes the later arguments on the stack. If one load served both copies of an argument, one skip would
 * spoil both alike. */
#ifndef PQOV_STACKED_ARGUMENTS_H
#define PQOV_STACKED_ARGUMENTS_H

#include "namespace.h"
#include "nist_length.h"

#include <stdint.h>

#ifdef __arm__
#define STACKED volatile
#else
#define STACKED
#endif

/* clang loads an argument of 64 bits only once, even a volatile one. So it is given the length as two words,
 * in a function that has the call's symbol. An odd number of words must come before the length: ARM's calling
 * convention then leaves one out to align it, and both forms find their arguments in the same places. */
#if defined(__clang__) && defined(__ARM_EABI__) && !defined(PQM4)
typedef union {
    uint32_t words[2];
    nist_length whole;
} length_in_words;

/* clang finds the arguments through the frame pointer. If setting that is skipped, it finds the caller's own,
 * which may well be plausible. So LOAD_LENGTH gives an invalid length unless the frame is this call's. A
 * frame starts at the saved r7 or r11, and the return address follows, after at most r8 to r12. */
static inline int is_own_frame(void *const volatile *frame, const void *return_address) {
    for (int i = 1; i <= 6; i++) {
        if (frame[i] == return_address) {
            return 1;
        }
    }
    return 0;
}
#define IS_OWN_FRAME() is_own_frame(__builtin_frame_address(0), __builtin_return_address(0))

#define STACKED_LENGTH(name)                                                                                 \
    __attribute__((unused)) uint32_t left_out, volatile uint32_t name##_0, volatile uint32_t name##_1
#define LOAD_LENGTH(name) (IS_OWN_FRAME() ? (length_in_words){{name##_0, name##_1}}.whole : (nist_length)-1)
#define NIST_CALL(name, ...)                                                                                 \
    int name##_in_words(__VA_ARGS__) __asm__(PQOV_STRING(name));                                             \
    int name##_in_words(__VA_ARGS__)
#else
#define STACKED_LENGTH(name) STACKED nist_length name
#define LOAD_LENGTH(name) name
#define NIST_CALL(name, ...) int name(__VA_ARGS__)
#endif

#endif
