/* The core of one parameter set and one backend, as the rest of libpqov calls it. uov.h has the contracts. */
#ifndef PQOV_INSTANCE_H
#define PQOV_INSTANCE_H

#include "os.h"
#include "scheme.h"
#include "shake256.h"

/* What makes a token's vinegar unlike any other. */
typedef struct {
    uint8_t randomness[32];
    os_moment moment; /* of the refill, should the randomness repeat */
    uint64_t counter; /* within the refill */
} token_nonce;

typedef struct {
    const char *backend;
    unsigned needs; /* CPU features, without which none of the functions may be called */
    int (*self_test)(void);
    uov_result (*keypair)(uov_variant variant, uint8_t *pk, uint8_t *sk, const uint8_t *sk_seed);
    uov_result (*expand_public)(uint8_t *pk, const uint8_t *compact_pk);
    uov_result (*sign)(uov_variant variant, uint8_t *signature, const shake256 *message, const uint8_t *salt,
                       const uint8_t *sk);
    uov_result (*verify)(uov_variant variant, const uint8_t *signature, const shake256 *message,
                         const uint8_t *pk);

    /* Offline signing, with an expanded sk. The caller wipes the workspace, and the token after one use.
     * make_token advances the nonce. sign_with_token gives UOV_INVALID, and a signature that must stay
     * secret, if the token was wiped while in use. */
    size_t token_bytes, token_work_bytes;
    uov_result (*make_token)(void *token, const uint8_t *sk, token_nonce *nonce, void *work);
    uov_result (*sign_with_token)(uint8_t *signature, const shake256 *message, const uint8_t *sk,
                                  const void *token);
} uov_instance;

#endif
