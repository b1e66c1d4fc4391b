/* Signing with a prepared key: one message, or a batch in one pass. common/operations.h has the contracts. */
#ifndef UOV_BATCHES_H
#define UOV_BATCHES_H

#include "parts/attempts.h"
#include "signer.h"

/* For fewer, a pass each is quicker than the shared one. */
#define SMALLEST_BATCH 4

typedef struct {
    uov_attempt attempt;
    union {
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

/* Writes the attempt's signature if it passes. The target is hashed again, as a verifier would. */
static NO_INLINE uov_result check_and_release(uint8_t *sig, const shake256 *message, const uov_signer *signer,
                                              prepared_work *work) {
    uov_attempt *attempt = &work->attempt;
    if (uov_target(attempt->t, message, uov_salt_of(attempt)) != UOV_OK) {
        return UOV_NO_MEMORY;
    }
    if (!passes_check(attempt->signature, attempt->t, signer, &work->kernel.product)) {
        return UOV_FAULT;
    }
    uov_release(sig, attempt);
    return UOV_OK;
}

static NO_INLINE uov_result sign_one(uint8_t *sig, const shake256 *message, const uint8_t *salt,
                                     const uov_signer *signer, prepared_work *work) {
    uov_result result = uov_start_attempts(&work->attempt, message, salt);
    result = result == UOV_OK ? attempt_from(0, work, message, signer) : result;
    return result == UOV_OK ? check_and_release(sig, message, signer, work) : result;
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
    uov_invert_work invert;
    uint8_t vinegars[UOV_BATCH][UOV_VINEGAR_BYTES];
    uov_batch_work kernel;
} batch_work;

static size_t uov_op_batch_work_bytes(size_t count) {
    return offsetof(batch_work, kernel) + (count < SMALLEST_BATCH ? 0 : UOV_BATCH_WORK_BYTES(count));
}

/* Only first attempts share the pass, since few need another. */
static NO_INLINE uov_result sign_together(uint8_t *sigs, const shake256 *messages, const uint8_t *salts,
                                          size_t count, const uov_signer *signer, batch_work *work) {
    uov_attempt *attempt = &work->one.attempt;
    for (size_t k = 0; k < count; k++) {
        if (uov_draw_vinegar(work->vinegars[k], messages + k, salts + k * UOV_SALT_BYTES, signer->sk_seed,
                             0) != UOV_OK) {
            return UOV_NO_MEMORY;
        }
    }
    uov_start_batch(&work->kernel, work->vinegars[0], count, secret_matrix(signer));
    for (size_t k = 0; k < count; k++) {
        uov_result result = uov_start_attempts(attempt, messages + k, salts + k * UOV_SALT_BYTES);
        if (result == UOV_OK) {
            memcpy(attempt->signature, work->vinegars[k], UOV_VINEGAR_BYTES);
            uov_system_from_batch(&attempt->system, work->vinegars[k], k, &work->kernel);
            result = uov_finish_attempt(attempt, signer->O, &work->one.kernel.finish)
                         ? UOV_OK
                         : attempt_from(1, &work->one, messages + k, signer);
        }
        if (result == UOV_OK) {
            result = check_and_release(sigs + k * UOV_SIGNATURE_BYTES, messages + k, signer, &work->one);
        }
        if (result != UOV_OK) {
            return result;
        }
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
