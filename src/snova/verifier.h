/* SNOVA's prepared verifiers. common/operations.h has the contracts.
 *
 * A verifier holds every public matrix expanded, in the form of parts/evaluated.h, which takes fewer
 * products. Apart from that it verifies as verify.h does. */
#ifndef SNOVA_VERIFIER_H
#define SNOVA_VERIFIER_H

#include "keys.h"
#include "parts/evaluated.h"

/* A prepared key has constants of its own unless the set's were at hand. */
typedef struct {
    const snova_constants *in_use;
    snova_constants own;
} key_constants;

static snova_result prepare_constants(key_constants *constants, snova_variant variant, const uint8_t *pk_seed,
                                      int may_share) {
    constants->in_use = may_share ? kept_constants(chosen_kernels()) : NULL;
    if (constants->in_use != NULL) {
        return SNOVA_OK;
    }
    constants->in_use = &constants->own;
    return make_constants(chosen_kernels(), variant, &constants->own, pk_seed) ? SNOVA_OK : SNOVA_NO_MEMORY;
}

typedef struct {
    uint8_t binding[SNOVA_BINDING_BYTES];
    EVALUATED_MATRIX(P[SNOVA_M], SNOVA_V + SNOVA_O, NL);
    key_constants constants;
} snova_verifier;

static size_t snova_op_verifier_bytes(int compressed) {
    return compressed ? 0 : sizeof(snova_verifier);
}

typedef struct {
    SNOVA_MATRIX(P, NL, NL + SNOVA_SLACK);
    evaluate_work evaluate;
    public_stream stream;
} new_verifier_work;

static snova_result fill_verifier(snova_verifier *verifier, snova_variant variant, const uint8_t *pk,
                                  int for_signer) {
    WORKSPACE(new_verifier_work, work);
    if (work == NULL) {
        return SNOVA_NO_MEMORY;
    }
    start_workspace(chosen_kernels(), work, sizeof *work);
    open_stream(&work->stream, chosen_kernels(), variant, pk);
    for (size_t k = 0; k < SNOVA_M; k++) {
        read_top_rows(&work->stream, WHOLE(work->P), k, 0, SNOVA_V);
        read_bottom_rows(&work->stream, VIEW(work->P, VL, 0), k, pk + SNOVA_PK_SEED_BYTES);
        evaluate_matrix(chosen_kernels(), (uint8_t *)&verifier->P[k], WHOLE(work->P), SNOVA_V + SNOVA_O, NL,
                        &work->evaluate);
    }
    const int read = close_stream(&work->stream) && binding_of(verifier->binding, pk);
    /* All of it is public, but a signer leaves nothing behind that was made from its seed. */
    WORKSPACE_END(work, for_signer ? sizeof *work : 0);
    return read ? prepare_constants(&verifier->constants, variant, pk, !for_signer) : SNOVA_NO_MEMORY;
}

static pqov_status snova_op_prepare_verifier(void *verifier, unsigned variant, const uint8_t *pk,
                                             const uint8_t *seed) {
    (void)seed;
    return status_of(fill_verifier(verifier, variant, pk, 0));
}

/* What a prepared key of either kind needs for its two products. */
typedef struct {
    evaluated_X X;
    union {
        struct {
            spread_work spread;
            SNOVA_MATRIX(W_transposed, LR, NL);
            evaluate_X_work evaluate;
        } start;
        struct {
            evaluated_product first;
            blocks_work second;
        } products;
    } as;
} evaluated_work;

/* Returns W^T, from a packed X of so many blocks. */
INLINE snova_factors start_products(const snova_kernels *kernels, uint8_t *room, const uint8_t *X,
                                    size_t blocks, int is_public, const snova_ring *ring,
                                    evaluated_work *work) {
    const snova_view W_transposed = WHOLE(work->as.start.W_transposed);
    spread(kernels, W_transposed, X, blocks, ring, &work->as.start.spread);
    evaluate_X(kernels, &work->X, &work->as.start.spread, blocks, is_public, &work->as.start.evaluate);
    return (is_public ? public_factors_of : factors_of)(kernels, room, W_transposed, LR, blocks * SNOVA_L);
}

typedef struct {
    verification state;
    union {
        evaluated_work evaluated;
        compare_work compare;
    } as;
} meeting_work;

/* Whether the state's signature meets its target. The room is for the factors of W. Unless the signature is
 * public, only the verdict reaches a branch or an address. */
static NO_INLINE snova_result meets_target(const snova_verifier *verifier, int is_public, uint8_t *room,
                                           meeting_work *work) {
    const snova_kernels *kernels = chosen_kernels();
    const snova_constants *constants = verifier->constants.in_use;
    evaluated_work *evaluated = &work->as.evaluated;
    const snova_factors W = start_products(kernels, room, work->state.signature, SNOVA_V + SNOVA_O, is_public,
                                           &constants->ring, evaluated);
    for (size_t k = 0; k < SNOVA_M; k++) {
        const snova_view W_P = times_evaluated(kernels, &evaluated->as.products.first, &evaluated->X,
                                               (const uint8_t *)&verifier->P[k], NL);
        make_blocks(kernels, &work->state.blocks, k, &W, W_P, &evaluated->as.products.second);
    }
    return compare_with_target(kernels, &work->state, constants, &work->as.compare);
}

