/* Process ids, clocks, pages and locks on POSIX systems, for libpqov's prepared keys and tokens. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): madvise and sched_getcpu under -std=c11 */
#endif
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "os.h"

/* Emscripten calls itself a Unix. */
#if (defined(__unix__) || defined(__APPLE__)) && !defined(__wasm__)
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

long os_process_id(void) {
    return (long)getpid();
}

size_t os_processor(void) {
#ifdef __linux__
    return (size_t)sched_getcpu();
#else
    const char on_this_stack = 0;
    return (size_t)(((uintptr_t)&on_this_stack >> 19) * 0x9e3779b1U >> 16);
#endif
}

/* Zero where the clock cannot be read. */
static uint64_t nanoseconds(clockid_t clock) {
    struct timespec now;
    return clock_gettime(clock, &now) == 0 ? (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec : 0;
}

void os_moment_now(os_moment *out) {
    static atomic_size_t calls;
    *out = (os_moment){.serial = atomic_fetch_add(&calls, 1),
                       .copy = (uintptr_t)&calls,
                       .process = (uint64_t)os_process_id(),
                       .since_1970_ns = nanoseconds(CLOCK_REALTIME),
                       .since_boot_ns = nanoseconds(CLOCK_MONOTONIC)};
}

#define HUGE_PAGE_BYTES ((size_t)2 << 20)

/* Linux starts a mapping on a huge page only if its length is a multiple of one. What is never touched takes
 * no memory. */
static size_t mapped_bytes(size_t len) {
    return len < HUGE_PAGE_BYTES || len > SIZE_MAX / 2 ? len : ROUND_UP(len, HUGE_PAGE_BYTES);
}

static void *map(size_t len, int sharing) {
    void *pages = mmap(NULL, mapped_bytes(len), PROT_READ | PROT_WRITE, sharing | MAP_ANON, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *os_secret_pages(size_t len) {
#ifdef MAP_CONCEAL
    void *pages = map(len, MAP_PRIVATE | MAP_CONCEAL);
#else
    void *pages = map(len, MAP_PRIVATE);
#endif
    if (pages != NULL) {
#ifdef MADV_HUGEPAGE
        /* Getting small pages would take a third of the time of making a signer of level 5. */
        if (len >= HUGE_PAGE_BYTES) {
            (void)madvise(pages, len, MADV_HUGEPAGE);
        }
#endif
        /* Each is a further defence that the system may refuse. */
#if defined(MADV_DONTDUMP)
        (void)madvise(pages, len, MADV_DONTDUMP);
#elif defined(MADV_NOCORE)
        (void)madvise(pages, len, MADV_NOCORE);
#endif
        (void)mlock(pages, len);
    }
    return pages;
}

int os_wipe_on_fork(void *pages, size_t len) {
#ifdef MADV_WIPEONFORK
    /* An emulator that ignores the advice gives itself away by taking nonsense too. */
    return madvise(pages, len, MADV_WIPEONFORK) == 0 && madvise(pages, len, -1) != 0;
#else
    (void)pages;
    (void)len;
    return 0;
#endif
}

void *os_shared_pages(size_t len, int *unsupported) {
    void *pages = map(len, MAP_SHARED);
    *unsupported = pages == NULL && errno != ENOMEM && errno != EAGAIN;
    return pages;
}

void os_free_pages(void *pages, size_t len) {
    if (pages != NULL) {
        (void)munmap(pages, mapped_bytes(len));
    }
}

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(os_lock), "os_lock must hold a mutex");

int os_lock_init(os_lock *lock) {
    return pthread_mutex_init((pthread_mutex_t *)lock, NULL) == 0 ? 0 : -1;
}

void os_lock_take(os_lock *lock) {
    (void)pthread_mutex_lock((pthread_mutex_t *)lock);
}

void os_lock_give(os_lock *lock) {
    (void)pthread_mutex_unlock((pthread_mutex_t *)lock);
}

void os_lock_destroy(os_lock *lock) {
    (void)pthread_mutex_destroy((pthread_mutex_t *)lock);
}

#endif
