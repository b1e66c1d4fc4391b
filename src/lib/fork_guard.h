/* Ties one-time secrets to the process that made them, however it forks.
 *
 * A child is recognised by a page that the kernel wipes on fork, and by its process id. Neither is dependable
 * alone: some kernels and emulators ignore the request to wipe, and ids are reused. So each use of a secret
 * is also entered in a page that parent and child share, where only one of them can claim it. */
#ifndef PQOV_FORK_GUARD_H
#define PQOV_FORK_GUARD_H

#include "namespace.h"
#include "pqov.h"

#include <stdatomic.h>

#define fork_guard_init UOV_SYMBOL(fork_guard_init)
#define fork_guard_in_child UOV_SYMBOL(fork_guard_in_child)
#define fork_guard_claim UOV_SYMBOL(fork_guard_claim)
#define fork_guard_release UOV_SYMBOL(fork_guard_release)

typedef struct {
    uint8_t *canary;
    long process;
    atomic_size_t *shared_claims;
    size_t claims;
    atomic_int inherited; /* stays set in later descendants, one of which may get the first id again */
} fork_guard;

/* PQOV_ERR_UNSUPPORTED where memory cannot be shared with children. */
PQOV_MUST_CHECK pqov_status fork_guard_init(fork_guard *guard);

int fork_guard_in_child(fork_guard *guard);

/* Whether this process may use its next secret. After a refusal it may use none. One thread at a time. */
PQOV_MUST_CHECK int fork_guard_claim(fork_guard *guard);

void fork_guard_release(fork_guard *guard);

#endif
