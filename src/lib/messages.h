/* The messages of a batch, as the hash states that have absorbed them. */
#ifndef PQOV_MESSAGES_H
#define PQOV_MESSAGES_H

#include "arguments.h"

typedef struct {
    shake256 states[SCHEME_MAX_BATCH];
    hash_batch hashes;
} message_batch;

static inline pqov_status check_messages(const uint8_t *const *msgs, const size_t *msg_lens, size_t count) {
    REQUIRE(check_given(msgs));
    REQUIRE(check_given(msg_lens));
    for (size_t k = 0; k < count; k++) {
        REQUIRE(check_message(msgs[k], msg_lens[k]));
    }
    return PQOV_OK;
}

/* The caller wipes the batch and the stack. */
static inline void absorb_messages(message_batch *batch, const scheme_operations *code,
                                   const uint8_t *const *msgs, const size_t *msg_lens, size_t count) {
    hash_batch_start(&batch->hashes, code->keccak());
    for (size_t k = 0; k < count; k++) {
        hash_batch_absorb(&batch->hashes, &batch->states[k], msgs[k], msg_lens[k]);
    }
    hash_batch_end(&batch->hashes);
}

#endif
