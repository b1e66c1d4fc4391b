/* All that the library asks of an operating system. A port supplies a branch of os_random.c, and a file
 * like os_process.c, os_windows.c or os_wasm.c. */
#ifndef PQOV_OS_H
#define PQOV_OS_H

#include "compiler.h"
#include "namespace.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#define os_random PQOV_SYMBOL(os_random)
#define os_process_id PQOV_SYMBOL(os_process_id)
#define os_processor PQOV_SYMBOL(os_processor)
#define os_moment_now PQOV_SYMBOL(os_moment_now)
#define os_secret_pages PQOV_SYMBOL(os_secret_pages)
#define os_wipe_on_fork PQOV_SYMBOL(os_wipe_on_fork)
#define os_shared_pages PQOV_SYMBOL(os_shared_pages)
#define os_free_pages PQOV_SYMBOL(os_free_pages)
#define os_lock_init PQOV_SYMBOL(os_lock_init)
#define os_lock_take PQOV_SYMBOL(os_lock_take)
#define os_lock_give PQOV_SYMBOL(os_lock_give)
#define os_lock_destroy PQOV_SYMBOL(os_lock_destroy)

/* Fills out completely and returns 0, or zeroes it and returns -1. Keeps no random bytes between calls. */
MUST_CHECK int os_random(uint8_t *out, size_t len);

/* Asked of the system each time, so that it changes with a fork of any kind. */
long os_process_id(void);

/* A number that threads which run at the same time are unlikely to share. Only a hint, for speed. */
size_t os_processor(void);

/* What tells one call from every other without any randomness. None of it is secret. */
typedef struct {
    uint64_t serial;  /* counts the calls of this copy of the library */
    uint64_t copy;    /* an address in it, since a process may have loaded several */
    uint64_t process; /* ids come back, but at another time: */
    uint64_t since_1970_ns, since_boot_ns;
} os_moment;

void os_moment_now(os_moment *out);

/* Zeroed pages, or NULL. Where the system allows, they stay out of core dumps and swap. A forked child has a
 * copy of them. */
MUST_CHECK void *os_secret_pages(size_t len);

/* Asks that a forked child find these secret pages zeroed. Returns whether the system can be trusted to. */
int os_wipe_on_fork(void *pages, size_t len);

/* Zeroed pages that stay shared with children. With NULL, *unsupported says that memory was not the cause. */
MUST_CHECK void *os_shared_pages(size_t len, int *unsupported);

/* pages may be NULL. */
void os_free_pages(void *pages, size_t len);

/* Room for the system's mutex. */
typedef union {
    long double alignment; /* max_align_t is not in the C99 that pqm4 compiles as */
    unsigned char bytes[64];
} os_lock;

/* Returns 0, or -1 for want of resources. The others cannot fail. */
MUST_CHECK int os_lock_init(os_lock *lock);
void os_lock_take(os_lock *lock);
void os_lock_give(os_lock *lock);
void os_lock_destroy(os_lock *lock);

/* A decision that is made at first use and then kept. It starts as zero. */
typedef atomic_uint os_decision;

/* Racing first calls may each run decide, which must give them all one answer. So none waits, not even in a
 * signal handler or a forked child. */
static inline unsigned os_once(os_decision *decision, unsigned (*decide)(void *context), void *context) {
    unsigned one_more = atomic_load_explicit(decision, memory_order_relaxed);
    if (one_more == 0) {
        one_more = decide(context) + 1;
        atomic_store_explicit(decision, one_more, memory_order_relaxed);
    }
    return one_more - 1;
}

#endif
