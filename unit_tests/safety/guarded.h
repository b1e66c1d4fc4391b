/* Buffers that lie against an unreadable page. Define _DEFAULT_SOURCE before any header. */
#ifndef PQOV_GUARDED_H
#define PQOV_GUARDED_H

#include "compiler.h"
#include "fixture.h"

#include <sys/mman.h>
#include <unistd.h>

#define GAPS ((size_t)64)
#define FILLER 0xc5

/* Pages between two unreadable ones, with room for a buffer and any gap. */
typedef struct {
    uint8_t *start;
    size_t len;
} guarded;

static inline guarded guarded_new(size_t len) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    len = ROUND_UP(len + GAPS, page);
    uint8_t *pages = mmap(NULL, len + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED);
    return (guarded){pages + page, len};
}

static inline void guarded_free(guarded room) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    CHECK(munmap(room.start - page, room.len + 2 * page) == 0);
}

/* Placements run from 0 to 2 * GAPS - 1: by turns at the start and at the end, with a growing gap. */
static inline uint8_t *guarded_output(guarded room, size_t placement, size_t len) {
    CHECK(mprotect(room.start, room.len, PROT_READ | PROT_WRITE) == 0);
    memset(room.start, FILLER, room.len);
    return placement % 2 ? room.start + room.len - len - placement / 2 : room.start + placement / 2;
}

/* A read-only copy. */
static inline uint8_t *guarded_input(guarded room, size_t placement, const uint8_t *bytes, size_t len) {
    uint8_t *copy = memcpy(guarded_output(room, placement, len), bytes, len);
    CHECK(mprotect(room.start, room.len, PROT_READ) == 0);
    return copy;
}

static inline int nothing_written_outside(guarded room, const uint8_t *bytes, size_t len) {
    const size_t before = (size_t)(bytes - room.start);
    const size_t after = room.len - before - len;
    return (before == 0 || all_bytes_are(room.start, before, FILLER)) &&
           (after == 0 || all_bytes_are(bytes + len, after, FILLER));
}

#endif
