/* Verifying and signing many messages in one call. Signing uses tokens while there are any, and then goes a
 * batch at a time. */
#include "messages.h"
#include "secret_timing.h"
#include "signer.h"
#include "verifier.h"
#include "wipe.h"
#include "workspace.h"

#include <string.h>

typedef struct {
    message_batch messages;
    /* The instance's workspace, and after it the verdicts until all are there. */
    _Alignas(CACHE_LINE) uint8_t rest[];
} verifying_batch;

static pqov_status verify_all(const pqov_verifier *verifier, uint8_t *valid, const uint8_t *sigs,
                              const uint8_t *const *msgs, const size_t *msg_lens, size_t count) {
    REQUIRE(check_given(sigs));
    REQUIRE(check_messages(msgs, msg_lens, count));
    SECRET_TIMING_IF(verifier->secret_bytes != 0);
    const scheme_operations *code = alg_operations(verifier->alg);
    const size_t work_bytes = code->verify_work_bytes(MIN_OF(count, SCHEME_MAX_BATCH), verifier->key);
    verifying_batch *work = workspace_new(sizeof *work + work_bytes + count);
    REQUIRE(check_allocated(work));

    uint8_t *verdicts = work->rest + work_bytes;
    pqov_status status = PQOV_OK;
    for (size_t k = 0; k < count && status == PQOV_OK; k += SCHEME_MAX_BATCH) {
        const size_t part = MIN_OF(SCHEME_MAX_BATCH, count - k);
        absorb_messages(&work->messages, code, msgs + k, msg_lens + k, part);
        status = code->verify_batch(verdicts + k, sigs + k * verifier->alg->set->signature_bytes,
                                    work->messages.states, part, verifier->key, &work->messages.hashes,
                                    work->rest);
    }
    if (status == PQOV_OK) {
        memcpy(valid, verdicts, count);
        status = memchr(verdicts, 0, count) == NULL ? PQOV_OK : PQOV_ERR_SIGNATURE;
    }
    /* A signature that is refused may be a signer's own faulty one, which can reveal the key. */
    workspace_free(work, sizeof *work + work_bytes);
    wipe_stack();
    return status;
}

pqov_status pqov_verifier_verify_many(const pqov_verifier *verifier, uint8_t *valid, const uint8_t *sigs,
                                      size_t sigs_len, const uint8_t *const *msgs, const size_t *msg_lens,
                                      size_t count) {
    /* No caller has so many, so valid cannot be that long either. */
    REQUIRE(count > SIZE_MAX / SCHEME_MAX_SIGNATURE_BYTES ? PQOV_ERR_LENGTH : PQOV_OK);
    REQUIRE(count == 0 ? PQOV_OK : check_given(valid));
    pqov_status status = check_given(verifier);
    if (status == PQOV_OK && sigs_len != count * verifier->alg->set->signature_bytes) {
        status = PQOV_ERR_LENGTH;
    }
    if (count == 0) {
        return status;
    }
    if (status == PQOV_OK) {
        status = verify_all(verifier, valid, sigs, msgs, msg_lens, count);
    }
    if (status != PQOV_OK && status != PQOV_ERR_SIGNATURE) {
        memset(valid, 0, count);
    }
    return status;
}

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
