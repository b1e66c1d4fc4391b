/* The public matrices, a row of blocks at a time: from the stream that pk_seed stands for, or from a key.
 *
 * The stream has every P11, then every P12 and then every P21, each packed block by block. One row of a
 * public matrix needs two of those runs, so each run is read through a small window of its own. The stream
 * is never stored whole. */
#ifndef SNOVA_PUBLIC_STREAM_H
#define SNOVA_PUBLIC_STREAM_H

#include "aes_ctr.h"
#include "ct.h"
#include "matrices.h"

/* Where each run of all m matrices starts, in elements. Round 2's constants follow them. */
enum {
    P11_AT = 0,
    P12_AT = P11_AT + SNOVA_M * VL * VL,
    P21_AT = P12_AT + SNOVA_M * VL * OL,
    CONSTANTS_AT = P21_AT + SNOVA_M * OL * VL
};

/* Whole blocks of both variants, and for any number of Keccak states side by side. */
#define REFILL_BYTES ((size_t)(SNOVA_SMALL ? 4 : 16) * SHAKE128_BLOCK_BYTES)
#define BLOCK_ROW_BYTES (SNOVA_V * LL / 2 + 1)

_Static_assert(BLOCK_ROW_BYTES + SHAKE128_BLOCK_BYTES <= REFILL_BYTES, "a run's first refill gives a row");

/* Each run is read in order, and may be begun again. It has a window of its own: a refill, after the end of
 * the one before. Offsets are in bytes. */
typedef struct {
    size_t start, len; /* of the run, from the start of its first block */
    size_t refill;
    uint8_t bytes[BLOCK_ROW_BYTES + REFILL_BYTES + 2 * SNOVA_SLACK];
} stream_window;

typedef struct {
    const snova_kernels *kernels;
    snova_variant variant;
    uint8_t pk_seed[SNOVA_PK_SEED_BYTES];
    stream_window P11, P12, P21;
    aes_ctr aes;
    size_t generated; /* bytes so far, counted for the incremental verifier */
    int failed;       /* the Keccak hook */
} public_stream;

/* Firmware has the code of only one variant. */
#ifdef PQOV_FIRMWARE
#define IS_AES(variant) ((void)(variant), SNOVA_VARIANT == SNOVA_AES)
#else
#define IS_AES(variant) ((variant) == SNOVA_AES)
#endif

INLINE size_t place_in_block(snova_variant variant, size_t offset) {
    return IS_AES(variant) ? offset % AES_BLOCK_BYTES : offset % SHAKE128_BLOCK_BYTES;
}

/* For the elements from first to end - 1. */
INLINE void open_window(stream_window *window, snova_variant variant, size_t first, size_t end) {
    window->start = first / 2 - place_in_block(variant, first / 2);
    window->len = DIV_UP(end, 2) - window->start;
    window->refill = SIZE_MAX;
}

static void open_stream(public_stream *stream, const snova_kernels *kernels, snova_variant variant,
                        const uint8_t *pk_seed) {
    stream->kernels = kernels;
    stream->variant = variant;
    stream->generated = 0;
    stream->failed = 0;
    memcpy(stream->pk_seed, pk_seed, SNOVA_PK_SEED_BYTES);
    /* Public: pk_seed is the start of the public key. */
    ct_declassify(stream->pk_seed, SNOVA_PK_SEED_BYTES);
    open_window(&stream->P11, variant, P11_AT, P12_AT);
    open_window(&stream->P12, variant, P12_AT, P21_AT);
    open_window(&stream->P21, variant, P21_AT, CONSTANTS_AT);
    if (IS_AES(variant)) {
        aes_ctr_init(&stream->aes, stream->pk_seed);
    }
}

/* Returns whether the stream was right throughout, which only OpenSSL's AES or a hook may fail to be. */
MUST_CHECK static int close_stream(public_stream *stream) {
    return IS_AES(stream->variant) ? aes_ctr_finish(&stream->aes) == 0 : !stream->failed;
}

/* Writes whole blocks from the one that starts at this offset on, until they hold len bytes. */
static void generate(public_stream *stream, uint8_t *out, size_t offset, size_t len) {
    stream->generated += SNOVA_SMALL ? len : 0;
    if (IS_AES(stream->variant)) {
        aes_ctr_blocks(&stream->aes, out, offset / AES_BLOCK_BYTES, DIV_UP(len, AES_BLOCK_BYTES));
        return;
    }
    const size_t first = PUBLIC_QUOTIENT(offset, SHAKE128_BLOCK_BYTES);
    const size_t count = PUBLIC_QUOTIENT(len + SHAKE128_BLOCK_BYTES - 1, SHAKE128_BLOCK_BYTES);
#ifdef PQOV_KECCAK_HOOK
    stream->failed |= stream_through_hook(out, stream->pk_seed, first, count);
#else
    stream->kernels->stream(out, stream->pk_seed, first, count);
#endif
}

