/* Signing with a secret key in wire format. docs/how-it-works.md numbers the steps.
 *
 * Each attempt draws a vinegar, builds the linear system for the oil, and tries to solve it.
 * parts/attempts.h has that loop. This file supplies the two ways to build the system: from the P1 and S
 * that an expanded key stores, or from O and the key stream when the key is only a seed. The signature
 * stays in the workspace until it is complete. */
#ifndef UOV_SIGN_H
#define UOV_SIGN_H

#include "parts/attempts.h"
#include "wipe.h"
#include "workspace.h"

#include <string.h>

typedef struct {
    uov_attempt attempt;
    uov_attempt_work kernel;
} sign_work;

typedef struct {
    sign_work sign;
    uov_expanded_seed seed;
    uov_seed_work kernel;
    /* Public from here on, and not wiped. */
    aes_ctr stream;
    uov_stream_rows rows;
} seed_work;

_Static_assert(sizeof(seed_work) + CACHE_LINE <= (size_t)256 * 1024, "the heap limit that pqov.h states");

static void system_of_key(uov_attempt *attempt, const void *sk, void *work) {
    uov_system_from_key(&attempt->system, attempt->signature, (const uint8_t *)sk + UOV_SK_P1,
                        &((sign_work *)work)->kernel.sign);
}

static void system_of_seed(uov_attempt *attempt, const void *O, void *context) {
    seed_work *work = context;
    uov_system_from_seed(&attempt->system, attempt->signature, O, &work->stream, &work->kernel, &work->rows);
}

/* Signing, steps 1 to 5. Leaves the signature in work. from_seed is NULL if sk is an expanded key. */
static NO_INLINE uov_result find_signature(sign_work *work, seed_work *from_seed, const shake256 *message,
                                           const uint8_t *salt, const uint8_t *sk) {
    uov_attempt *attempt = &work->attempt;
    if (uov_start_attempts(attempt, message, salt) != UOV_OK) {
        return UOV_NO_MEMORY;
    }
    if (from_seed == NULL) {
        return uov_make_attempts(attempt, 0, message, sk, sk + UOV_SK_O, &work->kernel, system_of_key, sk,
                                 work);
    }
    const uint8_t *O = from_seed->seed.O;
    return uov_make_attempts(attempt, 0, message, sk, O, &work->kernel, system_of_seed, O, from_seed);
}

/* Signing, with its workspace and clean-up. */
static NO_INLINE uov_result sign_with_key(uint8_t *signature, const shake256 *message, const uint8_t *salt,
                                          const uint8_t *sk) {
    WORKSPACE(sign_work, work);
    uov_result result = work == NULL ? UOV_NO_MEMORY : find_signature(work, NULL, message, salt, sk);
    if (result == UOV_OK) {
        uov_release(signature, work->attempt.signature);
    }
    WORKSPACE_END(work, sizeof *work);
    wipe_stack();
    return result;
}

/* The same after key generation's step 1, and with its step 2 a row at a time. */
static NO_INLINE uov_result sign_with_seed(uint8_t *signature, const shake256 *message, const uint8_t *salt,
                                           const uint8_t *sk) {
    WORKSPACE(seed_work, work);
    uov_result result = work == NULL ? UOV_NO_MEMORY : uov_expand_seed(&work->seed, sk);
    if (result == UOV_OK) {
        aes_ctr_init(&work->stream, work->seed.pk_seed);
        result = find_signature(&work->sign, work, message, salt, sk);
        if (aes_ctr_finish(&work->stream) != 0) {
            result = UOV_NO_MEMORY;
        }
    }
    if (result == UOV_OK) {
        uov_release(signature, work->sign.attempt.signature);
    }
    WORKSPACE_END(work, offsetof(seed_work, stream));
    wipe_stack();
    return result;
}

/* Writes the signature last, and only on success. */
MUST_CHECK static uov_result uov_sign(uov_variant variant, uint8_t *signature, const shake256 *message,
                                      const uint8_t *salt, const uint8_t *sk) {
    return variant == UOV_PKC_SKC ? sign_with_seed(signature, message, salt, sk)
                                  : sign_with_key(signature, message, salt, sk);
}

#endif
