/* Signing with a prepared key: one message, or a batch. common/operations.h has the contracts.
 *
 * A signature starts as a draft, whose three hashes are made side by side. Building its linear system takes a
 * pass over the secret matrix, and checking it takes one over the check matrix. A batch shares both passes,
 * and solves as many systems in step as the backend's vectors have room for. */
#ifndef UOV_BATCHES_H
#define UOV_BATCHES_H

#include "parts/attempts.h"
#include "parts/verify_batch.h"
#include "signer.h"

/* For fewer, a pass each is quicker than the shared one. */
#define SMALLEST_BATCH 4

typedef struct {
    uint8_t signature[UOV_SIGNATURE_BYTES]; /* starts with the first vinegar until it is complete */
    uint8_t t[UOV_ENTRY_BYTES];
    uint8_t t_for_check[UOV_ENTRY_BYTES]; /* hashed again, as a verifier would */
    uint8_t tail[UOV_SALT_BYTES + UOV_SK_SEED_BYTES + 1];
} draft;

typedef struct {
    uov_attempt attempt;
    draft draft;
    union {
        hash_batch hashes;
        uov_prepared_work product;
        uov_attempt_work finish;
    } kernel;
} prepared_work;

static void system_of_signer(uov_attempt *attempt, const void *signer, void *work) {
    uov_system_from_prepared(&attempt->system, attempt->signature, secret_matrix(signer),
                             &((prepared_work *)work)->kernel.product);
}

/* Signing, steps 2 to 5, from this counter on. */
static NO_INLINE uov_result attempt_from(unsigned ctr, prepared_work *work, const shake256 *message,
                                         const uov_signer *signer) {
    return uov_make_attempts(&work->attempt, ctr, message, signer->sk_seed, signer->O, &work->kernel.finish,
                             system_of_signer, signer, work);
}

/* Signing, step 1, and step 2 for the first attempt, as parts/hashing.h has them for one hash at a time. */
static void start_draft(draft *out, const shake256 *message, const uint8_t *salt, const uov_signer *signer,
                        hash_batch *hashes) {
    uint8_t *own_salt = out->signature + UOV_SIGNATURE_BYTES - UOV_SALT_BYTES;
    memset(out->signature, 0, sizeof out->signature);
    memcpy(own_salt, salt, UOV_SALT_BYTES);
    memcpy(out->tail, own_salt, UOV_SALT_BYTES);
    memcpy(out->tail + UOV_SALT_BYTES, signer->sk_seed, UOV_SK_SEED_BYTES);
    out->tail[sizeof out->tail - 1] = 0;
    hash_batch_finish(hashes, out->signature, UOV_VINEGAR_BYTES, message, out->tail, sizeof out->tail);
    hash_batch_finish(hashes, out->t, UOV_ENTRY_BYTES, message, out->tail, UOV_SALT_BYTES);
    hash_batch_finish(hashes, out->t_for_check, UOV_ENTRY_BYTES, message, own_salt, UOV_SALT_BYTES);
}

/* Steps 2 to 5 for a draft whose first system was singular. It goes alone, since few signatures need that. */
static uov_result retry_draft(draft *out, const shake256 *message, const uov_signer *signer,
                              prepared_work *work) {
    uov_attempt *attempt = &work->attempt;
    memcpy(uov_salt_of(attempt), out->tail, UOV_SALT_BYTES);
    memcpy(attempt->t, out->t, UOV_ENTRY_BYTES);
    const uov_result result = attempt_from(1, work, message, signer);
    if (result == UOV_OK) {
        memcpy(out->signature, attempt->signature, UOV_SIGNATURE_BYTES - UOV_SALT_BYTES);
    }
    return result;
}

/* Steps 4 and 5, once the workspace has the system of the draft's vinegar. */
static NO_INLINE uov_result complete_draft(draft *out, const shake256 *message, const uov_signer *signer,
                                           prepared_work *work) {
    return uov_finish_attempt(out->signature, &work->attempt.system, out->t, signer->O, &work->kernel.finish)
               ? UOV_OK
               : retry_draft(out, message, signer, work);
}

static NO_INLINE uov_result sign_one(uint8_t *sig, const shake256 *message, const uint8_t *salt,
                                     const uov_signer *signer, prepared_work *work) {
    draft *only = &work->draft;
    hash_batch_start(&work->kernel.hashes, uov_op_keccak());
    start_draft(only, message, salt, signer, &work->kernel.hashes);
    hash_batch_end(&work->kernel.hashes);
    uov_system_from_prepared(&work->attempt.system, only->signature, secret_matrix(signer),
                             &work->kernel.product);
    const uov_result result = complete_draft(only, message, signer, work);
    if (result != UOV_OK) {
        return result;
    }
    if (!passes_check(only->signature, only->t_for_check, signer, &work->kernel.product)) {
        return UOV_FAULT;
    }
    uov_release(sig, only->signature);
    return UOV_OK;
}

static pqov_status uov_op_sign_prepared(uint8_t *sig, const shake256 *message, const uint8_t *salt,
                                        const void *signer) {
    WORKSPACE(prepared_work, work);
    const uov_result result = work == NULL ? UOV_NO_MEMORY : sign_one(sig, message, salt, signer, work);
    WORKSPACE_END(work, sizeof *work);
    return after_wiping(status_of(result));
}

