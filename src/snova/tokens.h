/* SNOVA's offline and online signing. common/operations.h has the contracts.
 *
 * A token holds all of a signature that needs no message: a salt, a vinegar, y, and the inverse of L.
 * Signing with it hashes the message to t, and computes z = L^-1 (t + y) and T Z. */
#ifndef SNOVA_TOKENS_H
#define SNOVA_TOKENS_H

#include "batches.h"

_Static_assert(TOKEN_INPUT_BYTES != VINEGAR_INPUT_BYTES, "no token has the vinegar of an ordinary signature");

typedef struct {
    /* These two are drawn as one string. */
    uint8_t salt[SNOVA_SALT_BYTES];
    uint8_t V[SNOVA_V_BYTES];
    uint8_t y[EQUATIONS];
    uint8_t inverse[SNOVA_INVERSE_BYTES(EQUATIONS)];
} snova_token;

static NO_INLINE snova_result fill_token(snova_token *token, const signing_job *job, token_nonce *nonce) {
    const linear_system *system = &job->linear->system;
    for (unsigned ctr = FIRST_COUNTER; ctr <= LAST_COUNTER; ctr++) {
        if (!draw_for_token((uint8_t *)token, offsetof(snova_token, y), job->secret->sk + SNOVA_PK_SEED_BYTES,
                            nonce)) {
            return SNOVA_NO_MEMORY;
        }
        memcpy(job->attempt->V, token->V, SNOVA_V_BYTES);
        const snova_result result = system_of_vinegar(job);
        if (result != SNOVA_OK) {
            return result;
        }
        uint32_t invertible =
            job->kernels->invert(token->inverse, WHOLE(system->L), EQUATIONS, job->linear->as.solve);
        /* Public: a singular attempt is thrown away, as in ordinary signing. */
        ct_declassify(&invertible, sizeof invertible);
        if (invertible) {
            memcpy(token->y, system->y, EQUATIONS);
            return SNOVA_OK;
        }
    }
    return SNOVA_BAD_KEY;
}

static pqov_status snova_op_make_tokens(void *const *tokens, size_t count, const void *signer,
                                        token_nonce *nonce, void *work) {
    const signing_job job = job_of(signer, work);
    snova_result result = SNOVA_OK;
    for (size_t k = 0; result == SNOVA_OK && k < count; k++) {
        result = fill_token(tokens[k], &job, nonce);
    }
    wipe_stack();
    return status_of(result);
}

typedef struct {
    SNOVA_BYTES(right_side, EQUATIONS);
    uint8_t z[EQUATIONS / 2];
    finish_work finish;
} online_work;

/* The signature for the target t, with the token's salt. */
static NO_INLINE void apply_token(uint8_t *sig, const uint8_t *t, const snova_secret *secret,
                                  const snova_token *token, online_work *work) {
    const snova_kernels *kernels = chosen_kernels();
    memcpy(work->right_side, t, EQUATIONS);
    add_elements(work->right_side, token->y, EQUATIONS);
    kernels->apply_inverse(work->z, token->inverse, work->right_side, EQUATIONS);
    write_signature(kernels, sig, token->V, work->z, token->salt, secret, &work->finish);
}

static NO_INLINE int probe_token(const snova_token *token, const snova_signer *signer, signer_work *work,
                                 online_work *online) {
    verification *state = &work->as.check.meeting.state;
    /* The binding goes into the target, which the probes replace. */
    int passes =
        ct_equal_declassified(signer->secret.sk + SK_BINDING, signer->verifier.binding, SNOVA_BINDING_BYTES);
    for (size_t i = 0; passes && i < COUNT_OF(signer->probes); i++) {
        unpack(state->target.t, signer->probes[i], EQUATIONS / 2);
        apply_token(state->signature, state->target.t, &signer->secret, token, online);
        passes = meets_target(&signer->verifier, 0, work->as.check.W, &work->as.check.meeting) == SNOVA_OK;
    }
    return passes;
}

static pqov_status snova_op_check_token(const void *token, const void *signer, void *work) {
    online_work online;
    start_workspace(chosen_kernels(), &online, sizeof online);
    const int passes = probe_token(token, signer, work, &online);
    wipe(&online, sizeof online);
    wipe_stack();
    return passes ? PQOV_OK : PQOV_ERR_FAULT;
}

/* The workspace is on the stack, since a token must not be lost for want of memory. */
static pqov_status snova_op_sign_with_token(uint8_t *sig, const shake256 *message, const void *signer,
                                            const void *stored) {
    const snova_secret *secret = &((const snova_signer *)signer)->secret;
    const snova_token *token = stored;
    struct {
        uint8_t signature[SNOVA_SIGNATURE_BYTES];
        snova_target target;
        online_work online;
    } work;
    start_workspace(chosen_kernels(), &work, sizeof work);
    memcpy(work.target.salt, token->salt, SNOVA_SALT_BYTES);
    const int hashed = complete_target(&work.target, message, secret->sk + SK_BINDING);
    apply_token(work.signature, work.target.t, secret, token, &work.online);
    memcpy(sig, work.signature, SNOVA_SIGNATURE_BYTES);
    wipe(&work, sizeof work);
    wipe_stack();
    return hashed ? PQOV_OK : PQOV_ERR_MEMORY;
}

#endif
