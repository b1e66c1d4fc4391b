/* Signing, with an expanded secret key or straight from the seed. docs/architecture.md numbers the steps. */
#include "ct.h"
#include "kernel.h"
#include "uov.h"
#include "wipe.h"
#include "workspace.h"

#include <string.h>

typedef struct {
    uov_system system;
    union {
        uov_sign_work sign;
        uov_oil_work oil;
    } kernel;
    uint8_t t[UOV_ENTRY_BYTES];
    uint8_t signature[UOV_SIGNATURE_BYTES]; /* starts with the vinegar until O x is added */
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

/* Signing, step 2: SHAKE256(M || salt || sk_seed || ctr). */
static uov_result draw_vinegar(uint8_t *vinegar, const shake256 *message, const uint8_t *salt,
                               const uint8_t *sk_seed, uint8_t ctr) {
    shake256 hash;
    shake256_copy(&hash, message);
    shake256_absorb(&hash, salt, UOV_SALT_BYTES);
    shake256_absorb(&hash, sk_seed, UOV_SK_SEED_BYTES);
    shake256_absorb(&hash, &ctr, 1);
    return shake256_finish(&hash, vinegar, UOV_VINEGAR_BYTES) == 0 ? UOV_OK : UOV_NO_MEMORY;
}

/* Signing, steps 1 to 5. Leaves the signature in work. from_seed is NULL if sk is an expanded key. */
static NO_INLINE uov_result find_signature(sign_work *work, seed_work *from_seed, const shake256 *message,
                                           const uint8_t *given_salt, const uint8_t *sk) {
    const uint8_t *O = from_seed != NULL ? from_seed->seed.O : sk + UOV_SK_O;
    uint8_t *vinegar = work->signature;
    uint8_t *x = vinegar + UOV_VINEGAR_BYTES;
    uint8_t *salt = x + UOV_ENTRY_BYTES;

    /* One vinegar with two targets would reveal the key. */
    ct_snapshot(salt, given_salt, UOV_SALT_BYTES);
    if (uov_target(work->t, message, salt) != UOV_OK) {
        return UOV_NO_MEMORY;
    }
    for (unsigned ctr = 0; ctr < UOV_ATTEMPTS; ctr++) {
        if (draw_vinegar(vinegar, message, salt, sk, (uint8_t)ctr) != UOV_OK) {
            return UOV_NO_MEMORY;
        }
        if (from_seed != NULL) {
            uov_system_from_seed(&work->system, vinegar, O, &from_seed->stream, &from_seed->kernel,
                                 &from_seed->rows);
        } else {
            uov_system_from_key(&work->system, vinegar, sk + UOV_SK_P1, &work->kernel.sign);
        }
        for (size_t i = 0; i < UOV_ENTRY_BYTES; i++) {
            work->system.y[i] ^= work->t[i];
        }
        uint32_t invertible = uov_solve(x, &work->system, &work->kernel.sign);
        /* Public: a singular attempt is thrown away, and the retry count says nothing about the key. */
        ct_declassify(&invertible, sizeof invertible);
        if (invertible) {
            uov_apply_oil(vinegar, O, x, &work->kernel.oil);
            /* Public: the finished signature. */
            ct_declassify(work->signature, sizeof work->signature);
            return UOV_OK;
        }
    }
    return UOV_SINGULAR;
}

/* Signing, with its workspace and clean-up. */
static NO_INLINE uov_result sign_with_key(uint8_t *signature, const shake256 *message, const uint8_t *salt,
                                          const uint8_t *sk) {
    WORKSPACE(sign_work, work);
    uov_result result = work == NULL ? UOV_NO_MEMORY : find_signature(work, NULL, message, salt, sk);
    if (result == UOV_OK) {
        memcpy(signature, work->signature, UOV_SIGNATURE_BYTES);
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
        memcpy(signature, work->sign.signature, UOV_SIGNATURE_BYTES);
    }
    WORKSPACE_END(work, offsetof(seed_work, stream));
    wipe_stack();
    return result;
}

uov_result uov_sign(uov_variant variant, uint8_t *signature, const shake256 *message, const uint8_t *salt,
                    const uint8_t *sk) {
    return variant == UOV_PKC_SKC ? sign_with_seed(signature, message, salt, sk)
                                  : sign_with_key(signature, message, salt, sk);
}
