/* Offline and online signing. Compiled once for each parameter set and backend. */
#include "token_core.h"

#include "ct.h"
#include "uov.h"
#include "wipe.h"

#include <string.h>

/* salt || vinegar = SHAKE256(label || sk_seed || moment || counter || ~sk_seed[0] || randomness). Ordinary
 * signing hashes a string with sk_seed[0] 33 bytes from its end, so the complement there keeps the two apart
 * whatever the message. */
static uov_result draw(uov_token *token, const uint8_t *sk_seed, token_nonce *nonce) {
    static const uint8_t label[] = "libpqov offline vinegar";
    uint8_t complement = (uint8_t)~sk_seed[0];
    shake256 hash;

    nonce->counter++;
    shake256_init(&hash);
    shake256_absorb(&hash, label, sizeof label);
    shake256_absorb(&hash, sk_seed, UOV_SK_SEED_BYTES);
    shake256_absorb(&hash, (const uint8_t *)&nonce->moment, sizeof nonce->moment);
    shake256_absorb(&hash, (const uint8_t *)&nonce->counter, sizeof nonce->counter);
    shake256_absorb(&hash, &complement, 1);
    shake256_absorb(&hash, nonce->randomness, sizeof nonce->randomness);
    return shake256_finish(&hash, (uint8_t *)token, offsetof(uov_token, y)) == 0 ? UOV_OK : UOV_NO_MEMORY;
}

static NO_INLINE uov_result make_token(uov_token *token, const uint8_t *sk, token_nonce *nonce,
                                       uov_token_work *work) {
    for (unsigned attempt = 0; attempt < 256; attempt++) {
        if (draw(token, sk, nonce) != UOV_OK) {
            return UOV_NO_MEMORY;
        }
        uov_system_from_key(&work->system, token->vinegar, sk + UOV_SK_P1, &work->kernel.sign);
        uint32_t invertible = uov_invert(&token->inverse, &work->system, &work->kernel.invert);
        /* Public: a singular attempt is thrown away, as in ordinary signing. */
        ct_declassify(&invertible, sizeof invertible);
        if (invertible) {
            memcpy(token->y, work->system.y, UOV_ENTRY_BYTES);
            token->intact = 1;
            return UOV_OK;
        }
    }
    return UOV_SINGULAR;
}

uov_result uov_make_token(void *token, const uint8_t *sk, token_nonce *nonce, void *work) {
    uov_result result = make_token(token, sk, nonce, work);
    if (result != UOV_OK) {
        wipe(token, sizeof(uov_token));
    }
    wipe_stack();
    return result;
}

static NO_INLINE void solve_with_token(uint8_t *x, uint8_t *t, const uov_token *token) {
    uov_apply_inverse_work work;
    for (size_t i = 0; i < UOV_ENTRY_BYTES; i++) {
        t[i] ^= token->y[i];
    }
    uov_apply_inverse(x, &token->inverse, t, &work);
}

uov_result uov_sign_with_token(uint8_t *signature, const shake256 *message, const uint8_t *sk,
                               const void *bytes) {
    const uov_token *token = bytes;
    /* On the stack for speed. It gets only x, which is public, and so is too large to be worth wiping. */
    uov_sign_work oil_work;
    uint8_t t[UOV_ENTRY_BYTES];
    uint8_t *x = signature + UOV_VINEGAR_BYTES;

    /* The token has long left the caches, and can come back while the message is hashed. */
    for (size_t at = 0; at < sizeof *token; at += CACHE_LINE) {
        PREFETCH((const uint8_t *)bytes + at);
    }
    uov_result result = uov_target(t, message, token->salt);
    if (result == UOV_OK) {
        solve_with_token(x, t, token);
        memcpy(signature, token->vinegar, UOV_VINEGAR_BYTES);
        uov_apply_oil(signature, sk + UOV_SK_O, x, &oil_work);
        memcpy(x + UOV_ENTRY_BYTES, token->salt, UOV_SALT_BYTES);
        /* If a signal handler has forked meanwhile, the child may now hold O x with no vinegar over it. */
        result = *(const volatile uint8_t *)&token->intact ? UOV_OK : UOV_INVALID;
    }
    if (result == UOV_OK) {
        /* Public: the finished signature. */
        ct_declassify(signature, UOV_SIGNATURE_BYTES);
    }
    wipe(t, sizeof t);
    wipe_stack();
    return result;
}
