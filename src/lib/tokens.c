/* Making a signer's tokens, and signing with one.
 *
 * Checking each signature would take longer than making it from a token. So the token is checked when it is
 * made, and is followed by a checksum of itself and of the signer's online part. The checksum is made before
 * that check and compared after the signature has been computed, so no moment is left uncovered. */
#include "ct.h"
#include "secret_timing.h"
#include "signer.h"
#include "wipe.h"
#include "workspace.h"

#include <string.h>

#ifndef PQOV_VERIFY_ONLY

static size_t checksum_at(const scheme_operations *code) {
    return ROUND_UP(code->token_bytes, CHECKSUM_STEP);
}

static size_t stored_token_bytes(const scheme_operations *code) {
    return checksum_at(code) + sizeof(uint64_t);
}

static uint64_t checksum_of_token(const pqov_signer *signer, const uint8_t *token) {
    const uint64_t sum = checksum_add_fastest(0, &signer->checksum_key, token, checksum_at(signer->code));
    return checksum_add_fastest(sum, &signer->checksum_key, signer->key,
                                ROUND_UP(signer->code->online_bytes, CHECKSUM_STEP));
}

typedef struct {
    const pqov_signer *signer;
    void *work;
    token_nonce nonce;
} refill;

static NO_INLINE pqov_status make_tokens(void *const *tokens, size_t count, void *context) {
    refill *r = context;
    const pqov_signer *signer = r->signer;
    /* Not before the first token, when the refill belongs to one process: drawn any earlier, a signal handler
     * that forks could leave two processes with the same randomness. */
    if (r->nonce.counter == 0) {
        os_moment_now(&r->nonce.moment);
        REQUIRE(draw_salts(r->nonce.randomness, 1, sizeof r->nonce.randomness, &signer->salt_mask));
    }
    pqov_status status = signer->code->make_tokens(tokens, count, signer->key, &r->nonce, r->work);
    for (size_t k = 0; status == PQOV_OK && k < count; k++) {
        const uint64_t sum = checksum_of_token(signer, tokens[k]);
        memcpy((uint8_t *)tokens[k] + checksum_at(signer->code), &sum, sizeof sum);
        status = signer->code->check_token(tokens[k], signer->key, r->work);
    }
    for (size_t k = 0; status != PQOV_OK && k < count; k++) {
        wipe(tokens[k], stored_token_bytes(signer->code));
    }
    return status;
}

pqov_status pqov_signer_precompute(pqov_signer *signer, size_t count) {
    SECRET_TIMING;
    REQUIRE(check_given(signer));
    const scheme_operations *code = signer->code;
    REQUIRE(code->make_tokens == NULL ? PQOV_ERR_UNSUPPORTED : PQOV_OK);
    REQUIRE(signer_begin(signer));
    const size_t work_bytes = code->batch_work_bytes(MIN_OF(count, code->batch));
    refill r = {.signer = signer, .work = workspace_new(work_bytes)};
    REQUIRE(check_allocated(r.work));
    pqov_status status =
        tokens_add(&signer->tokens, count, stored_token_bytes(code), code->batch, make_tokens, &r);
    wipe(&r.nonce, sizeof r.nonce);
    workspace_free(r.work, work_bytes);
    wipe_stack();
    return signer_end(signer, status);
}

size_t pqov_signer_tokens_left(const pqov_signer *signer) {
    return signer == NULL ? 0 : tokens_left(&signer->tokens);
}

/* Its frame is small enough for wipe_stack. */
static NO_INLINE pqov_status sign_and_compare(const pqov_signer *signer, uint8_t *sig,
                                              const shake256 *message, const uint8_t *token) {
    uint8_t unchecked[SCHEME_MAX_SIGNATURE_BYTES];
    REQUIRE(signer->code->sign_with_token(unchecked, message, signer->key, token));
    const uint64_t sum = checksum_of_token(signer, token);
    if (!ct_equal_declassified((const uint8_t *)&sum, token + checksum_at(signer->code), sizeof sum)) {
        return PQOV_ERR_FAULT;
    }
    /* Public: the finished signature. */
    ct_declassify(unchecked, signer->set->signature_bytes);
    memcpy(sig, unchecked, signer->set->signature_bytes);
    return PQOV_OK;
}

pqov_status signer_use_token(pqov_signer *signer, uint8_t *sig, const shake256 *message, int *used) {
    uint8_t *token = tokens_take(&signer->tokens);
    *used = 0;
    if (token == NULL) {
        return PQOV_OK;
    }
    /* Taking the token before this one has fetched it, but after a pause it has left the caches again. It can
     * come back while the message is hashed. */
    for (size_t at = 0; at < stored_token_bytes(signer->code); at += CACHE_LINE) {
        PREFETCH(token + at);
    }
    const pqov_status status = sign_and_compare(signer, sig, message, token);
    wipe_stack();
    /* A token that a fork has wiped meanwhile is no fault, and the child signs without it. */
    *used = status == PQOV_OK || tokens_survived(token);
    tokens_discard(token);
    return *used ? status : PQOV_OK;
}

#endif
