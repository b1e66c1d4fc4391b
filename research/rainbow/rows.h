/* Sums of scaled rows in Rainbow's fields, over the lanes and byte maps of the including file.
 *
 * Rainbow encodes its fields as towers, and not as the shared arithmetic does. But multiplying by a scalar is
 * a linear map of each byte in any encoding, so keys are used as they are. Only the solver's systems are
 * converted. */
#ifndef RAINBOW_ROWS_H
#define RAINBOW_ROWS_H

#include "symmetric.h"
#include "wipe.h"

/* The images of bit 7 down to bit 0. */
#define TO_RAINBOW (GF_Q == 16 ? 0xe06040100e060401U : 0xc4589a566c664101U)
#define FROM_RAINBOW (GF_Q == 16 ? 0xc02060100c020601U : 0xdf03e7f3b05cbc01U)

/* The sums below read and convert whole lanes, so a buffer of our own has this much to spare. */
#define SLACK 64

#define ROWS_AT_ONCE 4

/* The solver keeps its matrices on the stack, so its frames lie deeper than wipe_stack reaches. */
static NO_INLINE void wipe_deep_stack(void) {
    uint8_t dead[6 * O2 * O2];
    wipe(dead, sizeof dead);
    wipe_stack();
    wipe(dead, 1); /* or the call above could be made from the caller's frame */
}

/* A map is stored as tables or as a matrix, so the sum of two maps is the XOR of their bytes. */
typedef union {
    byte_map map;
    lane parts[sizeof(byte_map) / sizeof(lane)];
} scalar;

static scalar powers_of_two[GF_BITS(GF_Q)];

static uint8_t image_of(uint64_t images, unsigned byte) {
    uint64_t image = 0;
    for (unsigned bit = 0; bit < 8; bit++) {
        image ^= (images >> 8 * bit) * (byte >> bit & 1);
    }
    return (uint8_t)image;
}

static void make_powers_of_two(void) {
    for (unsigned power = 0; power < GF_BITS(GF_Q); power++) {
        uint64_t images = 0;
        for (unsigned bit = 0; bit < GF_BITS(GF_Q); bit++) {
            const uint8_t product =
                gf_product(GF_Q, image_of(FROM_RAINBOW, 1U << power), image_of(FROM_RAINBOW, 1U << bit));
            images |= (uint64_t)image_of(TO_RAINBOW, product) << 8 * bit;
        }
        powers_of_two[power].map = map_of(GF_Q == 16 ? images | images << 36 : images);
    }
}

/* Must have succeeded before any of the following is called. */
static int has_field(void) {
    static CRYPTO_ONCE once = CRYPTO_ONCE_STATIC_INIT;
    return CRYPTO_THREAD_run_once(&once, make_powers_of_two);
}

static void prepare_scalars(scalar *out, const uint8_t *packed, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const unsigned element = gf_element(GF_Q, packed, i);
        scalar sum = {.parts = {lane_mask(0)}};
        UNROLL
        for (unsigned bit = 0; bit < GF_BITS(GF_Q); bit++) {
            const lane mask = lane_mask(element >> bit & 1);
            UNROLL
            for (size_t k = 0; k < COUNT_OF(sum.parts); k++) {
                sum.parts[k] ^= powers_of_two[bit].parts[k] & mask;
            }
        }
        out[i] = sum;
    }
}

INLINE void convert(uint8_t *bytes, size_t len, uint64_t images) {
    for (size_t at = 0; at < len; at += sizeof(lane)) {
        lane_store(bytes + at, map_apply(map_of(images), lane_load(bytes + at)));
    }
}

INLINE void add_bytes(uint8_t *restrict sum, const uint8_t *restrict more, size_t len) {
    for (size_t i = 0; i < len; i++) {
        sum[i] ^= more[i];
    }
}

