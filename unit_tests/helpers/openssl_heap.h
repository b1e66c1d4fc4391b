/* Takes the place of OpenSSL's allocator, so that a test can refuse its blocks. They come from malloc and go
 * to free, so a program that wraps those two sees them there. */
#ifndef PQOV_OPENSSL_HEAP_H
#define PQOV_OPENSSL_HEAP_H

#include "check.h"

#include <openssl/crypto.h>
#include <string.h>

static int (*openssl_heap_refuses)(void);

/* Room for a block's length that keeps malloc's alignment. */
enum { HEAP_HEADER = 16 };

/* Zeroed, so that a block holds only what its own user put there. */
static inline void *openssl_malloc(size_t len, const char *file, int line) {
    static void *(*const volatile fill)(void *, int, size_t) = memset; /* or malloc would become calloc */
    (void)file, (void)line;
    uint8_t *block =
        openssl_heap_refuses != NULL && openssl_heap_refuses() ? NULL : malloc(HEAP_HEADER + len);
    if (block == NULL) {
        return NULL;
    }
    fill(block, 0, HEAP_HEADER + len);
    memcpy(block, &len, sizeof len);
    return block + HEAP_HEADER;
}

static inline size_t openssl_block_bytes(const uint8_t *block) {
    size_t len = 0;
    memcpy(&len, block - HEAP_HEADER, sizeof len);
    return len;
}

static inline void openssl_free(void *block, const char *file, int line) {
    (void)file, (void)line;
    if (block != NULL) {
        free((uint8_t *)block - HEAP_HEADER);
    }
}

/* Always moves the block, as realloc may. */
static inline void *openssl_realloc(void *old, size_t len, const char *file, int line) {
    void *block = openssl_malloc(len, file, line);
    if (block != NULL && old != NULL) {
        memcpy(block, old, len < openssl_block_bytes(old) ? len : openssl_block_bytes(old));
        openssl_free(old, file, line);
    }
    return block;
}

/* Must come before any other call into OpenSSL. refuses is asked before each allocation, unless NULL. */
static inline void hook_openssl_heap(int (*refuses)(void)) {
    openssl_heap_refuses = refuses;
    CHECK(CRYPTO_set_mem_functions(openssl_malloc, openssl_realloc, openssl_free) == 1);
}

#endif
