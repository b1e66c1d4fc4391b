/* UOV's incremental verifier, unhardened. Every call keeps VERIFIER true, so they may come in any order. */
#ifndef PROOFS_INCREMENTAL_H
#define PROOFS_INCREMENTAL_H

#include "evaluation.h"
#include "m4/incremental.h"
#include "shake.h"

#define AT_START(work) ((work)->row == 0 && (work)->column == 0 && (work)->taken == 0)
#define LAST_HASH(key) (&(key)->hashes[0])

/* After so many bytes of the key. */
#define TAKING(key, count) (EVALUATING(&(key)->evaluation) && HAS_PARTIAL(key) && COUNTING(key, count))
#define HAS_PARTIAL(key) WRITTEN(&(key)->partial[0], UOV_ENTRY_BYTES)
#define COUNTING(key, count)                                                                                 \
    (\initialized(&(key)->partial_bytes) && \initialized(&(key)->bytes) && \initialized(&(key)->failed) &&   \
     (key)->partial_bytes < UOV_ENTRY_BYTES && (count) <= CRYPTO_PUBLICKEYBYTES &&                           \
     (!UOV_EXPANDED_PK && (count) < UOV_PK_SEED_BYTES ==> (key)->partial_bytes == (count) &&                 \
     AT_START(&(key)->evaluation)))
#define HAS_TAKEN(key, more) ((key)->bytes == \at((key)->bytes, Pre) + (more) && TAKING(key, (key)->bytes))
#define A_TAKE_CHANGES(key)                                                                                  \
    PROGRESS_OF(&(key)->evaluation), *SPAN(&(key)->partial[0], UOV_ENTRY_BYTES), (key)->partial_bytes,       \
     (key)->failed
#define TAKING_CHANGES(key) A_TAKE_CHANGES(key), (key)->bytes

#define WITNESS(verifier) (&(verifier)->witnesses[0])
#define HAS_RECORD(witness)                                                                                  \
    (\initialized(&(witness)->checks_fingerprint) && \initialized(&(witness)->message_bytes) &&              \
     \initialized(&(witness)->key_bytes) && WRITTEN(&(witness)->fingerprint[0], PQOV_FINGERPRINT_BYTES) &&        \
     WRITTEN(&(witness)->signature[0], CRYPTO_BYTES))
#define IS_COUNTED(verifier) (WITNESS(verifier)->key_bytes == (verifier)->core.bytes)
#define IS_OPEN(verifier)                                                                                    \
    (TAKING(&(verifier)->core, (verifier)->core.bytes) && HASHING(&WITNESS(verifier)->message) &&            \
     HASHING(LAST_HASH(&(verifier)->core)) && HAS_RECORD(WITNESS(verifier)) && IS_COUNTED(verifier))
#define HAS_FLAGS(witness) (\initialized(&(witness)->open) && \initialized(&(witness)->failed))
#define VERIFIER(verifier)                                                                                   \
    (\valid(verifier) && HAS_FLAGS(WITNESS(verifier)) && (WITNESS(verifier)->open != 0 ==> IS_OPEN(verifier)))
#define PIECE(whole, piece, len) (INPUT(piece, len) && \separated(whole, SPAN(piece, len)))

/*@ requires \valid(evaluation) && EVALUATING(evaluation) && AT_START(evaluation);
    requires INPUT(pk_seed, UOV_PK_SEED_BYTES);
    assigns PROGRESS_OF(evaluation), \result \from \nothing;
    ensures EVALUATING(evaluation); */
static int add_key_stream(uov_evaluate_work *evaluation, const uint8_t *pk_seed);

/*@ requires \valid(key) && TAKING(key, key->bytes);
    requires 0 < len <= CRYPTO_PUBLICKEYBYTES - key->bytes && PIECE(key, bytes, len);
    assigns A_TAKE_CHANGES(key), \result \from \nothing;
    ensures EVALUATING(&key->evaluation);
    ensures HAS_PARTIAL(key);
    ensures 0 < \result <= len && COUNTING(key, key->bytes + \result); */
static size_t take(uov_key_state *key, const uint8_t *bytes, size_t len);

#define TAKES_ALL                                                                                            \
    requires \valid(key) && TAKING(key, key->bytes);                                                         \
    requires len <= CRYPTO_PUBLICKEYBYTES - key->bytes && (len == 0 || PIECE(key, bytes, len));

/*@ TAKES_ALL
    assigns TAKING_CHANGES(key);
    ensures HAS_TAKEN(key, len); */
static void take_all(uov_key_state *key, const uint8_t *bytes, size_t len);

/*@ TAKES_ALL
    requires HASHING(LAST_HASH(key));
    assigns TAKING_CHANGES(key), STATE_OF(LAST_HASH(key));
    ensures HAS_TAKEN(key, len) && HASHING(LAST_HASH(key)); */
static void hash_and_take_all(uov_key_state *key, const uint8_t *bytes, size_t len);

/*@ requires w == 0 && \valid(verifier) && TAKING(&verifier->core, verifier->core.bytes);
    requires len <= CRYPTO_PUBLICKEYBYTES - verifier->core.bytes && PIECE(verifier, piece, len);
    requires HASHING(LAST_HASH(&verifier->core)) && \initialized(&WITNESS(verifier)->checks_fingerprint);
    assigns TAKING_CHANGES(&verifier->core), STATE_OF(LAST_HASH(&verifier->core)), \result \from \nothing;
    ensures HAS_TAKEN(&verifier->core, len) && HASHING(LAST_HASH(&verifier->core)); */
static int core_take_key(pqov_incremental *verifier, const uint8_t *piece, size_t len, size_t w);

/* VERIFIER again, a part at a time for the prover's sake. The public calls only hand their arguments on. */
#define IF_OPEN(part) ensures verifier != \null && WITNESS(verifier)->open != 0 ==> part;
#define TAKES_A_PIECE                                                                                        \
    requires w == 0 && (verifier == \null || VERIFIER(verifier));                                            \
    requires piece == \null || PIECE(verifier, piece, len);                                                  \
    ensures verifier == \null || HAS_FLAGS(WITNESS(verifier));                                               \
    IF_OPEN(TAKING(&verifier->core, verifier->core.bytes))                                                   \
    IF_OPEN(HASHING(&WITNESS(verifier)->message))                                                            \
    IF_OPEN(HASHING(LAST_HASH(&verifier->core)))                                                             \
    IF_OPEN(HAS_RECORD(WITNESS(verifier)))                                                                   \
    IF_OPEN(IS_COUNTED(verifier))

/*@ TAKES_A_PIECE */
static void take_message(pqov_incremental *verifier, const uint8_t *piece, size_t len, size_t w);

/*@ TAKES_A_PIECE */
static void take_key(pqov_incremental *verifier, const uint8_t *piece, size_t len, size_t w);

#endif
