/* Offline and online signing for one instance. A token is everything of a signature that needs no message. */
#ifndef PQOV_TOKEN_CORE_H
#define PQOV_TOKEN_CORE_H

#include "instance.h"
#include "kernel_inverse.h"

#define uov_make_token UOV_INSTANCE(make_token)
#define uov_sign_with_token UOV_INSTANCE(sign_with_token)

typedef struct {
    /* These two are drawn as one string. */
    uint8_t salt[UOV_SALT_BYTES];
    uint8_t vinegar[UOV_VINEGAR_BYTES];
    uint8_t y[UOV_ENTRY_BYTES];
    uov_inverse inverse;
    uint8_t intact; /* 1, until a fork wipes the token */
} uov_token;

typedef struct {
    uov_system system;
    union {
        uov_sign_work sign;
        uov_invert_work invert;
    } kernel;
} uov_token_work;

/* instance.h has the contracts. */
uov_result uov_make_token(void *token, const uint8_t *sk, token_nonce *nonce, void *work);
uov_result uov_sign_with_token(uint8_t *signature, const shake256 *message, const uint8_t *sk,
                               const void *token);

#endif
