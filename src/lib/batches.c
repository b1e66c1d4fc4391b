/* Signing many messages in one call: with tokens while there are any, and then a batch at a time. */
#include "messages.h"
#include "secret_timing.h"
#include "signer.h"
#include "wipe.h"
#include "workspace.h"

#include <string.h>

#ifndef PQOV_VERIFY_ONLY

typedef struct {
    message_batch messages;
    uint8_t salts[SCHEME_MAX_BATCH * SCHEME_MAX_SALT_BYTES];
    /* The instance's workspace, and after it the signatures until all are done. */
    _Alignas(CACHE_LINE) uint8_t rest[];
} batch;

static pqov_status sign_batch(pqov_signer *signer, uint8_t *sigs, const uint8_t *const *msgs,
                              const size_t *msg_lens, size_t count, batch *work) {
    const size_t len = signer->set->signature_bytes;
    const shake256 *messages = work->messages.states;
    absorb_messages(&work->messages, signer->code, msgs, msg_lens, count);
    size_t done = 0;
    pqov_status status = PQOV_OK;
    for (int used_token = 1; status == PQOV_OK && used_token && done < count; done += (size_t)used_token) {
        status = signer_use_token(signer, sigs + done * len, messages + done, &used_token);
    }
    if (status == PQOV_OK) {
        status = draw_salts(work->salts, count - done, signer->set->salt_bytes, &signer->salt_mask);
    }
    if (status == PQOV_OK && done < count) {
        status = signer->code->sign_batch(sigs + done * len, messages + done, work->salts, count - done,
                                          signer->key, work->rest);
    }
    for (size_t k = 0; k < count && status == PQOV_OK; k++) {
        status = signer_verify(signer, sigs + k * len, messages + k);
    }
    return status;
}

pqov_status pqov_signer_sign_many(pqov_signer *signer, uint8_t *sigs, size_t sigs_len,
                                  const uint8_t *const *msgs, const size_t *msg_lens, size_t count) {
    SECRET_TIMING;
    REQUIRE(check_given(signer));
    if (count == 0) {
        return PQOV_OK;
    }
    const size_t len = signer->set->signature_bytes;
    REQUIRE(check_given(sigs));
    size_t all_len;
    REQUIRE(__builtin_mul_overflow(count, len, &all_len) || all_len > sigs_len ? PQOV_ERR_LENGTH : PQOV_OK);
    REQUIRE(check_messages(msgs, msg_lens, count));

    REQUIRE(signer_begin(signer));
    const size_t most = MIN_OF(count, signer->code->batch);
    const size_t work_bytes = signer->code->batch_work_bytes(most);
    REQUIRE(all_len > SIZE_MAX / 2 ? PQOV_ERR_MEMORY : PQOV_OK);
    batch *work = workspace_new(sizeof *work + work_bytes + all_len);
    REQUIRE(check_allocated(work));

    uint8_t *finished = work->rest + work_bytes;
    pqov_status status = PQOV_OK;
    for (size_t k = 0; k < count && status == PQOV_OK; k += most) {
        status =
            sign_batch(signer, finished + k * len, msgs + k, msg_lens + k, MIN_OF(most, count - k), work);
    }
    if (status == PQOV_OK) {
        memcpy(sigs, finished, all_len);
    }
    /* A faulty signature can reveal the key. */
    workspace_free(work, sizeof *work + work_bytes + (status == PQOV_OK ? 0 : all_len));
    wipe_stack();
    return signer_end(signer, status);
}

#endif
