/* A prepared signer: a secret key in the form that its instance likes best, its tokens, and a public key to
 * check with. */
#ifndef PQOV_SIGNER_H
#define PQOV_SIGNER_H

#include "algorithms.h"
#include "token_store.h"

struct pqov_signer {
    const parameter_set *set;
    const instance *code;
    void *verifier; /* NULL without PQOV_SIGNER_VERIFY */
    token_stores tokens;
    _Alignas(CACHE_LINE) uint8_t key[];
};

/* Signs with a token if there is one, and returns whether it did. */
static inline int signer_used_token(pqov_signer *signer, uint8_t *sig, const shake256 *message) {
    void *token = tokens_take(&signer->tokens);
    if (token == NULL) {
        return 0;
    }
    const int done = signer->code->sign_with_token(sig, message, signer->key, token);
    tokens_discard(token);
    return done;
}

static inline pqov_status signer_check(const pqov_signer *signer, const uint8_t *sig,
                                       const shake256 *message) {
    const pqov_status status = signer->code->verify_prepared(sig, message, signer->verifier);
    return status == PQOV_ERR_SIGNATURE ? PQOV_ERR_FAULT : status;
}

#endif
