/* Slots for tokens, in secret pages that are mapped a chunk at a time. */
#ifndef PQOV_TOKEN_PAGES_H
#define PQOV_TOKEN_PAGES_H

#include "cpu.h"
#include "os.h"
#include "wipe.h"

#include <stdlib.h>

/* Small enough that a limit on locked memory still covers some of the tokens. */
#define CHUNK_MAX_BYTES ((size_t)1 << 20)
#define CHUNK_MIN_SLOTS 16

typedef struct slot {
    struct slot *next;
    struct token_store *store;
    /* If it starts a bundle of tokens that were stocked together: the last of them, and their number. */
    struct slot *bundle_end;
    size_t bundled;
    _Alignas(CACHE_LINE) uint8_t token[];
} slot;

/* Kept outside its pages, which a child may find zeroed. */
typedef struct chunk {
    struct chunk *next;
    uint8_t *pages;
    size_t len;
} chunk;

static inline void push(slot **list, slot *item) {
    item->next = *list;
    *list = item;
}

static inline slot *pop(slot **list) {
    slot *item = *list;
    if (item != NULL) {
        *list = item->next;
    }
    return item;
}

static inline void unmap_pages(const chunk *list, int with_wiping) {
    for (; list != NULL; list = list->next) {
        if (with_wiping) {
            wipe(list->pages, list->len);
        }
        os_free_pages(list->pages, list->len);
    }
}

static inline void free_chunks(chunk *list) {
    for (chunk *next; list != NULL; list = next) {
        next = list->next;
        free(list);
    }
}

static inline size_t slot_bytes(size_t token_bytes) {
    return sizeof(slot) + ROUND_UP(token_bytes, CACHE_LINE);
}

/* Only a hint that the slot will soon be read and wiped. If a distant core made the token, the wiping would
 * otherwise wait for that core to give up each line. */
static inline void fetch_slot(const slot *item, size_t token_bytes) {
    const uint8_t *line = (const uint8_t *)item;
    const uint8_t *end = line + slot_bytes(token_bytes);
#if defined(__x86_64__) && defined(GNU_C)
    for (const int can = cpu_has(CPU_PREFETCHW); can && line < end; line += CACHE_LINE) {
        __asm__ volatile("prefetchw (%0)" : : "r"(line));
    }
#endif
    for (; line < end; line += CACHE_LINE) {
        PREFETCH(line);
    }
}

/* A list of chunks with at least count slots, or NULL with nothing left mapped. */
static inline chunk *map_chunks(size_t token_bytes, size_t count) {
    const size_t each = slot_bytes(token_bytes);
    chunk *list = NULL;
    for (size_t have = 0; have < count; have += list->len / each) {
        const size_t len = each * MIN_OF(MAX_OF(count - have, CHUNK_MIN_SLOTS), CHUNK_MAX_BYTES / each);
        chunk *item = malloc(sizeof *item);
        uint8_t *pages = item == NULL ? NULL : os_secret_pages(len);
        if (pages == NULL) {
            free(item);
            unmap_pages(list, 0);
            free_chunks(list);
            return NULL;
        }
        (void)os_wipe_on_fork(pages, len); /* the fork guard has other ways too */
        *item = (chunk){list, pages, len};
        list = item;
    }
    return list;
}

#endif
