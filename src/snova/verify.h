/* Verification. docs/how-it-works.md numbers the steps.
 *
 * The signature is spread into the matrix W of parts/public_map.h. For each public matrix P, the code
 * computes W^T P W and keeps its blocks. The terms of the public map are combinations of those blocks, and
 * their sums must equal the target. With a key in wire format, P comes from the public stream a few rows
 * at a time. */
#ifndef SNOVA_VERIFY_H
#define SNOVA_VERIFY_H

#include "parts/key_products.h"

typedef struct {
    uint8_t signature[SNOVA_SIGNATURE_BYTES];
    snova_target target;
    uint8_t value[EQUATIONS];
    map_blocks blocks;
} verification;

/* Comes first, so that all steps see the same bytes. */
static void take_signature(verification *state, const uint8_t *signature) {
    ct_snapshot(state->signature, signature, SNOVA_SIGNATURE_BYTES);
    memcpy(state->target.salt, state->signature + SNOVA_X_BYTES, SNOVA_SALT_BYTES);
}

/* Once the blocks are there. */
static snova_result compare_with_target(const snova_kernels *kernels, verification *state,
                                        const snova_constants *constants, compare_work *work) {
    for (size_t i = 0; i < SNOVA_O; i += GROUP_OUTPUTS) {
        finish_outputs(kernels, state->value, i, &state->blocks, constants, work);
    }
    return ct_equal_declassified(state->value, state->target.t, EQUATIONS) ? SNOVA_OK : SNOVA_INVALID;
}

/* A signature that is refused may be a signer's own faulty one, which can reveal the key. So all that was
 * made from it is wiped. */
#define END_VERIFICATION(work, result)                                                                       \
    do {                                                                                                     \
        WORKSPACE_END(work, (result) == SNOVA_OK ? 0 : sizeof *(work));                                      \
        if ((result) != SNOVA_OK) {                                                                          \
            wipe_stack();                                                                                    \
        }                                                                                                    \
    } while (0)

typedef struct {
    verification state;
    union {
        products_work products;
        compare_work compare;
    } as;
} verify_work;

MUST_CHECK static int multiply_stream(const snova_kernels *kernels, snova_variant variant,
                                      verification *state, const uint8_t *pk, const snova_ring *ring,
                                      products_work *work) {
    spread_signature(kernels, work->factors, state->signature, ring, work);
    open_stream(&work->as.pass.stream, kernels, variant, pk);
    for (size_t k = 0; k < SNOVA_M; k++) {
        multiply_matrix(kernels, &state->blocks, k, pk, work);
    }
    return close_stream(&work->as.pass.stream);
}

static NO_INLINE snova_result check_signature(const snova_kernels *kernels, snova_variant variant,
                                              const uint8_t *signature, const shake256 *message,
                                              const uint8_t *pk, const snova_constants *constants,
                                              verify_work *work) {
    uint8_t binding[SNOVA_BINDING_BYTES];
    start_workspace(kernels, work, sizeof *work);
    take_signature(&work->state, signature);
    const int multiplied =
        binding_of(binding, pk) && complete_target(&work->state.target, message, binding) &&
        multiply_stream(kernels, variant, &work->state, pk, &constants->ring, &work->as.products);
    return multiplied ? compare_with_target(kernels, &work->state, constants, &work->as.compare)
                      : SNOVA_NO_MEMORY;
}

static NO_INLINE snova_result verify_with_constants(const snova_kernels *kernels, snova_variant variant,
                                                    const uint8_t *signature, const shake256 *message,
                                                    const uint8_t *pk, const snova_constants *constants) {
    WORKSPACE(verify_work, work);
    const snova_result result =
        work == NULL ? SNOVA_NO_MEMORY
                     : check_signature(kernels, variant, signature, message, pk, constants, work);
    END_VERIFICATION(work, result);
    return result;
}

static NO_INLINE snova_result snova_verify(const snova_kernels *kernels, snova_variant variant,
                                           const uint8_t *signature, const shake256 *message,
                                           const uint8_t *pk) {
    constants_holder holder;
    const snova_constants *constants = hold_constants(&holder, kernels, variant, pk);
    const snova_result result =
        constants == NULL ? SNOVA_NO_MEMORY
                          : verify_with_constants(kernels, variant, signature, message, pk, constants);
    release_constants(&holder);
    return result;
}

#endif
