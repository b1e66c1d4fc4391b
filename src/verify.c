/* Verification, with an expanded or a compact public key. */
#include "ct.h"
#include "kernel.h"
#include "uov.h"
#include "workspace.h"

typedef struct {
    uov_evaluate_work kernel;
    aes_ctr stream;
    uov_stream_rows rows;
} compact_work;

_Static_assert(sizeof(compact_work) + CACHE_LINE <= (size_t)256 * 1024, "the heap limit that pqov.h states");

static NO_INLINE uov_result evaluate_expanded(uint8_t *value, const uint8_t *s, const uint8_t *pk) {
    WORKSPACE(uov_evaluate_work, work);
    if (work == NULL) {
        return UOV_NO_MEMORY;
    }
    uov_evaluate_var(value, s, (uov_source){.bytes = pk}, pk + UOV_PK_P3(UOV_CLASSIC), work, NULL);
    WORKSPACE_END(work, 0);
    return UOV_OK;
}

static NO_INLINE uov_result evaluate_compact(uint8_t *value, const uint8_t *s, const uint8_t *pk) {
    WORKSPACE(compact_work, work);
    if (work == NULL) {
        return UOV_NO_MEMORY;
    }
    aes_ctr_init(&work->stream, pk);
    uov_evaluate_var(value, s, (uov_source){.stream = &work->stream}, pk + UOV_PK_P3(UOV_PKC), &work->kernel,
                     &work->rows);
    int failed = aes_ctr_finish(&work->stream);
    WORKSPACE_END(work, 0);
    return failed ? UOV_NO_MEMORY : UOV_OK;
}

uov_result uov_verify(uov_variant variant, const uint8_t *signature, const shake256 *message,
                      const uint8_t *pk) {
    uint8_t t[UOV_ENTRY_BYTES];
    uint8_t value[UOV_ENTRY_BYTES];

    uov_result result = uov_target(t, message, signature + UOV_SIGNATURE_BYTES - UOV_SALT_BYTES);
    if (result == UOV_OK) {
        result = variant == UOV_CLASSIC ? evaluate_expanded(value, signature, pk)
                                        : evaluate_compact(value, signature, pk);
    }
    if (result != UOV_OK) {
        return result;
    }
    size_t differ = ct_mask_differ(value, t, UOV_ENTRY_BYTES);
    /* Public: the verdict, even on a secret message. */
    ct_declassify(&differ, sizeof differ);
    return differ ? UOV_INVALID : UOV_OK;
}