/* Batches and tokens share it. The kernel's part is last, and is touched only as far as a batch goes. */
typedef struct {
    prepared_work one;
    union {
        uov_invert_work invert;
#if UOV_SYSTEMS_IN_STEP > 1
        uov_step_work in_step;
#endif
    } solver;
    draft drafts[UOV_BATCH];
    uov_batch_work kernel;
} batch_work;

static size_t uov_op_batch_work_bytes(size_t count) {
    return offsetof(batch_work, kernel) +
           (count < SMALLEST_BATCH ? 0 : UOV_BATCH_WORK_BYTES(count, UOV_ENTRY_BYTES));
}

/* The shared pass, with the drafts' vinegars or signatures. */
static void multiply_drafts(batch_work *work, size_t count, const uint8_t *matrix, uov_matrix_kind kind) {
    uov_start_batch(&work->kernel, (const uint8_t *)work->drafts, sizeof(draft), count, matrix, kind);
}

#if UOV_SYSTEMS_IN_STEP > 1
/* Steps 3 to 5 for UOV_SYSTEMS_IN_STEP drafts, after the shared pass. */
static NO_INLINE uov_result complete_in_step(size_t first, const shake256 *messages, const uov_signer *signer,
                                             batch_work *work) {
    uov_system *system = &work->one.attempt.system;
    draft *drafts = work->drafts + first;
    uint8_t x[UOV_SYSTEMS_IN_STEP][UOV_ENTRY_BYTES];
    for (size_t k = 0; k < UOV_SYSTEMS_IN_STEP; k++) {
        uov_system_from_batch(system, drafts[k].signature, first + k, &work->kernel);
        uov_add_target(system, drafts[k].t);
        uov_put_in_step(&work->solver.in_step, k, system);
    }
    uint32_t invertible = uov_solve_in_step(x, &work->solver.in_step);
    /* Public: a singular attempt is thrown away, as it is when it goes alone. */
    ct_declassify(&invertible, sizeof invertible);
    uov_result result = UOV_OK;
    for (size_t k = 0; k < UOV_SYSTEMS_IN_STEP && result == UOV_OK; k++) {
        if (invertible >> k & 1) {
            memcpy(drafts[k].signature + UOV_VINEGAR_BYTES, x[k], UOV_ENTRY_BYTES);
            uov_apply_oil(drafts[k].signature, signer->O, x[k], &work->one.kernel.finish.oil);
        } else {
            result = retry_draft(drafts + k, messages + first + k, signer, &work->one);
        }
    }
    return result;
}
#endif

/* Steps 3 to 5 for every draft, after the shared pass. */
static uov_result complete_drafts(const shake256 *messages, size_t count, const uov_signer *signer,
                                  batch_work *work) {
    uov_result result = UOV_OK;
    size_t k = 0;
#if UOV_SYSTEMS_IN_STEP > 1
    for (; k + UOV_SYSTEMS_IN_STEP <= count && result == UOV_OK; k += UOV_SYSTEMS_IN_STEP) {
        result = complete_in_step(k, messages, signer, work);
    }
#endif
    for (; k < count && result == UOV_OK; k++) {
        uov_system_from_batch(&work->one.attempt.system, work->drafts[k].signature, k, &work->kernel);
        result = complete_draft(&work->drafts[k], messages + k, signer, &work->one);
    }
    return result;
}

static NO_INLINE uov_result sign_together(uint8_t *sigs, const shake256 *messages, const uint8_t *salts,
                                          size_t count, const uov_signer *signer, batch_work *work) {
    hash_batch *hashes = &work->one.kernel.hashes;
    hash_batch_start(hashes, uov_op_keccak());
    for (size_t k = 0; k < count; k++) {
        start_draft(&work->drafts[k], messages + k, salts + k * UOV_SALT_BYTES, signer, hashes);
    }
    hash_batch_end(hashes);

    multiply_drafts(work, count, secret_matrix(signer), UOV_SECRET_MATRIX);
    const uov_result result = complete_drafts(messages, count, signer, work);
    if (result != UOV_OK) {
        return result;
    }

    multiply_drafts(work, count, signer->matrices, UOV_CHECK_MATRIX);
    for (size_t k = 0; k < count; k++) {
        const draft *made = &work->drafts[k];
        if (!passes_in_batch(made->signature, made->t_for_check, (const uint8_t *)&signer->check, k,
                             UOV_CHECK_MATRIX, &work->kernel)) {
            return UOV_FAULT;
        }
        uov_release(sigs + k * UOV_SIGNATURE_BYTES, made->signature);
    }
    return UOV_OK;
}

static pqov_status uov_op_sign_batch(uint8_t *sigs, const shake256 *messages, const uint8_t *salts,
                                     size_t count, const void *signer, void *work) {
    if (count >= SMALLEST_BATCH) {
        return after_wiping(status_of(sign_together(sigs, messages, salts, count, signer, work)));
    }
    uov_result result = UOV_OK;
    for (size_t k = 0; k < count && result == UOV_OK; k++) {
        result = sign_one(sigs + k * UOV_SIGNATURE_BYTES, messages + k, salts + k * UOV_SALT_BYTES, signer,
                          &((batch_work *)work)->one);
    }
    return after_wiping(status_of(result));
}

#endif
