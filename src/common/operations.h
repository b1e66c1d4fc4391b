/* The seam between libpqov and a scheme: what one parameter set can do, as a table of functions.
 *
 * libpqov has checked every pointer and length. A variant is the scheme's own number for it. A message is a
 * SHAKE256 state that has absorbed it and nothing else, and is left as it is. After an error, outputs are
 * untouched or zero. Each function wipes its own workspaces, stack and registers. libpqov sets the
 * data-independent timing bit around those that see a secret. */
#ifndef PQOV_OPERATIONS_H
#define PQOV_OPERATIONS_H

#include "../include/pqov.h"
#include "hash_batch.h"
#include "os.h"
#include "shake256.h"

/* No scheme's seed, salt or signature is longer. */
#define SCHEME_MAX_SEED_BYTES 64
#define SCHEME_MAX_SALT_BYTES 32
#define SCHEME_MAX_SIGNATURE_BYTES 1024
#define SCHEME_MAX_BATCH 32
#define VERIFIER_SEED_BYTES 32

/* What makes a token's vinegar unlike any other. */
typedef struct {
    uint8_t randomness[SCHEME_MAX_SALT_BYTES];
    os_moment moment; /* of the refill, should the randomness repeat */
    uint64_t counter; /* within the refill */
} token_nonce;

typedef struct {
    /* Keys in wire format. The seed may lie in either output. */
    pqov_status (*keypair)(unsigned variant, uint8_t *pk, uint8_t *sk, const uint8_t *seed);
    /* Also writes the public key, unless pk is NULL. */
    pqov_status (*check_secret)(unsigned variant, uint8_t *pk, const uint8_t *sk);
    /* Only between the variants that the algorithm's row allows. */
    pqov_status (*convert_secret)(unsigned to, uint8_t *out, unsigned from, const uint8_t *sk);
    pqov_status (*convert_public)(unsigned to, uint8_t *out, unsigned from, const uint8_t *pk);
    /* The signature is written last, so it may overlap the salt. */
    pqov_status (*sign)(unsigned variant, uint8_t *sig, const shake256 *message, const uint8_t *salt,
                        const uint8_t *sk);
    pqov_status (*verify)(unsigned variant, const uint8_t *sig, const shake256 *message, const uint8_t *pk);

    /* Prepared keys: opaque blocks on a cache line boundary, which threads share. libpqov wipes the secret
     * ones. verifier_bytes is 0 for a form that the scheme does not have. */
    size_t (*signer_bytes)(void);
    size_t (*verifier_bytes)(int compressed);
    /* Whether a signer's own check of a signature is as exact as a verifier's. Otherwise it may miss a wrong
     * one once in 2^32. */
    int checks_exactly;
    /* Fills a block of zeros, and refuses a key that check_secret would. Unless verifier is NULL, as it is if
     * the signer checks exactly, also prepares the public key that the seed stands for. */
    pqov_status (*prepare_signer)(void *signer, void *verifier, unsigned variant, const uint8_t *sk);
    /* Compressed, by a secret that follows from the seed, unless that is NULL. */
    pqov_status (*prepare_verifier)(void *verifier, unsigned variant, const uint8_t *pk, const uint8_t *seed);
    /* Here and in a batch, a signature that fails the signer's check is withheld with PQOV_ERR_FAULT. */
    pqov_status (*sign_prepared)(uint8_t *sig, const shake256 *message, const uint8_t *salt,
                                 const void *signer);
    pqov_status (*verify_prepared)(const uint8_t *sig, const shake256 *message, const void *verifier);

    /* The backend's permutation, for hashing the messages of a batch. */
    keccak_vectors (*keccak)(void);

    /* Verifies up to SCHEME_MAX_BATCH signatures that follow each other, and sets each valid[k] to 1 or 0.
     * libpqov provides a workspace for the most that it will ask for, and wipes it and the stack. It also
     * lends a batch of hashes that has been started, and is empty. */
    size_t (*verify_work_bytes)(size_t count, const void *verifier);
    pqov_status (*verify_batch)(uint8_t *valid, const uint8_t *sigs, const shake256 *messages, size_t count,
                                const void *verifier, hash_batch *hashes, void *work);

    /* Up to batch signatures or tokens at a time. libpqov provides a workspace for the most that it will ask
     * for, and wipes it. After an error some of the signatures may have been written. */
    size_t batch;
    size_t (*batch_work_bytes)(size_t count);
    pqov_status (*sign_batch)(uint8_t *sigs, const shake256 *messages, const uint8_t *salts, size_t count,
                              const void *signer, void *work);

    /* Tokens, if make_tokens is not NULL. It advances the nonce. libpqov wipes a token after one use, and
     * after any error. */
    size_t token_bytes;
    pqov_status (*make_tokens)(void *const *tokens, size_t count, const void *signer, token_nonce *nonce,
                               void *work);
    /* PQOV_ERR_FAULT, except once in 2^32, unless the token and the signer's online part give a right
     * signature for every message. Takes the workspace that made the token. */
    pqov_status (*check_token)(const void *token, const void *signer, void *work);
    /* The online part: the first bytes of a signer, beyond which sign_with_token reads nothing. */
    size_t online_bytes;
    /* The signature is not checked, and is still secret. */
    pqov_status (*sign_with_token)(uint8_t *sig, const shake256 *message, const void *signer,
                                   const void *token);
} scheme_operations;

/* With verification alone, nothing else names these static functions, and the compiler drops them. */
#ifdef PQOV_VERIFY_ONLY
#define FOR_SIGNING(prefix, member) .member = (0 ? prefix##member : NULL)
#else
#define FOR_SIGNING(prefix, member) .member = prefix##member
#endif
#define FOR_ALL(prefix, member) .member = prefix##member

/* The functions of a table, for a scheme that names each after its member. */
#define OPERATIONS_NAMED(prefix)                                                                             \
    FOR_ALL(prefix, convert_public), FOR_ALL(prefix, verify), FOR_ALL(prefix, verifier_bytes),               \
        FOR_ALL(prefix, prepare_verifier), FOR_ALL(prefix, verify_prepared), FOR_ALL(prefix, keccak),        \
        FOR_ALL(prefix, verify_work_bytes), FOR_ALL(prefix, verify_batch), FOR_SIGNING(prefix, keypair),     \
        FOR_SIGNING(prefix, check_secret), FOR_SIGNING(prefix, convert_secret), FOR_SIGNING(prefix, sign),   \
        FOR_SIGNING(prefix, signer_bytes), FOR_SIGNING(prefix, prepare_signer),                              \
        FOR_SIGNING(prefix, sign_prepared), FOR_SIGNING(prefix, batch_work_bytes),                           \
        FOR_SIGNING(prefix, sign_batch), FOR_SIGNING(prefix, make_tokens), FOR_SIGNING(prefix, check_token), \
        FOR_SIGNING(prefix, sign_with_token)

#define ASSERT_FITS_LIBRARY(seed_bytes, salt_bytes, signature_bytes, batch)                                  \
    _Static_assert((seed_bytes) <= SCHEME_MAX_SEED_BYTES && (salt_bytes) <= SCHEME_MAX_SALT_BYTES &&         \
                       (signature_bytes) <= SCHEME_MAX_SIGNATURE_BYTES && (batch) <= SCHEME_MAX_BATCH,       \
                   "libpqov's buffers hold no more")

#endif
