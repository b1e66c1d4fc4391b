/* Verifying a batch with a prepared key. common/operations.h has the contracts.
 *
 * The signatures are the columns of one matrix, which is multiplied by the key in a single pass. Every
 * signature still gets its own value of the public map, so the verdicts are exact and need no randomness. */
#ifndef UOV_VERIFY_BATCH_H
#define UOV_VERIFY_BATCH_H

#include "uov/verifier.h"

/* For fewer, a pass each is quicker than the shared one. Machine words gain nothing from it. */
#ifdef VEC_BYTES
#define VERIFIES_TOGETHER(count) ((count) >= 8)
#else
#define VERIFIES_TOGETHER(count) ((void)(count), 0)
#endif

_Static_assert(UOV_BATCH == SCHEME_MAX_BATCH, "libpqov verifies so many at a time");

static keccak_vectors uov_op_keccak(void) {
    return (keccak_vectors){UOV_KECCAK_STATES, uov_permute_states};
}

/* Whether a signature of the batch passes. Only the verdict becomes public. */
static int passes_in_batch(const uint8_t *s, const uint8_t *t, const uint8_t *C, size_t index,
                           uov_matrix_kind kind, uov_batch_work *work) {
    static const uint8_t zero[UOV_VALUE_BYTES];
    uint8_t value[UOV_VALUE_BYTES];
    uov_evaluate_in_batch(value, s, t, C, index, kind, work);
    return ct_equal_declassified(value, zero,
                                 UOV_BY_ENTRY(kind, UOV_CHECKED_BYTES, UOV_CHECK_BYTES, UOV_ENTRY_BYTES));
}

/* The kernel's part is last, and is touched only as far as a batch goes. */
typedef struct {
    uint8_t signatures[UOV_BATCH][UOV_SIGNATURE_BYTES];
    uint8_t targets[UOV_BATCH][UOV_ENTRY_BYTES];
    uov_batch_work kernel;
} verify_batch_work;

static size_t uov_op_verify_work_bytes(size_t count, const void *verifier) {
    const int compressed = ((const uov_verifier *)verifier)->kind == UOV_COMPRESSED_MATRIX;
    const size_t kernel_bytes = compressed ? UOV_BATCH_WORK_BYTES(count, UOV_COMPRESSED_BYTES)
                                           : UOV_BATCH_WORK_BYTES(count, UOV_ENTRY_BYTES);
    return VERIFIES_TOGETHER(count) ? offsetof(verify_batch_work, kernel) + kernel_bytes : 0;
}

static void verify_together(uint8_t *valid, const uint8_t *sigs, const shake256 *messages, size_t count,
                            const uov_verifier *verifier, hash_batch *hashes, verify_batch_work *work) {
    ct_snapshot((uint8_t *)work->signatures, sigs, count * UOV_SIGNATURE_BYTES);
    for (size_t k = 0; k < count; k++) {
        const uint8_t *salt = work->signatures[k] + UOV_SIGNATURE_BYTES - UOV_SALT_BYTES;
        hash_batch_finish(hashes, work->targets[k], UOV_ENTRY_BYTES, messages + k, salt, UOV_SALT_BYTES);
    }
    hash_batch_end(hashes);
    uov_start_batch(&work->kernel, (const uint8_t *)work->signatures, UOV_SIGNATURE_BYTES, count,
                    verifier->matrix, verifier->kind);
    for (size_t k = 0; k < count; k++) {
        valid[k] = (uint8_t)passes_in_batch(work->signatures[k], work->targets[k],
                                            (const uint8_t *)verifier->C, k, verifier->kind, &work->kernel);
    }
}

static pqov_status uov_op_verify_batch(uint8_t *valid, const uint8_t *sigs, const shake256 *messages,
                                       size_t count, const void *verifier, hash_batch *hashes, void *work) {
    if (VERIFIES_TOGETHER(count)) {
        verify_together(valid, sigs, messages, count, verifier, hashes, work);
        return PQOV_OK;
    }
    for (size_t k = 0; k < count; k++) {
        const pqov_status status =
            uov_op_verify_prepared(sigs + k * UOV_SIGNATURE_BYTES, messages + k, verifier);
        if (status != PQOV_OK && status != PQOV_ERR_SIGNATURE) {
            return status;
        }
        valid[k] = status == PQOV_OK;
    }
    return PQOV_OK;
}

#endif
