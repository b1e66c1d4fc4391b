/* Sets of eight-byte strings, by open addressing, for finding pieces of secrets in memory. */
#ifndef PQOV_WINDOW_SET_H
#define PQOV_WINDOW_SET_H

#include "check.h"

#include <string.h>

#define WINDOW 8

typedef struct {
    uint64_t *slots;
    unsigned bits;
} window_set;

static inline uint64_t *slot_of(const window_set *set, const uint8_t *bytes, uint64_t *window) {
    memcpy(window, bytes, WINDOW);
    size_t i = (size_t)(*window * 0x9e3779b97f4a7c15U >> (64 - set->bits));
    while (set->slots[i] != 0 && set->slots[i] != *window) {
        i = (i + 1) & (((size_t)1 << set->bits) - 1);
    }
    return &set->slots[i];
}

static inline void add_windows(const window_set *set, const uint8_t *bytes, size_t len) {
    for (size_t i = 0; i + WINDOW <= len; i++) {
        uint64_t window;
        uint64_t *slot = slot_of(set, bytes + i, &window);
        *slot = window;
    }
}

static inline int has_window(const window_set *set, const uint8_t *bytes) {
    uint64_t window;
    return *slot_of(set, bytes, &window) != 0;
}

static inline window_set window_set_new(size_t windows) {
    window_set set = {NULL, 18};
    while (((size_t)1 << set.bits) < 2 * windows) {
        set.bits++;
    }
    set.slots = calloc((size_t)1 << set.bits, sizeof *set.slots);
    CHECK(set.slots != NULL);
    return set;
}

/* The offset of the first window of the set in bytes, or len. */
static inline size_t find_window(const window_set *set, const uint8_t *bytes, size_t len) {
    for (size_t at = 0; at + WINDOW <= len; at++) {
        if (bytes[at] != 0 && has_window(set, bytes + at)) {
            return at;
        }
    }
    return len;
}

#endif
