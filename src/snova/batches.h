/* Signing with a prepared key: one message, or a batch. common/operations.h has the contracts.
 *
 * The attempts are those of sign.h, but their products use the matrices that the signer holds in the form
 * of parts/evaluated.h. Each signature is verified before it is released. */
#ifndef SNOVA_BATCHES_H
#define SNOVA_BATCHES_H

#include "signer.h"

typedef struct {
    const snova_signer *signer;
    snova_attempt attempt;
    union {
        struct {
            SNOVA_FACTORS(W, LR, VL);
            evaluated_work evaluated;
        } products;
        linear_work linear;
        struct {
            SNOVA_FACTORS(W, LR, NL);
            meeting_work meeting;
        } check;
    } as;
} signer_work;

static snova_result multiply_prepared(const signing_job *job) {
    signer_work *work = job->context;
    evaluated_work *evaluated = &work->as.products.evaluated;
    vinegar_products *products = &job->attempt->products;
    const snova_factors W = start_products(job->kernels, work->as.products.W, job->attempt->V, SNOVA_V, 0,
                                           &job->constants->ring, evaluated);
    for (size_t k = 0; k < SNOVA_M; k++) {
        const snova_view W_F = times_evaluated(job->kernels, &evaluated->as.products.first, &evaluated->X,
                                               (const uint8_t *)&work->signer->F[k], NL + OL);
        keep_rows(&products->F12, k, part_of(W_F, 0, F12_COLUMN));
        keep_rows(&products->F21, k, part_of(W_F, 0, F21_COLUMN));
        make_blocks(job->kernels, &products->blocks, k, &W, W_F, &evaluated->as.products.second);
    }
    return SNOVA_OK;
}

static signing_job job_of(const snova_signer *signer, signer_work *work) {
    start_workspace(chosen_kernels(), work, sizeof *work);
    work->signer = signer;
    return (signing_job){chosen_kernels(),
                         signer->constants.in_use,
                         &signer->secret,
                         &work->attempt,
                         &work->as.linear,
                         multiply_prepared,
                         work};
}

/* Writes the attempt's signature if it is valid. */
static snova_result check_and_release(uint8_t *sig, const shake256 *message, signer_work *work) {
    const snova_result result = check_prepared(work->attempt.signature, message, &work->signer->verifier, 0,
                                               work->as.check.W, &work->as.check.meeting);
    if (result == SNOVA_OK) {
        release_signature(sig, &work->attempt);
    }
    return result == SNOVA_INVALID ? SNOVA_FAULT : result;
}

/* One signature is a matrix product already, so a batch shares only its workspace. */
#define SNOVA_BATCH 8

static size_t snova_op_batch_work_bytes(size_t count) {
    (void)count;
    return sizeof(signer_work);
}

static pqov_status snova_op_sign_batch(uint8_t *sigs, const shake256 *messages, const uint8_t *salts,
                                       size_t count, const void *signer, void *work) {
    const signing_job job = job_of(signer, work);
    snova_result result = SNOVA_OK;
    for (size_t k = 0; k < count && result == SNOVA_OK; k++) {
        result = find_signature(&job, messages + k, salts + k * SNOVA_SALT_BYTES);
        if (result == SNOVA_OK) {
            result = check_and_release(sigs + k * SNOVA_SIGNATURE_BYTES, messages + k, work);
        }
    }
    wipe_stack();
    return status_of(result);
}

static pqov_status snova_op_sign_prepared(uint8_t *sig, const shake256 *message, const uint8_t *salt,
                                          const void *signer) {
    WORKSPACE(signer_work, work);
    const pqov_status status =
        work == NULL ? PQOV_ERR_MEMORY : snova_op_sign_batch(sig, message, salt, 1, signer, work);
    WORKSPACE_END(work, sizeof *work);
    return status;
}

#endif
