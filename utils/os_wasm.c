/* WebAssembly has no tokens: its host can copy a module's memory without a trace, and both copies would use
 * them. os_shared_pages says so, and then no clock or lock has work to do. */
#include "os.h"

#ifdef __wasm__
#include "workspace.h"

#include <string.h>

void *os_shared_pages(size_t len, int *unsupported) {
    (void)len;
    *unsupported = 1;
    return NULL;
}

/* A module has one memory, and no say in what becomes of it. */
void *os_secret_pages(size_t len) {
    void *pages = workspace_new(len);
    return pages == NULL ? NULL : memset(pages, 0, len);
}

int os_wipe_on_fork(void *pages, size_t len) {
    (void)pages;
    (void)len;
    return 0;
}

void os_free_pages(void *pages, size_t len) {
    (void)len;
    workspace_free(pages, 0);
}

long os_process_id(void) {
    return 0;
}

size_t os_processor(void) {
    return 0;
}

void os_moment_now(os_moment *out) {
    *out = (os_moment){0};
}

int os_lock_init(os_lock *lock) {
    (void)lock;
    return 0;
}

void os_lock_take(os_lock *lock) {
    (void)lock;
}

void os_lock_give(os_lock *lock) {
    (void)lock;
}

void os_lock_destroy(os_lock *lock) {
    (void)lock;
}

#endif
