/* The queue behind hash_batch.h. It is compiled once, for any CPU, and calls the backend to permute. */
#include "hash_batch.h"

#include "sponge.h"

/* Takes a hash as far as its next permutation. Returns 0 if it needs no more. */
static unsigned advance(queued_hash *hash) {
    shake256 *state = &hash->state;
    if (hash->is_padded) {
        const size_t step = MIN_OF(hash->out_len, RATE);
        copy_out(hash->out, state->lanes, step);
        hash->out += step;
        hash->out_len -= step;
        return hash->out_len > 0;
    }
    if (hash->in_len >= RATE - state->position) {
        const size_t step = RATE - state->position;
        if (step == RATE) {
            add_block(state->lanes, hash->in);
        } else {
            add_bytes(state->lanes, state->position, hash->in, step);
        }
        hash->in += step;
        hash->in_len -= step;
        state->position = 0;
        return 1;
    }
    add_bytes(state->lanes, state->position, hash->in, hash->in_len);
    state->position += hash->in_len;
    if (hash->unfinished != NULL) {
        *hash->unfinished = *state;
        return 0;
    }
    add_padding(state->lanes, state->position);
    hash->is_padded = 1;
    return 1;
}

/* A hash that waits alone is quicker without vectors. */
static void permute_waiting(hash_batch *batch) {
    const size_t states = batch->keccak.states;
    const unsigned waiting = batch->waiting;
    const int is_alone = (waiting & (waiting - 1)) == 0;
    for (size_t s = 0; !is_alone && s < states; s++) {
        for (size_t k = 0; k < KECCAK_LANES; k++) {
            batch->lanes[k * states + s] = waiting >> s & 1 ? batch->hashes[s].state.lanes[k] : 0;
        }
    }
    if (!is_alone) {
        batch->keccak.permute(batch->lanes);
    }
    for (size_t s = 0; s < states; s++) {
        uint64_t *lanes = batch->hashes[s].state.lanes;
        if (!(waiting >> s & 1)) {
            continue;
        }
        if (is_alone) {
            keccak_permute(lanes);
        }
        for (size_t k = 0; !is_alone && k < KECCAK_LANES; k++) {
            lanes[k] = batch->lanes[k * states + s];
        }
        batch->waiting ^= !advance(&batch->hashes[s]) << s;
    }
}

void hash_batch_queue(hash_batch *batch, const shake256 *start, const uint8_t *in, size_t in_len,
                      uint8_t *out, size_t out_len, shake256 *unfinished) {
    const unsigned s = (unsigned)__builtin_ctz(~batch->waiting);
    queued_hash *hash = &batch->hashes[s];
    hash->state = start == NULL ? (shake256){0} : *start;
    hash->in = in;
    hash->out = out;
    hash->in_len = in_len;
    hash->out_len = out_len;
    hash->unfinished = unfinished;
    hash->is_padded = 0;
    batch->waiting |= advance(hash) << s;
    while (batch->waiting == (1U << batch->keccak.states) - 1) {
        permute_waiting(batch);
    }
}

void hash_batch_drain(hash_batch *batch) {
    while (batch->waiting != 0) {
        permute_waiting(batch);
    }
}
