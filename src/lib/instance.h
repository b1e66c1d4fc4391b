/* The seam between libpqov and a scheme: one parameter set on one backend, as a table of functions.
 *
 * libpqov has checked every pointer and length. A variant is the scheme's own number for it. A message is a
 * SHAKE256 state that has absorbed it and nothing else, and is left as it is. After an error, outputs are
 * untouched or zero. Each function wipes its own workspaces, stack and registers. */
#ifndef PQOV_INSTANCE_H
#define PQOV_INSTANCE_H

#include "os.h"
#include "pqov.h"
#include "shake256.h"

/* No scheme's seed or salt is longer. */
#define INSTANCE_MAX_RANDOM_BYTES 64

/* What makes a token's vinegar unlike any other. */
typedef struct {
    uint8_t randomness[32];
    os_moment moment; /* of the refill, should the randomness repeat */
    uint64_t counter; /* within the refill */
} token_nonce;

typedef struct {
    const char *backend;
    unsigned needs; /* CPU features, without which none of the functions may be called */
    /* Whether the backend gives known answers on this CPU. NULL, like all that follows, if it leaves this set
     * to another. */
    int (*self_test)(void);

    /* Keys in wire format. The seed may lie in either output. */
    pqov_status (*keypair)(unsigned variant, uint8_t *pk, uint8_t *sk, const uint8_t *seed);
    /* Also writes the public key, unless pk is NULL. */
    pqov_status (*check_secret)(unsigned variant, uint8_t *pk, const uint8_t *sk);
    /* Only between the variants that the algorithm's row allows. */
    pqov_status (*convert_secret)(unsigned to, uint8_t *out, unsigned from, const uint8_t *sk);
    pqov_status (*convert_public)(unsigned to, uint8_t *out, unsigned from, const uint8_t *pk);
    /* The signature is written last, so it may overlap the salt. */
    pqov_status (*sign)(unsigned variant, uint8_t *sig, const shake256 *message, const uint8_t *salt,
                        const uint8_t *sk);
    pqov_status (*verify)(unsigned variant, const uint8_t *sig, const shake256 *message, const uint8_t *pk);

    /* Prepared keys: opaque blocks on a cache line boundary, which threads share. libpqov wipes a signer. */
    size_t signer_bytes, verifier_bytes;
    /* Unless verifier is NULL, also prepares the public key that the seed stands for. */
    pqov_status (*prepare_signer)(void *signer, void *verifier, unsigned variant, const uint8_t *sk);
    pqov_status (*prepare_verifier)(void *verifier, unsigned variant, const uint8_t *pk);
    pqov_status (*sign_prepared)(uint8_t *sig, const shake256 *message, const uint8_t *salt,
                                 const void *signer);
    pqov_status (*verify_prepared)(const uint8_t *sig, const shake256 *message, const void *verifier);

    /* Tokens, if make_token is not NULL. libpqov wipes the workspace, and a token after one use. */
    size_t token_bytes, token_work_bytes;
    /* Advances the nonce. */
    pqov_status (*make_token)(void *token, const void *signer, token_nonce *nonce, void *work);
    /* Returns whether it signed, which it does not if a fork has wiped the token meanwhile. */
    int (*sign_with_token)(uint8_t *sig, const shake256 *message, const void *signer, const void *token);
} instance;

#endif
