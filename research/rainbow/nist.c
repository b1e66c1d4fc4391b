/* The NIST API over one instance of Rainbow. Compiled for any CPU, so that it can refuse one. */
#include "pqov_backend_name.h"
#include "rainbow.h"
#include "symmetric.h"

#ifndef RAINBOW_BLOCK_DEPTH
#define RAINBOW_BLOCK_DEPTH 0
#endif
_Static_assert(RAINBOW_BLOCK_DEPTH >= 0 && RAINBOW_BLOCK_DEPTH <= 2, "block inversion goes no deeper");

typedef int core_variant;

typedef struct {
    uint8_t digest[HASH_BYTES];
    int is_hashed;
} message_state;

static void hash_message(message_state *state, const uint8_t *m, size_t mlen) {
    state->is_hashed = hash(state->digest, m, mlen);
}

static int are_same_messages(const message_state *a, const message_state *b) {
    return a->is_hashed && b->is_hashed && memcmp(a->digest, b->digest, HASH_BYTES) == 0;
}

#define CORE_HASHES_MESSAGES
#define release_message(state) (void)(state)

#define CORE_NEEDS rainbow_needs
#define CORE_PK_BYTES(variant) ((void)(variant), CRYPTO_PUBLICKEYBYTES)
#define CORE_SK_BYTES(variant) CRYPTO_SECRETKEYBYTES
#define CORE_SEED_BYTES SEED_BYTES
#define CORE_SALT_BYTES 0 /* the salt comes from the key and the message */

#define core_keypair(variant, pk, sk, seed) rainbow_keypair(pk, sk, seed)
#define core_sign(variant, sig, message, salt, sk)                                                           \
    ((void)(variant), (message)->is_hashed && rainbow_sign(sig, (message)->digest, sk, RAINBOW_BLOCK_DEPTH))
#define core_verify(variant, sig, message, pk)                                                               \
    ((void)(variant), (message)->is_hashed && rainbow_verify(sig, (message)->digest, pk))

#include "common/front.h"

#define NIST_VARIANT 0
#define NIST_SIGNATURE_FIRST 0
#include "common/nist_bodies.h"
