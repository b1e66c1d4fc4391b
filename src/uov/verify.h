/* Verification with a public key in wire format. docs/how-it-works.md numbers the steps.
 *
 * A signature is the n elements of s, followed by the salt. It is valid if the public map takes s to the
 * hash of the message and the salt. An expanded key stores P1, P2 and P3. A compact key stores only P3,
 * and the kernel makes the rows of P1 and P2 from the key stream as it needs them. */
#ifndef UOV_VERIFY_H
#define UOV_VERIFY_H

#include "ct.h"
#include "kernels.h"
#include "parts/hashing.h"
#include "workspace.h"

typedef struct {
    uov_evaluate_work kernel;
    aes_ctr stream;
    uov_stream_rows rows;
} compact_work;

_Static_assert(sizeof(compact_work) + CACHE_LINE <= (size_t)256 * 1024, "the heap limit that pqov.h states");

/* A signature that is refused may be a signer's own faulty one, which can reveal the key. So its tables in
 * work are wiped; those of a valid one are public. */
static uov_result verdict(const uint8_t *value, const uint8_t *t, uov_evaluate_work *work) {
    if (ct_equal_declassified(value, t, UOV_ENTRY_BYTES)) {
        return UOV_OK;
    }
    wipe(work, sizeof *work);
    return UOV_INVALID;
}

/* Verification, step 2. */
static NO_INLINE uov_result verify_expanded(const uint8_t *s, const uint8_t *t, const uint8_t *pk) {
    uint8_t value[UOV_ENTRY_BYTES];
    WORKSPACE(uov_evaluate_work, work);
    if (work == NULL) {
        return UOV_NO_MEMORY;
    }
    uov_evaluate_var(value, s, (uov_source){.bytes = pk}, pk + UOV_PK_P3(UOV_CLASSIC), work, NULL);
    uov_result result = verdict(value, t, work);
    WORKSPACE_END(work, 0);
    return result;
}

/* The same, with key generation's step 2 a row at a time. */
static NO_INLINE uov_result verify_compact(const uint8_t *s, const uint8_t *t, const uint8_t *pk) {
    uint8_t value[UOV_ENTRY_BYTES];
    WORKSPACE(compact_work, work);
    if (work == NULL) {
        return UOV_NO_MEMORY;
    }
    aes_ctr_init(&work->stream, pk);
    uov_evaluate_var(value, s, (uov_source){.stream = &work->stream}, pk + UOV_PK_P3(UOV_PKC), &work->kernel,
                     &work->rows);
    uov_result result = aes_ctr_finish(&work->stream) ? UOV_NO_MEMORY : verdict(value, t, &work->kernel);
    WORKSPACE_END(work, 0);
    return result;
}

/* Verification, steps 1 and 2. */
MUST_CHECK static NO_INLINE uov_result uov_verify(uov_variant variant, const uint8_t *signature,
                                                  const shake256 *message, const uint8_t *pk) {
    /* The kernels read s more than once, and s^T P s' can be solved for s'. */
    uint8_t s[UOV_SIGNATURE_BYTES];
    uint8_t t[UOV_ENTRY_BYTES];
    ct_snapshot(s, signature, sizeof s);
    uov_result result = uov_target(t, message, s + UOV_SIGNATURE_BYTES - UOV_SALT_BYTES);
    if (result == UOV_OK) {
        result = variant == UOV_CLASSIC ? verify_expanded(s, t, pk) : verify_compact(s, t, pk);
    }
    if (result != UOV_OK) {
        wipe(s, sizeof s);
    }
    return result;
}

#endif
