/* What the tokens of both schemes do alike. */
#ifndef PQOV_TOKEN_PARTS_H
#define PQOV_TOKEN_PARTS_H

#include "operations.h"

#define TOKEN_SEED_BYTES 32
#define TOKEN_LABEL "libpqov offline vinegar"
#define TOKEN_INPUT_BYTES                                                                                    \
    (sizeof TOKEN_LABEL + TOKEN_SEED_BYTES + sizeof(os_moment) + sizeof(uint64_t) + 1 +                      \
     sizeof((token_nonce *)0)->randomness)

/* salt || vinegar = SHAKE256(label || sk_seed || moment || counter || ~sk_seed[0] || randomness). UOV's
 * ordinary signing hashes a string with sk_seed[0] 33 bytes from its end, so the complement there keeps the
 * two apart whatever the message. SNOVA's hashes one of another length. Returns whether it could. */
MUST_CHECK static int draw_for_token(uint8_t *out, size_t len, const uint8_t sk_seed[TOKEN_SEED_BYTES],
                                     token_nonce *nonce) {
    uint8_t complement = (uint8_t)~sk_seed[0];
    shake256 hash;

    nonce->counter++;
    shake256_init(&hash);
    shake256_absorb(&hash, (const uint8_t *)TOKEN_LABEL, sizeof TOKEN_LABEL);
    shake256_absorb(&hash, sk_seed, TOKEN_SEED_BYTES);
    shake256_absorb(&hash, (const uint8_t *)&nonce->moment, sizeof nonce->moment);
    shake256_absorb(&hash, (const uint8_t *)&nonce->counter, sizeof nonce->counter);
    shake256_absorb(&hash, &complement, 1);
    shake256_absorb(&hash, nonce->randomness, sizeof nonce->randomness);
    return shake256_finish(&hash, out, len) == 0;
}

/* A token is checked by signing so many secret targets with it. What it computes is affine in the target, so
 * a wrong one is right for at most one target in q, and for all of them once in 2^32. */
#define TOKEN_PROBES(q) ((q) == 16 ? 8 : 4)

#endif
