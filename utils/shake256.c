/* The built-in SHAKE256: a sponge over Keccak-f that moves whole lanes wherever it can. */
#include "shake256.h"

#ifndef PQOV_SHAKE_OPENSSL
#include "ct.h"
#include "keccak.h"
#include "sponge.h"
#include "wipe.h"

#include <string.h>

#ifdef PQOV_KECCAK_HOOK
#define PERMUTE(state) ((state)->failed |= pqov_keccak_hook((state)->lanes) != 0)
#define HAS_FAILED(state) (state)->failed
#else
#define PERMUTE(state) keccak_permute((state)->lanes)
#define HAS_FAILED(state) 0
#endif

void shake256_init(shake256 *state) {
    memset(state, 0, sizeof *state);
}

void shake256_copy(shake256 *copy, const shake256 *state) {
    *copy = *state;
}

void shake256_absorb(shake256 *state, const uint8_t *bytes, size_t len) {
    /*@ loop invariant HASHING(state) && DONE(len) >= 0 && bytes == \at(bytes, Pre) + DONE(len);
        loop assigns bytes, len, STATE_OF(state); */
    while (len > 0) {
        const size_t step = MIN_OF(len, RATE - state->position);
        if (step == RATE) {
            add_block(state->lanes, bytes);
        } else {
            add_bytes(state->lanes, state->position, bytes, step);
        }
        bytes += step;
        len -= step;
        state->position += step;
        if (state->position == RATE) {
            PERMUTE(state);
            state->position = 0;
        }
    }
}

int shake256_finish(shake256 *state, uint8_t *out, size_t len) {
#ifdef PQOV_KECCAK_HOOK
    uint8_t *const start = out;
#endif
    add_padding(state->lanes, state->position);
    /*@ loop invariant HASHING(state) && FILLING(out, len);
        loop assigns out, len, state->lanes[0 .. 24], ALL_OF(out, len); */
    while (len > 0) {
        const size_t step = MIN_OF(len, RATE);
        PERMUTE(state);
        copy_out(out, state->lanes, step);
        out += step;
        len -= step;
    }
    const int status = HAS_FAILED(state) ? -1 : 0;
#ifdef PQOV_KECCAK_HOOK
    wipe(start, status == 0 ? 0 : (size_t)(out - start));
#endif
    shake256_release(state);
    return status;
}

/* Equal states give equal digests, so no permutation is needed. */
int shake256_finish_equal(shake256 *a, shake256 *b) {
    uint64_t difference = a->position ^ b->position;
    for (size_t i = 0; i < KECCAK_LANES; i++) {
        difference |= a->lanes[i] ^ b->lanes[i];
    }
    int equal = difference == 0 && !HAS_FAILED(a) && !HAS_FAILED(b);
    /* Public: the caller acts on it. */
    ct_declassify(&equal, sizeof equal);
    shake256_release(a);
    shake256_release(b);
    return equal;
}

void shake256_release(shake256 *state) {
    wipe(state, sizeof *state);
}

#ifndef PQOV_FIRMWARE
const char *shake256_routine(void) {
    return keccak_chosen()->name;
}
#endif

#endif
