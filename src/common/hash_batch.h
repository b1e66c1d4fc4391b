/* SHAKE256 on several inputs side by side, one in each word of a vector.
 *
 * A caller starts a batch, adds any number of hashes, and ends it. Each hash runs until it needs a
 * permutation, and then waits until the vector is full. One that is done makes room for the next, so lengths
 * may differ. Inputs must stay as they are, and outputs may not be read, until the batch has ended.
 *
 * Branches depend only on lengths. The caller wipes the batch and the stack. */
#ifndef PQOV_HASH_BATCH_H
#define PQOV_HASH_BATCH_H

#include "keccak.h"
#include "shake256.h"

#define hash_batch_queue PQOV_SYMBOL(hash_batch_queue)
#define hash_batch_drain PQOV_SYMBOL(hash_batch_drain)

#define MOST_KECCAK_STATES 8

/* Keccak-f on so many states at once. Word k of state s is lanes[k * states + s]. */
typedef struct {
    size_t states;
    void (*permute)(uint64_t *lanes);
} keccak_vectors;

/* One hash. It absorbs in, and then either writes its output or leaves its state in unfinished. */
typedef struct {
    shake256 state;
    const uint8_t *in;
    uint8_t *out;
    size_t in_len, out_len;
    shake256 *unfinished;
    int is_padded;
} queued_hash;

typedef struct hash_batch hash_batch;

/* For the functions below. A start of NULL is the empty message. */
typedef void hash_queuer(hash_batch *batch, const shake256 *start, const uint8_t *in, size_t in_len,
                         uint8_t *out, size_t out_len, shake256 *unfinished);
hash_queuer hash_batch_queue;
void hash_batch_drain(hash_batch *batch);

struct hash_batch {
    _Alignas(CACHE_LINE) uint64_t lanes[KECCAK_LANES * MOST_KECCAK_STATES];
    keccak_vectors keccak;
    /* Only hash_batch_start names these two, so a program that never starts a batch is linked without them.
     */
    hash_queuer *queue;
    void (*drain)(hash_batch *batch);
    unsigned waiting; /* a bit for each of the hashes */
    queued_hash hashes[MOST_KECCAK_STATES];
};

static inline void hash_batch_start(hash_batch *batch, keccak_vectors keccak) {
    batch->keccak = keccak;
    batch->queue = hash_batch_queue;
    batch->drain = hash_batch_drain;
    batch->waiting = 0;
}

/* state becomes that of this message. */
static inline void hash_batch_absorb(hash_batch *batch, shake256 *state, const uint8_t *msg, size_t len) {
    if (batch->keccak.states > 1) {
        batch->queue(batch, NULL, msg, len, NULL, 0, state);
    } else {
        shake256_init(state);
        shake256_absorb(state, msg, len);
    }
}

/* out = SHAKE256(M || tail), where start has absorbed M, and is left as it is. out_len is not 0. */
static inline void hash_batch_finish(hash_batch *batch, uint8_t *out, size_t out_len, const shake256 *start,
                                     const uint8_t *tail, size_t tail_len) {
    if (batch->keccak.states > 1) {
        batch->queue(batch, start, tail, tail_len, out, out_len, NULL);
    } else {
        shake256 hash;
        shake256_copy(&hash, start);
        shake256_absorb(&hash, tail, tail_len);
        /* Only OpenSSL's SHAKE can fail, and libpqov never has that. */
        const int failed = shake256_finish(&hash, out, out_len);
        (void)failed;
    }
}

/* More hashes may be added afterwards. */
static inline void hash_batch_end(hash_batch *batch) {
    if (batch->keccak.states > 1) {
        batch->drain(batch);
    }
}

#endif
