/* Ties one-time secrets to the process that made them, however it forks. */
#include "fork_guard.h"

#include "os.h"

#ifndef PQOV_VERIFY_ONLY

#define CLAIMS_BYTES (GUARDED_LISTS * sizeof(shared_claims))

pqov_status fork_guard_init(fork_guard *guard) {
    int unsupported;
    *guard = (fork_guard){.process = os_process_id(), .claims = os_shared_pages(CLAIMS_BYTES, &unsupported)};
    if (guard->claims == NULL) {
        return unsupported ? PQOV_ERR_UNSUPPORTED : PQOV_ERR_MEMORY;
    }
    guard->canary = os_secret_pages(1);
    /* An atomic that is made with a lock would not be one between processes. */
    if (guard->canary == NULL || ATOMIC_POINTER_LOCK_FREE != 2) {
        fork_guard_release(guard);
        return guard->canary == NULL ? PQOV_ERR_MEMORY : PQOV_ERR_UNSUPPORTED;
    }
    guard->canary_is_wiped = os_wipe_on_fork(guard->canary, 1);
    *guard->canary = 1;
    return PQOV_OK;
}

int fork_guard_in_child(fork_guard *guard) {
    if (*guard->canary == 0 || (!guard->canary_is_wiped && guard->process != os_process_id())) {
        guard->inherited = 1;
    }
    return guard->inherited;
}

int fork_guard_claim(fork_guard *guard, size_t list, size_t *own) {
    size_t expected = (*own)++;
    return atomic_compare_exchange_strong(&guard->claims[list].count, &expected, *own);
}

void fork_guard_release(fork_guard *guard) {
    os_free_pages(guard->canary, 1);
    os_free_pages(guard->claims, CLAIMS_BYTES);
}

#endif