/* Adds count short vectors that follow each other, each times its scalar. Reads up to a lane beyond them. */
INLINE void add_vectors(uint8_t *sum, const uint8_t *vectors, const scalar *scalars, size_t count,
                        size_t len) {
    for (size_t at = 0; at < len; at += sizeof(lane)) {
        lane total = lane_mask(0);
        for (size_t i = 0; i < count; i++) {
            total ^= map_apply(scalars[i].map, lane_load(vectors + i * len + at));
        }
        add_bytes(sum + at, (const uint8_t *)&total, MIN_OF(sizeof total, len - at));
    }
}

/* Adds a few rows of at least a lane, and touches nothing beyond them. The last lane overlaps the one before.
 */
INLINE void add_in_one_pass(uint8_t *sum, const uint8_t *const rows[], const scalar *scalars, size_t count,
                            size_t len) {
    const size_t end = len - sizeof(lane);
    lane last = lane_load(sum + end);
    byte_map maps[ROWS_AT_ONCE];
    UNROLL
    for (size_t r = 0; r < count; r++) {
        maps[r] = scalars[r].map;
        last ^= map_apply(maps[r], lane_load(rows[r] + end));
    }
    for (size_t at = 0; at < end; at += sizeof(lane)) {
        lane total = lane_load(sum + at);
        UNROLL
        for (size_t r = 0; r < count; r++) {
            total ^= map_apply(maps[r], lane_load(rows[r] + at));
        }
        lane_store(sum + at, total);
    }
    lane_store(sum + end, last);
}

static void add_row(uint8_t *sum, const uint8_t *row, const scalar *factor, size_t len) {
    if (len >= sizeof(lane)) {
        add_in_one_pass(sum, &row, factor, 1, len);
    } else if (len > 0) {
        uint8_t padded[sizeof(lane)] = {0};
        add_vectors(sum, memcpy(padded, row, len), factor, 1, len);
    }
}

/* A row that is zero outside these bytes of a sum. Its first other byte is at `at`. */
typedef struct {
    const uint8_t *at;
    size_t start, end;
} span;

/* Adds each span times its scalar. A few long ones at a time share a pass over the stretch that they all
 * reach. Neither their starts nor their ends may decrease. */
static void add_spans(uint8_t *sum, const span *spans, const scalar *scalars, size_t count) {
    for (size_t i = 0, taken; i < count; i += taken) {
        const size_t start = spans[MIN_OF(i + ROWS_AT_ONCE, count) - 1].start;
        const size_t end = spans[i].end;
        taken = i + ROWS_AT_ONCE <= count && start + 48 * sizeof(lane) <= end ? ROWS_AT_ONCE : 1;
        if (taken == 1) {
            add_row(sum + spans[i].start, spans[i].at, scalars + i, end - spans[i].start);
            continue;
        }
        const uint8_t *shared[ROWS_AT_ONCE];
        for (size_t r = 0; r < ROWS_AT_ONCE; r++) {
            const span *row = &spans[i + r];
            shared[r] = row->at + (start - row->start);
            add_row(sum + row->start, row->at, scalars + i + r, start - row->start);
            add_row(sum + end, row->at + (end - row->start), scalars + i + r, row->end - end);
        }
        add_in_one_pass(sum + start, shared, scalars + i, ROWS_AT_ONCE, end - start);
    }
}

/* Adds u^T X, which has a column for each entry of a row of X. Each row starts `step` bytes later than the
 * one before, so a step of one entry makes X an upper triangle. */
static void add_rows(uint8_t *sum, const uint8_t *X, const scalar *u, size_t rows, size_t row_bytes,
                     size_t step) {
    span spans[N];
    for (size_t i = 0; i < rows; X += row_bytes - step * i++) {
        spans[i] = (span){X, step * i, row_bytes};
    }
    add_spans(sum, spans, u, rows);
}

/* Adds u^T X u, for an upper triangle X. room takes one whole row, and has SLACK. */
INLINE void add_form(uint8_t *value, const uint8_t *X, const scalar *u, size_t side, size_t entry,
                     uint8_t *room) {
    memset(room, 0, side * entry);
    add_rows(room, X, u, side, side * entry, entry);
    add_vectors(value, room, u, side, entry);
}

#endif
