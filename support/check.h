/* Assertions for the C test programs, which exit with 0 only if every check held. */
#ifndef PQOV_CHECK_H
#define PQOV_CHECK_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check_that((condition) != 0, #condition, __FILE__, __LINE__)

static inline void check_that(int held, const char *condition, const char *file, int line) {
    if (!held) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
        exit(EXIT_FAILURE);
    }
}

/* Exactly len bytes, so that the sanitizers see any access beyond them. */
static inline uint8_t *check_alloc(size_t len) {
    uint8_t *bytes = malloc(len ? len : 1);
    CHECK(bytes != NULL);
    return bytes;
}

/* Repeatable test data, from SplitMix64. */
static inline uint64_t check_random(uint64_t *state) {
    uint64_t z = *state += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

static inline void check_fill(uint64_t *state, uint8_t *out, size_t len) {
    for (size_t i = 0; i < len; i++) {
        out[i] = (uint8_t)check_random(state);
    }
}

#endif
