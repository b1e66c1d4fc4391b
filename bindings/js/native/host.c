/* What makes libpqov a WebAssembly module that needs no WASI: its one import, and a count of its heap. */
#include <stddef.h>
#include <stdint.h>

#include <malloc.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): these names are WASI's and the linker's */

/* Returns 0 if it has filled the buffer. */
__attribute__((import_module("host"), import_name("random"))) int host_random(uint8_t *out, size_t len);

/* These two take the place of the C library's, which would ask WASI. */
uint16_t __wrap___wasi_random_get(uint8_t *out, size_t len) {
    return host_random(out, len) != 0;
}

char *__wrap_getenv(const char *name) {
    (void)name;
    return NULL;
}

void *__real_malloc(size_t len);
void __real_free(void *block);

static size_t bytes_in_use;

void *__wrap_malloc(size_t len) {
    void *block = __real_malloc(len);
    bytes_in_use += malloc_usable_size(block);
    return block;
}

void __wrap_free(void *block) {
    bytes_in_use -= malloc_usable_size(block);
    __real_free(block);
}

/* NOLINTEND(bugprone-reserved-identifier) */

void *heap_allocate(size_t len) {
    return __wrap_malloc(len);
}

void heap_free(void *block) {
    __wrap_free(block);
}

size_t heap_in_use(void) {
    return bytes_in_use;
}
