/* Arguments that are loaded anew at each use, for the NIST calls of hardened firmware.
 *
 * ARM passes the later arguments on the stack. If one load served both copies of an argument, one skip would
 * spoil both alike. */
#ifndef PQOV_STACKED_ARGUMENTS_H
#define PQOV_STACKED_ARGUMENTS_H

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

#define STACKED_LENGTH(name)                                                                                 \
    __attribute__((unused)) uint32_t left_out, volatile uint32_t name##_0, volatile uint32_t name##_1
#define LOAD_LENGTH(name) ((length_in_words){{name##_0, name##_1}}.whole)
#define NIST_CALL(name, ...)                                                                                 \
    int name##_in_words(__VA_ARGS__) __asm__(#name);                                                         \
    int name##_in_words(__VA_ARGS__)
#else
#define STACKED_LENGTH(name) STACKED nist_length name
#define LOAD_LENGTH(name) name
#define NIST_CALL(name, ...) int name(__VA_ARGS__)
#endif

#endif
