/* UOV's offline and online signing. common/operations.h has the contracts.
 *
 * A token holds all of a signature that needs no message: a salt, a vinegar, y, and the inverse of L.
 * Signing with it hashes the message to t, and computes x = L^-1 (t + y) and O x.
 *
 * Shim, Lee and Koo invert only two half-size blocks of L. That would make a token about a tenth cheaper,
 * but each signature about a tenth slower, and the signature is what a token exists to speed up. */
#ifndef UOV_TOKENS_H
#define UOV_TOKENS_H

#include "batches.h"

typedef struct {
    /* These two are drawn as one string. */
    uint8_t salt[UOV_SALT_BYTES];
    uint8_t vinegar[UOV_VINEGAR_BYTES];
    uint8_t y[UOV_ENTRY_BYTES];
    uov_inverse inverse;
} uov_token;

static uov_result draw_token(uov_token *token, const uint8_t *sk_seed, token_nonce *nonce) {
    return draw_for_token((uint8_t *)token, offsetof(uov_token, y), sk_seed, nonce) ? UOV_OK : UOV_NO_MEMORY;
}

/* Returns whether the system was invertible, and so the token is done. */
static int completes(uov_token *token, batch_work *work) {
    const uov_system *system = &work->one.attempt.system;
    uint32_t invertible = uov_invert(&token->inverse, system, &work->solver.invert);
    /* Public: a singular attempt is thrown away, as in ordinary signing. */
    ct_declassify(&invertible, sizeof invertible);
    memcpy(token->y, system->y, UOV_ENTRY_BYTES);
    return invertible != 0;
}

static uov_result fill_one(uov_token *token, const uov_signer *signer, token_nonce *nonce, batch_work *work) {
    for (unsigned attempt = 0; attempt < UOV_ATTEMPTS; attempt++) {
        if (draw_token(token, signer->sk_seed, nonce) != UOV_OK) {
            return UOV_NO_MEMORY;
        }
        uov_system_from_prepared(&work->one.attempt.system, token->vinegar, secret_matrix(signer),
                                 &work->one.kernel.product);
        if (completes(token, work)) {
            return UOV_OK;
        }
    }
    return UOV_SINGULAR;
}

static NO_INLINE uov_result fill_tokens(void *const *tokens, size_t count, const uov_signer *signer,
                                        token_nonce *nonce, batch_work *work) {
    const int together = count >= SMALLEST_BATCH;
    for (size_t k = 0; together && k < count; k++) {
        uov_token *token = tokens[k];
        if (draw_token(token, signer->sk_seed, nonce) != UOV_OK) {
            return UOV_NO_MEMORY;
        }
        memcpy(work->drafts[k].signature, token->vinegar, UOV_VINEGAR_BYTES);
    }
    if (together) {
        multiply_drafts(work, count, secret_matrix(signer), UOV_SECRET_MATRIX);
    }
    for (size_t k = 0; k < count; k++) {
        uov_token *token = tokens[k];
        if (together) {
            uov_system_from_batch(&work->one.attempt.system, work->drafts[k].signature, k, &work->kernel);
        }
        const uov_result result =
            together && completes(token, work) ? UOV_OK : fill_one(token, signer, nonce, work);
        if (result != UOV_OK) {
            return result;
        }
    }
    return UOV_OK;
}

static pqov_status uov_op_make_tokens(void *const *tokens, size_t count, const void *signer,
                                      token_nonce *nonce, void *work) {
    return after_wiping(status_of(fill_tokens(tokens, count, signer, nonce, work)));
}

/* The s with P(s) = t. Its frame is small enough for wipe_stack. */
static NO_INLINE void apply_token(uint8_t *s, const uint8_t *t, const uint8_t *O, const uov_token *token) {
    union {
        uov_apply_inverse_work inverse;
        uov_oil_work oil;
    } work;
    uint8_t right_side[UOV_ENTRY_BYTES];
    uint8_t *x = s + UOV_VINEGAR_BYTES;

    memcpy(right_side, t, sizeof right_side);
    for (size_t i = 0; i < UOV_ENTRY_BYTES; i++) {
        right_side[i] ^= token->y[i];
    }
    uov_apply_inverse(x, &token->inverse, right_side, &work.inverse);
    memcpy(s, token->vinegar, UOV_VINEGAR_BYTES);
    uov_apply_oil(s, O, x, &work.oil);
}

static NO_INLINE uov_result probe_token(const uov_token *token, const uov_signer *signer,
                                        prepared_work *work) {
    for (size_t i = 0; i < COUNT_OF(signer->check.probes); i++) {
        apply_token(work->attempt.signature, signer->check.probes[i], signer->O, token);
        if (!passes_check(work->attempt.signature, signer->check.probes[i], signer, &work->kernel.product)) {
            return UOV_FAULT;
        }
    }
    return UOV_OK;
}

static pqov_status uov_op_check_token(const void *token, const void *signer, void *work) {
    return after_wiping(status_of(probe_token(token, signer, &((batch_work *)work)->one)));
}

static pqov_status uov_op_sign_with_token(uint8_t *sig, const shake256 *message, const void *signer,
                                          const void *stored) {
    const uov_token *token = stored;
    uint8_t *salt = sig + UOV_SIGNATURE_BYTES - UOV_SALT_BYTES;
    uint8_t t[UOV_ENTRY_BYTES];
    memcpy(salt, token->salt, UOV_SALT_BYTES);
    const uov_result result = uov_target(t, message, salt);
    apply_token(sig, t, ((const uov_signer *)signer)->O, token);
    return after_wiping(status_of(result));
}

#endif
