/* UOV's keys in wire format, and its one-shot calls, as libpqov's table needs them.
 *
 * Checking or converting a secret key means deriving it again from its seed, and comparing the result.
 * common/operations.h has the contracts. */
#ifndef UOV_KEYS_H
#define UOV_KEYS_H

#include "common/operations.h"
#include "ct.h"
#include "keygen.h"
#include "sign.h"
#include "verify.h"
#include "workspace.h"

#include <string.h>

static pqov_status status_of(uov_result result) {
    switch (result) {
    case UOV_OK:
        return PQOV_OK;
    case UOV_INVALID:
        return PQOV_ERR_SIGNATURE;
    case UOV_SINGULAR: /* with a sound key, less likely than 2^-1000 */
        return PQOV_ERR_SECRET_KEY;
    case UOV_FAULT:
        return PQOV_ERR_FAULT;
    case UOV_NO_MEMORY:
        break;
    }
    return PQOV_ERR_MEMORY;
}

static NO_INLINE pqov_status uov_op_keypair(unsigned variant, uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    return status_of(uov_keypair(variant, pk, sk, seed));
}

/* Checks sk against its seed and, unless pk is NULL, writes its public key. The first copy_len bytes of the
 * key as it was checked go to copy. */
static NO_INLINE pqov_status derive_and_compare(unsigned variant, uint8_t *pk, const uint8_t *sk,
                                                uint8_t *copy, size_t copy_len) {
    const size_t len = UOV_SK_BYTES(variant);
    uint8_t *sound_sk = workspace_new(len);
    pqov_status status = sound_sk == NULL ? PQOV_ERR_MEMORY : uov_op_keypair(variant, pk, sound_sk, sk);
    if (status == PQOV_OK && !ct_equal_declassified(sk, sound_sk, len)) {
        status = PQOV_ERR_SECRET_KEY;
        if (pk != NULL) {
            memset(pk, 0, UOV_PK_BYTES(variant));
        }
    }
    if (status == PQOV_OK && copy != NULL) {
        memcpy(copy, sound_sk, copy_len);
    }
    workspace_free(sound_sk, len);
    return status;
}

/* Even a plain copy leaves secrets in registers, and on the stack if a signal comes. */
static pqov_status after_wiping(pqov_status status) {
    wipe_stack();
    return status;
}

static pqov_status uov_op_check_secret(unsigned variant, uint8_t *pk, const uint8_t *sk) {
    if (pk == NULL && variant == UOV_PKC_SKC) {
        return PQOV_OK; /* any seed is sound */
    }
    return after_wiping(derive_and_compare(variant, pk, sk, NULL, 0));
}

static pqov_status uov_op_convert_secret(unsigned to, uint8_t *out, unsigned from, const uint8_t *sk) {
    if (from != UOV_PKC_SKC) {
        return after_wiping(derive_and_compare(from, NULL, sk, out, UOV_SK_BYTES(to)));
    }
    if (to != UOV_PKC_SKC) {
        return uov_op_keypair(to, NULL, out, sk);
    }
    memcpy(out, sk, UOV_SK_SEED_BYTES);
    return after_wiping(PQOV_OK);
}

static pqov_status uov_op_convert_public(unsigned to, uint8_t *out, unsigned from, const uint8_t *pk) {
    if (to == UOV_CLASSIC && from != UOV_CLASSIC) {
        return status_of(uov_expand_public(out, pk));
    }
    memcpy(out, pk, UOV_PK_BYTES(from));
    return PQOV_OK;
}

static pqov_status uov_op_sign(unsigned variant, uint8_t *sig, const shake256 *message, const uint8_t *salt,
                               const uint8_t *sk) {
    return status_of(uov_sign(variant, sig, message, salt, sk));
}

static pqov_status uov_op_verify(unsigned variant, const uint8_t *sig, const shake256 *message,
                                 const uint8_t *pk) {
    return status_of(uov_verify(variant, sig, message, pk));
}

#endif
