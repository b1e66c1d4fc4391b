/* The randomness of a signature, made to differ between keys and algorithms even if the system's is stuck.
 *
 * Neither scheme hashes its parameter set or its variant into the vinegar, and SNOVA leaves out its public
 * seed too. So two keys with one secret seed would share a vinegar whenever they shared a salt, and that
 * reveals a secret vector. Hence every salt is the system's randomness plus a mask that follows from the
 * whole seed and the algorithm's name. */
#ifndef PQOV_SALTS_H
#define PQOV_SALTS_H

#include "arguments.h"
#include "common/secrets.h"

typedef struct {
    uint8_t bytes[SCHEME_MAX_SALT_BYTES];
} salt_mask;

/* The caller wipes the stack. */
static inline pqov_status derive_salt_mask(salt_mask *mask, const pqov_alg *alg, const uint8_t *sk) {
    return derive_from_seed(mask, sizeof *mask, sk, alg->set->seed_bytes, alg->name) ? PQOV_OK
                                                                                     : PQOV_ERR_MEMORY;
}

/* Draws count salts of len bytes, one after the other. */
static inline pqov_status draw_salts(uint8_t *salts, size_t count, size_t len, const salt_mask *mask) {
    REQUIRE(draw_random(salts, count * len));
    for (size_t k = 0; k < count; k++) {
        for (size_t i = 0; i < len; i++) {
            salts[k * len + i] ^= mask->bytes[i];
        }
    }
    return PQOV_OK;
}

#endif
