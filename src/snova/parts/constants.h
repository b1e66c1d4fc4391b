/* Where the constants come from, and how long they are kept: in round 3 they are the set's, and in round 2
 * the key's. */
#ifndef SNOVA_CONSTANTS_H
#define SNOVA_CONSTANTS_H

#include "hashing.h"
#include "public_stream.h"
#include "terms.h"
#include "workspace.h"

/* The stream comes in whole blocks, which may start before the constants and end after them. */
typedef struct {
    uint8_t bytes[CONSTANT_BYTES + (SNOVA_ROUND == 2 ? (1 + SNOVA_STREAM_BLOCKS) * SHAKE128_BLOCK_BYTES : 0)];
} packed_constants;

MUST_CHECK static NO_INLINE int read_constants(const snova_kernels *kernels, snova_variant variant,
                                               packed_constants *out, const uint8_t *pk_seed) {
    if (SNOVA_ROUND == 3) {
        return hash_of(out->bytes, CONSTANT_BYTES, (const uint8_t *)"SNOVA_ABQ_2", SNOVA_L == 2 ? 11 : 9);
    }
    WORKSPACE(public_stream, stream);
    if (stream == NULL) {
        return 0;
    }
    open_stream(stream, kernels, variant, pk_seed);
    const size_t skip = place_in_block(variant, CONSTANTS_AT / 2);
    generate(stream, out->bytes, CONSTANTS_AT / 2 - skip, skip + CONSTANT_BYTES);
    memmove(out->bytes, out->bytes + skip, CONSTANT_BYTES);
    const int read = close_stream(stream);
    WORKSPACE_END(stream, 0);
    return read;
}

/* make_constants returns whether it could. terms_of gives the group that starts with an output, for which it
 * may use the room. terms_of_map gives as much of it as sum_terms needs. A holder owns whatever
 * hold_constants needed, until release_constants. */
#if SNOVA_SMALL

typedef struct {
    snova_ring ring;
    packed_constants packed;
} snova_constants, constants_holder;

typedef snova_terms terms_room;

MUST_CHECK static int make_constants(const snova_kernels *kernels, snova_variant variant,
                                     snova_constants *out, const uint8_t *pk_seed) {
    make_ring(kernels, &out->ring);
    return read_constants(kernels, variant, &out->packed, pk_seed);
}

static const snova_terms *terms_of(const snova_kernels *kernels, const snova_constants *constants,
                                   size_t first, terms_room *room) {
    /*@ split first; */
    place_terms_var(kernels, room, first, constants->packed.bytes, &constants->ring);
    return room;
}

static inline const snova_terms *terms_of_map(const snova_kernels *kernels, const snova_constants *constants,
                                              size_t first, terms_room *room) {
    /*@ split first; */
    place_terms_var(kernels, room, first, constants->packed.bytes, NULL);
    return room;
}

static const snova_constants *hold_constants(constants_holder *holder, const snova_kernels *kernels,
                                             snova_variant variant, const uint8_t *pk_seed) {
    return make_constants(kernels, variant, holder, pk_seed) ? holder : NULL;
}

static void release_constants(constants_holder *holder) {
    (void)holder;
}

#else

#include <stdatomic.h>

typedef struct {
    snova_ring ring;
    snova_terms groups[SNOVA_O / GROUP_OUTPUTS];
} snova_constants;

typedef snova_constants *constants_holder;
typedef char terms_room;

MUST_CHECK static int make_constants(const snova_kernels *kernels, snova_variant variant,
                                     snova_constants *out, const uint8_t *pk_seed) {
    packed_constants *packed = workspace_new(sizeof *packed);
    const int read = packed != NULL && read_constants(kernels, variant, packed, pk_seed);
    make_ring(kernels, &out->ring);
    for (size_t g = 0; read && g < COUNT_OF(out->groups); g++) {
        place_terms_var(kernels, &out->groups[g], g * GROUP_OUTPUTS, packed->bytes, &out->ring);
    }
    workspace_free(packed, 0);
    return read;
}

static const snova_terms *terms_of(const snova_kernels *kernels, const snova_constants *constants,
                                   size_t first, const terms_room *room) {
    (void)kernels;
    (void)room;
    _Static_assert(COUNT_OF(constants->groups) <= 2, "first > 0 picks the group");
    return &constants->groups[first > 0];
}

#define terms_of_map terms_of

/* Round 3's, which the first call makes for all; or NULL. No other call waits for that one, which may be in a
 * thread that a fork has left behind. */
static const snova_constants *kept_constants(const snova_kernels *kernels) {
    enum { MISSING, BEING_MADE, KEPT };
    static atomic_int state;
    static snova_constants kept;
    if (SNOVA_ROUND == 2) {
        return NULL;
    }
    if (state == MISSING && atomic_compare_exchange_strong(&state, &(int){MISSING}, BEING_MADE)) {
        state = make_constants(kernels, SNOVA_SHAKE, &kept, NULL) ? KEPT : MISSING;
    }
    return state == KEPT ? &kept : NULL;
}

static const snova_constants *hold_constants(constants_holder *holder, const snova_kernels *kernels,
                                             snova_variant variant, const uint8_t *pk_seed) {
    const snova_constants *kept = kept_constants(kernels);
    *holder = NULL;
    if (kept != NULL) {
        return kept;
    }
    *holder = workspace_new(sizeof **holder);
    return *holder != NULL && make_constants(kernels, variant, *holder, pk_seed) ? *holder : NULL;
}

static void release_constants(constants_holder *holder) {
    workspace_free(*holder, 0);
}

#endif

#endif