/* Where the stream's byte at this offset is, with a row of blocks before it. It must be in the window's
 * refill, the next one or the first. */
static const uint8_t *look_at(public_stream *stream, stream_window *window, size_t offset) {
    const size_t refill = PUBLIC_QUOTIENT(offset - window->start, REFILL_BYTES);
    if (refill != window->refill) {
        if (refill > 0) {
            memcpy(window->bytes, window->bytes + REFILL_BYTES, BLOCK_ROW_BYTES);
        }
        const size_t left = window->len - refill * REFILL_BYTES;
        generate(stream, window->bytes + BLOCK_ROW_BYTES, window->start + refill * REFILL_BYTES,
                 MIN_OF(left, REFILL_BYTES));
        window->refill = refill;
    }
    return window->bytes + BLOCK_ROW_BYTES + PUBLIC_REMAINDER(offset - window->start, REFILL_BYTES);
}

/* Row i of the blocks of a run whose rows are so many blocks wide. */
INLINE void read_blocks(public_stream *stream, stream_window *window, size_t run, size_t i, size_t width,
                        snova_view out) {
    const size_t at = run + i * width * LL;
    const size_t last = (at % 2 + width * LL - 1) / 2;
    stream->kernels->unblock(out, look_at(stream, window, at / 2 + last) - last, at % 2, width, SNOVA_L);
}

/* So many rows of blocks of P11[k], from row i on, with P12[k] beside them. */
static void read_top_rows(public_stream *stream, snova_view out, size_t k, size_t i, size_t count) {
    for (size_t j = 0; j < count; j++) {
        read_blocks(stream, &stream->P11, P11_AT, k * SNOVA_V + i + j, SNOVA_V, part_of(out, j * SNOVA_L, 0));
        read_blocks(stream, &stream->P12, P12_AT, k * SNOVA_V + i + j, SNOVA_O,
                    part_of(out, j * SNOVA_L, VL));
    }
}

/* P21[k] and, unless P22 is NULL, beside it matrix k of that part of a public key. */
static void read_bottom_rows(public_stream *stream, snova_view out, size_t k, const uint8_t *P22) {
    uint8_t padded[SNOVA_O * LL / 2 + 1 + 2 * SNOVA_SLACK] = {0};
    for (size_t i = 0; i < SNOVA_O; i++) {
        const size_t at = (k * SNOVA_O + i) * SNOVA_O * LL;
        read_blocks(stream, &stream->P21, P21_AT, k * SNOVA_O + i, SNOVA_V, part_of(out, i * SNOVA_L, 0));
        if (P22 != NULL) {
            memcpy(padded, P22 + at / 2, DIV_UP(at % 2 + SNOVA_O * LL, 2));
            stream->kernels->unblock(part_of(out, i * SNOVA_L, VL), padded, at % 2, SNOVA_O, SNOVA_L);
        }
    }
}

/* Rows are made a few at a time, and multiplied while they are in the first-level cache. */
enum {
    CHUNK_BLOCKS = ROUND_UP(DIV_UP(SNOVA_V, DIV_UP(VL, SNOVA_SMALL ? 16 : 80)), 2),
    CHUNK_ROWS = CHUNK_BLOCKS * SNOVA_L
};

typedef struct {
    SNOVA_MATRIX(rows, MAX_OF((size_t)CHUNK_ROWS, OL), NL + SNOVA_SLACK);
} stream_chunk;

/* out = the first v l columns of left, times P11[k] beside P12[k]. */
static void times_top_rows(public_stream *stream, snova_view out, snova_factors left, size_t k,
                           stream_chunk *chunk) {
    /*@ loop unroll SNOVA_V; */
    for (size_t i = 0; i < SNOVA_V; i += CHUNK_BLOCKS) {
        const size_t count = MIN_OF(CHUNK_BLOCKS, SNOVA_V - i);
        read_top_rows(stream, WHOLE(chunk->rows), k, i, count);
        left.first = i * SNOVA_L;
        left.count = count * SNOVA_L;
        times_public(stream->kernels)(out, &left, WHOLE(chunk->rows), NL, i > 0);
    }
}

#endif
