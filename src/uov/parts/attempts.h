/* The steps that every way of signing shares. docs/how-it-works.md numbers them.
 *
 * An attempt draws a vinegar, has the caller build the linear system for it, and solves that. If the
 * system is singular, the next attempt takes the next counter. The signature is assembled in place, over
 * the vinegar. */
#ifndef UOV_ATTEMPTS_H
#define UOV_ATTEMPTS_H

#include "ct.h"
#include "hashing.h"
#include "uov/kernels.h"

typedef struct {
    uov_system system;
    uint8_t t[UOV_ENTRY_BYTES];
    uint8_t signature[UOV_SIGNATURE_BYTES]; /* starts with the vinegar until O x is added */
} uov_attempt;

typedef union {
    uov_sign_work sign;
    uov_oil_work oil;
} uov_attempt_work;

static inline uint8_t *uov_salt_of(uov_attempt *attempt) {
    return attempt->signature + UOV_SIGNATURE_BYTES - UOV_SALT_BYTES;
}

/* Signing, step 1. The salt is read once, since one vinegar with two targets would reveal the key. */
MUST_CHECK static inline uov_result uov_start_attempts(uov_attempt *attempt, const shake256 *message,
                                                       const uint8_t *salt) {
    ct_snapshot(uov_salt_of(attempt), salt, UOV_SALT_BYTES);
    return uov_target(attempt->t, message, uov_salt_of(attempt));
}

/* The right-hand side of step 4. */
static inline void uov_add_target(uov_system *system, const uint8_t *t) {
    for (size_t i = 0; i < UOV_ENTRY_BYTES; i++) {
        system->y[i] ^= t[i];
    }
}

/* Steps 4 and 5, once step 3 has made the system of the vinegar that s starts with. Returns whether L was
 * invertible and s is done. */
static inline int uov_finish_attempt(uint8_t *s, uov_system *system, const uint8_t *t, const uint8_t *O,
                                     uov_attempt_work *work) {
    uint8_t *x = s + UOV_VINEGAR_BYTES;
    uov_add_target(system, t);
    uint32_t invertible = uov_solve(x, system, &work->sign);
    /* Public: a singular attempt is thrown away, and the retry count says nothing about the key. */
    ct_declassify(&invertible, sizeof invertible);
    if (invertible) {
        uov_apply_oil(s, O, x, &work->oil);
    }
    return invertible != 0;
}

/* Step 3, in whichever way the key allows: makes the attempt's system from its vinegar. */
typedef void uov_system_maker(uov_attempt *attempt, const void *key, void *work);

/* Steps 2 to 5, from this counter on. Leaves the signature in the attempt. */
INLINE uov_result uov_make_attempts(uov_attempt *attempt, unsigned ctr, const shake256 *message,
                                    const uint8_t *sk_seed, const uint8_t *O, uov_attempt_work *kernel,
                                    uov_system_maker *make_system, const void *key, void *work) {
    for (; ctr < UOV_ATTEMPTS; ctr++) {
        if (uov_draw_vinegar(attempt->signature, message, uov_salt_of(attempt), sk_seed, (uint8_t)ctr) !=
            UOV_OK) {
            return UOV_NO_MEMORY;
        }
        make_system(attempt, key, work);
        if (uov_finish_attempt(attempt->signature, &attempt->system, attempt->t, O, kernel)) {
            return UOV_OK;
        }
    }
    return UOV_SINGULAR;
}

static inline void uov_release(uint8_t *signature, const uint8_t *made) {
    /* Public: the finished signature. */
    ct_declassify(made, UOV_SIGNATURE_BYTES);
    memcpy(signature, made, UOV_SIGNATURE_BYTES);
}

#endif
