/* Verification. docs/how-it-works.md numbers the steps.
 *
 * The signature is spread into the matrix W of parts/public_map.h. For each public matrix P, the code
 * computes W^T P W and keeps its blocks. The terms of the public map are combinations of those blocks, and
 * their sums must equal the target. With a key in wire format, P comes from the public stream a few rows
 * at a time. */
#ifndef SNOVA_VERIFY_H
#define SNOVA_VERIFY_H

#include "parts/public_map.h"

typedef struct {
    uint8_t signature[SNOVA_SIGNATURE_BYTES];
    snova_target target;
    uint8_t value[EQUATIONS];
    map_blocks blocks;
} verification;

typedef struct {
    terms_room room;
    map_work map;
} compare_work;

/* Comes first, so that all steps see the same bytes. */
static void take_signature(verification *state, const uint8_t *signature) {
    ct_snapshot(state->signature, signature, SNOVA_SIGNATURE_BYTES);
    memcpy(state->target.salt, state->signature + SNOVA_X_BYTES, SNOVA_SALT_BYTES);
}

/* Once the blocks are there. */
static snova_result compare_with_target(const snova_kernels *kernels, verification *state,
                                        const snova_constants *constants, compare_work *work) {
    for (size_t i = 0; i < SNOVA_O; i += GROUP_OUTPUTS) {
        sum_terms(kernels, state->value + i * LR, &state->blocks,
                  terms_of(kernels, constants, i, &work->room), &work->map);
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
    SNOVA_PUBLIC_FACTORS(factors, LR, NL);
    SNOVA_MATRIX(W_P, LR, NL); /* W^T at first */
    union {
        spread_work spread;
        struct {
            stream_chunk chunk;
            blocks_work blocks;
            public_stream stream;
        } pass;
    } as;
} products_work;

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
    const snova_view W_P = WHOLE(work->W_P);
    spread(kernels, W_P, state->signature, SNOVA_V + SNOVA_O, ring, &work->as.spread);
    const snova_factors W = public_factors_of(kernels, work->factors, W_P, LR, NL);
    snova_factors W_of_oil = W;
    W_of_oil.first = VL;
    W_of_oil.count = OL;
    open_stream(&work->as.pass.stream, kernels, variant, pk);
    for (size_t k = 0; k < SNOVA_M; k++) {
        times_top_rows(&work->as.pass.stream, W_P, W, k, &work->as.pass.chunk);
        read_bottom_rows(&work->as.pass.stream, WHOLE(work->as.pass.chunk.rows), k, pk + SNOVA_PK_SEED_BYTES);
        kernels->multiply(W_P, &W_of_oil, WHOLE(work->as.pass.chunk.rows), NL, 1);
        make_blocks(kernels, &state->blocks, k, &W, W_P, &work->as.pass.blocks);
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