typedef struct {
    SNOVA_PUBLIC_FACTORS(W, LR, NL);
    meeting_work meeting;
} verifier_work;

static pqov_status snova_op_verify_prepared(const uint8_t *sig, const shake256 *message,
                                            const void *verifier) {
    WORKSPACE(verifier_work, work);
    if (work == NULL) {
        return PQOV_ERR_MEMORY;
    }
    start_workspace(chosen_kernels(), work, sizeof *work);
    take_signature(&work->meeting.state, sig);
    const snova_result result =
        complete_target(&work->meeting.state.target, message, ((const snova_verifier *)verifier)->binding)
            ? meets_target(verifier, 1, work->W, &work->meeting)
            : SNOVA_NO_MEMORY;
    END_VERIFICATION(work, result);
    return status_of(result);
}

static keccak_vectors snova_op_keccak(void) {
    return (keccak_vectors){chosen_kernels()->keccak_states, chosen_kernels()->permute_states};
}

/* complete_target in two steps, for hashing side by side. The batch of hashes must end after each. */
typedef struct {
    uint8_t digest[SNOVA_DIGEST_BYTES], salt[SNOVA_SALT_BYTES];
    uint8_t ctr; /* only a vinegar's hash takes it */
    uint8_t t[EQUATIONS / 2];
} packed_target;

_Static_assert(offsetof(packed_target, ctr) == SNOVA_DIGEST_BYTES + SNOVA_SALT_BYTES, "hashed as one string");

static void queue_digest(hash_batch *hashes, packed_target *target, const shake256 *message,
                         const uint8_t *salt) {
    memcpy(target->salt, salt, SNOVA_SALT_BYTES);
    hash_batch_finish(hashes, target->digest, SNOVA_DIGEST_BYTES, message, NULL, 0);
}

/* Hashes a prefix, and then the first len bytes of the target. */
static void queue_after(hash_batch *hashes, uint8_t *out, size_t out_len, const uint8_t *prefix,
                        size_t prefix_len, const packed_target *target, size_t len) {
    shake256 start;
    shake256_init(&start);
    shake256_absorb(&start, prefix, prefix_len);
    hash_batch_finish(hashes, out, out_len, &start, (const uint8_t *)target, len);
}

static void queue_t(hash_batch *hashes, packed_target *target, const uint8_t *binding) {
    queue_after(hashes, target->t, sizeof target->t, binding, SNOVA_BINDING_BYTES, target,
                offsetof(packed_target, ctr));
}

/* meets_target for a signature whose target has been hashed. */
static snova_result meets_packed(const uint8_t *sig, const packed_target *target,
                                 const snova_verifier *verifier, int is_public, uint8_t *room,
                                 meeting_work *work) {
    take_signature(&work->state, sig);
    unpack(work->state.target.t, target->t, sizeof target->t);
    return meets_target(verifier, is_public, room, work);
}

/* One verification is a matrix product already, so a batch shares only the hashing and the workspace. */
typedef struct {
    verifier_work one;
    struct {
        uint8_t signature[SNOVA_SIGNATURE_BYTES];
        packed_target target;
    } each[SCHEME_MAX_BATCH];
} verify_batch_work;

static size_t snova_op_verify_work_bytes(size_t count, const void *verifier) {
    (void)count;
    (void)verifier;
    return sizeof(verify_batch_work);
}

static pqov_status snova_op_verify_batch(uint8_t *valid, const uint8_t *sigs, const shake256 *messages,
                                         size_t count, const void *prepared, hash_batch *hashes, void *room) {
    const snova_verifier *verifier = prepared;
    verify_batch_work *work = room;
    start_workspace(chosen_kernels(), &work->one, sizeof work->one);
    for (size_t k = 0; k < count; k++) {
        ct_snapshot(work->each[k].signature, sigs + k * SNOVA_SIGNATURE_BYTES, SNOVA_SIGNATURE_BYTES);
        queue_digest(hashes, &work->each[k].target, messages + k, work->each[k].signature + SNOVA_X_BYTES);
    }
    hash_batch_end(hashes);
    for (size_t k = 0; k < count; k++) {
        queue_t(hashes, &work->each[k].target, verifier->binding);
    }
    hash_batch_end(hashes);
    for (size_t k = 0; k < count; k++) {
        valid[k] = meets_packed(work->each[k].signature, &work->each[k].target, verifier, 1, work->one.W,
                                &work->one.meeting) == SNOVA_OK;
    }
    return PQOV_OK;
}

#endif
