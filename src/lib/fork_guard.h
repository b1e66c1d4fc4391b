/* Ties one-time secrets to the process that made them, however it forks.
 *
 * A child is recognised by a page that the kernel wipes on fork or, where it cannot be trusted to, by its
 * process id. Ids are reused, so taking a secret off a list is also entered in a page that parent and child
 * share, where only one of them can claim that list. */
#ifndef PQOV_FORK_GUARD_H
#define PQOV_FORK_GUARD_H

#include "../include/pqov.h"
#include "compiler.h"
#include "namespace.h"

#include <stdatomic.h>

#define fork_guard_init PQOV_SYMBOL(fork_guard_init)
#define fork_guard_in_child PQOV_SYMBOL(fork_guard_in_child)
#define fork_guard_claim PQOV_SYMBOL(fork_guard_claim)
#define fork_guard_release PQOV_SYMBOL(fork_guard_release)

#define GUARDED_LISTS 17

typedef struct {
    _Alignas(2 * CACHE_LINE) atomic_size_t count; /* apart, or threads would contend for it */
} shared_claims;

typedef struct {
    uint8_t *canary;
    int canary_is_wiped;
    long process;
    shared_claims *claims; /* for each list */
    atomic_int inherited;  /* stays set in later descendants, one of which may get the first id again */
} fork_guard;

/* PQOV_ERR_UNSUPPORTED where memory cannot be shared with children. */
PQOV_MUST_CHECK pqov_status fork_guard_init(fork_guard *guard);

int fork_guard_in_child(fork_guard *guard);

/* Whether this process may take from the list. own counts its claims on that list, from zero. After a refusal
 * it may make no more. One thread at a time for each list. */
PQOV_MUST_CHECK int fork_guard_claim(fork_guard *guard, size_t list, size_t *own);

void fork_guard_release(fork_guard *guard);

#endif
