/* Signing with a prepared key: one message, or a batch. common/operations.h has the contracts.
 *
 * The attempts are those of sign.h, but their products use the matrices that the signer holds in the form
 * of parts/evaluated.h. Each signature is verified before it is released. */
#ifndef SNOVA_BATCHES_H
#define SNOVA_BATCHES_H

#include "signer.h"

/* One signature is a matrix product already, so a batch shares only its hashing and its solving. */
#define SNOVA_BATCH 8

/* The hashes of a signature, which are made side by side. */
typedef struct {
    packed_target target;
    packed_target for_check;  /* hashed again, as a verifier would */
    uint8_t V[SNOVA_V_BYTES]; /* of the first attempt */
} draft;

typedef struct {
    const snova_signer *signer;
    draft drafts[SNOVA_BATCH];
    snova_attempt attempt;
    union {
        hash_batch hashes;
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

/* Signing, steps 1 and 2, and step 3.1 for the first attempt. */
static NO_INLINE void hash_drafts(signer_work *work, const shake256 *messages, const uint8_t *salts,
                                  size_t count) {
    const uint8_t *sk = work->signer->secret.sk;
    hash_batch *hashes = &work->as.hashes;
    hash_batch_start(hashes, snova_op_keccak());
    for (size_t k = 0; k < count; k++) {
        draft *one = &work->drafts[k];
        queue_digest(hashes, &one->target, messages + k, salts + k * SNOVA_SALT_BYTES);
        queue_digest(hashes, &one->for_check, messages + k, one->target.salt);
    }
    hash_batch_end(hashes);
    for (size_t k = 0; k < count; k++) {
        draft *one = &work->drafts[k];
        one->target.ctr = FIRST_COUNTER;
        queue_after(hashes, one->V, SNOVA_V_BYTES, sk + SNOVA_PK_SEED_BYTES, SNOVA_SK_SEED_BYTES,
                    &one->target, offsetof(packed_target, t));
        queue_t(hashes, &one->target, sk + SK_BINDING);
        queue_t(hashes, &one->for_check, work->signer->verifier.binding);
    }
    hash_batch_end(hashes);
}

static void start_attempt(snova_attempt *attempt, const draft *one) {
    memcpy(attempt->target.digest, one->target.digest, SNOVA_DIGEST_BYTES);
    memcpy(attempt->target.salt, one->target.salt, SNOVA_SALT_BYTES);
    unpack(attempt->target.t, one->target.t, sizeof one->target.t);
    memcpy(attempt->V, one->V, SNOVA_V_BYTES);
}

/* Writes the attempt's signature if it is valid. */
static snova_result check_and_release(uint8_t *sig, const draft *one, signer_work *work) {
    const snova_attempt *attempt = &work->attempt;
    if (!ct_equal_declassified(attempt->signature + SNOVA_X_BYTES, one->for_check.salt, SNOVA_SALT_BYTES) ||
        meets_packed(attempt->signature, &one->for_check, &work->signer->verifier, 0, work->as.check.W,
                     &work->as.check.meeting) != SNOVA_OK) {
        return SNOVA_FAULT;
    }
    release_signature(sig, attempt);
    return SNOVA_OK;
}

/* Steps 3 and 4 for one draft, from this counter on. */
static NO_INLINE snova_result complete_draft(uint8_t *sig, const draft *one, unsigned ctr,
                                             const signing_job *job, signer_work *work) {
    start_attempt(&work->attempt, one);
    const snova_result result = make_attempts(job, ctr, 1);
    return result == SNOVA_OK ? check_and_release(sig, one, work) : result;
}

/* Only a batch that is solved in step has more than the first member. */
typedef struct {
    signer_work one;
    _Alignas(CACHE_LINE) uint8_t systems[SNOVA_STEP_BYTES(EQUATIONS)];
    uint8_t z[SNOVA_MOST_IN_STEP * EQUATIONS / 2];
} batch_work;

static int solves_in_step(size_t count) {
    return chosen_kernels()->systems_in_step > 1 && count >= chosen_kernels()->systems_in_step;
}

/* Steps 3 and 4 for as many drafts as the kernels solve in step. One whose system is singular goes on alone.
 */
static NO_INLINE snova_result complete_in_step(uint8_t *sigs, const draft *drafts, const signing_job *job,
                                               batch_work *work) {
    const snova_kernels *kernels = job->kernels;
    linear_system *system = &job->linear->system;
    for (size_t k = 0; k < kernels->systems_in_step; k++) {
        start_attempt(job->attempt, drafts + k);
        const snova_result result = system_of_vinegar(job);
        if (result != SNOVA_OK) {
            return result;
        }
        add_elements(system->y, job->attempt->target.t, EQUATIONS);
        kernels->put_in_step(work->systems, k, WHOLE(system->L), system->y, EQUATIONS, job->linear->as.solve);
    }
    uint32_t invertible = kernels->solve_in_step(work->z, work->systems, EQUATIONS);
    /* Public: a singular attempt is thrown away, as it is when it goes alone. */
    ct_declassify(&invertible, sizeof invertible);
    snova_result result = SNOVA_OK;
    for (size_t k = 0; k < kernels->systems_in_step && result == SNOVA_OK;
         k++, sigs += SNOVA_SIGNATURE_BYTES) {
        if (invertible >> k & 1) {
            write_signature(kernels, job->attempt->signature, drafts[k].V, work->z + k * (EQUATIONS / 2),
                            drafts[k].target.salt, job->secret, &job->linear->as.finish);
            result = check_and_release(sigs, drafts + k, &work->one);
        } else {
            result = complete_draft(sigs, drafts + k, FIRST_COUNTER + 1, job, &work->one);
        }
    }
    return result;
}

static size_t snova_op_batch_work_bytes(size_t count) {
    return solves_in_step(count) ? sizeof(batch_work) : sizeof(signer_work);
}

static pqov_status snova_op_sign_batch(uint8_t *sigs, const shake256 *messages, const uint8_t *salts,
                                       size_t count, const void *signer, void *work) {
    const signing_job job = job_of(signer, work);
    const draft *drafts = ((signer_work *)work)->drafts;
    snova_result result = SNOVA_OK;
    hash_drafts(work, messages, salts, count);
    size_t k = 0;
    for (; solves_in_step(count - k) && result == SNOVA_OK; k += job.kernels->systems_in_step) {
        result = complete_in_step(sigs + k * SNOVA_SIGNATURE_BYTES, drafts + k, &job, work);
    }
    for (; k < count && result == SNOVA_OK; k++) {
        result = complete_draft(sigs + k * SNOVA_SIGNATURE_BYTES, drafts + k, FIRST_COUNTER, &job, work);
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
