/* SNOVA's prepared signers. common/operations.h has the contracts.
 *
 * A signer holds a verifier of its own, and verifies each signature in constant time before releasing it. The
 * two share nothing, not even the constants of the set, so that no damage can mislead both. */
#ifndef SNOVA_SIGNER_H
#define SNOVA_SIGNER_H

#include "common/secrets.h"
#include "common/token_parts.h"
#include "parts/expanded_key.h"
#include "verifier.h"

typedef struct {
    snova_secret secret;                            /* the online part */
    EVALUATED_MATRIX(F[SNOVA_M], SNOVA_V, NL + OL); /* P11, F12 and F21^T side by side */
    key_constants constants;
    snova_verifier verifier;
    uint8_t probes[TOKEN_PROBES(16)][EQUATIONS / 2]; /* the targets that tokens are checked on */
} snova_signer;

static size_t snova_op_signer_bytes(void) {
    return sizeof(snova_signer);
}

typedef struct {
    evaluate_work evaluate;
    expand_work expand;
} new_signer_work;

static NO_INLINE snova_result fill_signer(snova_signer *signer, snova_variant variant, const uint8_t *sk,
                                          new_signer_work *work) {
    const snova_kernels *kernels = chosen_kernels();
    keygen_work *keys = &work->expand.keys;
    start_workspace(kernels, work, offsetof(new_signer_work, expand.keys));
    const snova_result result = derive_keys(kernels, variant, sk, FROM_SECRET_KEY, keys);
    if (result != SNOVA_OK) {
        return result;
    }
    signer->secret = keys->secret;
    open_stream(&keys->stream, kernels, variant, keys->pk.bytes);
    for (size_t k = 0; k < SNOVA_M; k++) {
        expand_matrix(&work->expand, k);
        evaluate_matrix(kernels, (uint8_t *)&signer->F[k], WHOLE(work->expand.F), SNOVA_V, NL + OL,
                        &work->evaluate);
    }
    const int read =
        close_stream(&keys->stream) && derive_from_seed(signer->probes, sizeof signer->probes,
                                                        signer->secret.sk, SNOVA_SEED_BYTES, "checks");
    /* Had T been damaged while the keys were derived, they would agree with each other and still be wrong. */
    if (!read || !draw_oil(kernels, &keys->secret, &keys->ring, &keys->as.oil)) {
        return SNOVA_NO_MEMORY;
    }
    if (!ct_equal_declassified((const uint8_t *)&keys->secret, (const uint8_t *)&signer->secret,
                               sizeof keys->secret)) {
        return SNOVA_FAULT;
    }
    return prepare_constants(&signer->constants, variant, keys->pk.bytes, 1);
}

static pqov_status snova_op_prepare_signer(void *signer, void *verifier, unsigned variant,
                                           const uint8_t *sk) {
    (void)verifier;
    WORKSPACE(new_signer_work, work);
    snova_result result = work == NULL ? SNOVA_NO_MEMORY : fill_signer(signer, variant, sk, work);
    if (result == SNOVA_OK) {
        result = fill_verifier(&((snova_signer *)signer)->verifier, variant, work->expand.keys.pk.bytes, 1);
    }
    WORKSPACE_END(work, offsetof(new_signer_work, expand) + EXPAND_SECRET_BYTES);
    wipe_stack();
    return status_of(result);
}

#endif
