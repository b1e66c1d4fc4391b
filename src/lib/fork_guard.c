/* Ties one-time secrets to the process that made them, however it forks. */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
#include "fork_guard.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

static void *map(size_t len, int sharing) {
    void *pages = mmap(NULL, len, PROT_READ | PROT_WRITE, sharing | MAP_ANON, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *secret_pages_new(size_t len) {
    void *pages = map(len, MAP_PRIVATE);
    if (pages != NULL) {
        /* Each is a further defence that the system may refuse. */
#ifdef MADV_WIPEONFORK
        (void)madvise(pages, len, MADV_WIPEONFORK);
#endif
#ifdef MADV_DONTDUMP
        (void)madvise(pages, len, MADV_DONTDUMP);
#endif
        (void)mlock(pages, len);
    }
    return pages;
}

void secret_pages_free(void *pages, size_t len) {
    if (pages != NULL) {
        (void)munmap(pages, len);
    }
}

pqov_status fork_guard_init(fork_guard *guard) {
    *guard = (fork_guard){.process = (long)getpid(), .shared_claims = map(sizeof(atomic_size_t), MAP_SHARED)};
    if (guard->shared_claims == NULL) {
        return errno == ENOMEM || errno == EAGAIN ? PQOV_ERR_MEMORY : PQOV_ERR_UNSUPPORTED;
    }
    guard->canary = secret_pages_new(1);
    /* An atomic that is made with a lock would not be one between processes. */
    if (guard->canary == NULL || ATOMIC_POINTER_LOCK_FREE != 2) {
        fork_guard_release(guard);
        return guard->canary == NULL ? PQOV_ERR_MEMORY : PQOV_ERR_UNSUPPORTED;
    }
    *guard->canary = 1;
    return PQOV_OK;
}

int fork_guard_in_child(fork_guard *guard) {
    if (*guard->canary == 0 || guard->process != (long)getpid()) {
        guard->inherited = 1;
    }
    return guard->inherited;
}

int fork_guard_claim(fork_guard *guard) {
    size_t expected = guard->claims++;
    return atomic_compare_exchange_strong(guard->shared_claims, &expected, guard->claims);
}

void fork_guard_release(fork_guard *guard) {
    secret_pages_free(guard->canary, 1);
    secret_pages_free(guard->shared_claims, sizeof(atomic_size_t));
}
