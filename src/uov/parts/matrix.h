/* Reading the matrices of a key, whether they lie in memory or come from the key stream.
 *
 * The key stream is AES in counter mode, so any part of it can be made by itself. A kernel asks for one
 * row at a time, and gets either a pointer into the key or a buffer that has just been filled. params.h
 * describes the layout. */
#ifndef UOV_MATRIX_H
#define UOV_MATRIX_H

#include "aes_ctr.h"
#include "uov/params.h"

#define GF_Q UOV_Q
#define GF_SYMBOL UOV_INSTANCE
#include "field/gf.h"

static inline uint8_t uov_element(const uint8_t *vector, size_t i) {
    return gf_element(UOV_Q, vector, i);
}

/* Where entry (i, j), with i <= j, starts in a triangle of this side. */
static inline size_t uov_triangle_at(size_t side, size_t i, size_t j) {
    return (i * side - UOV_TRIANGLE(i) + j) * UOV_ENTRY_BYTES;
}

/* P1 followed by P2, or by S. */
typedef struct {
    const uint8_t *bytes; /* or NULL, and then: */
    aes_ctr *stream;
} uov_source;

/* Returns len bytes from this offset on. A stream makes them at place, and may overwrite
 * AES_BLOCK_BYTES - 1 bytes on either side. */
static inline const uint8_t *uov_read(uov_source source, size_t offset, size_t len, uint8_t *place) {
    if (source.bytes != NULL) {
        return source.bytes + offset;
    }
    size_t skip = offset % AES_BLOCK_BYTES;
    aes_ctr_blocks(source.stream, place - skip, offset / AES_BLOCK_BYTES,
                   DIV_UP(skip + len, AES_BLOCK_BYTES));
    return place;
}

/* Room for uov_read to make one row, at bytes + CACHE_LINE. */
typedef struct {
    _Alignas(CACHE_LINE) uint8_t bytes[CACHE_LINE + UOV_V_ROW_BYTES + AES_BLOCK_BYTES];
} uov_row_buffer;

static inline uint8_t *uov_row_place(uov_row_buffer *buffer) {
    return buffer == NULL ? NULL : buffer->bytes + CACHE_LINE;
}

/* Row i of P1, from its diagonal on. */
static inline const uint8_t *uov_read_p1_row(uov_source source, size_t i, uov_row_buffer *buffer) {
    size_t len = (UOV_V - i) * UOV_ENTRY_BYTES;
    return uov_read(source, uov_triangle_at(UOV_V, i, i), len, uov_row_place(buffer));
}

static inline const uint8_t *uov_read_p2_row(uov_source source, size_t i, uov_row_buffer *buffer) {
    return uov_read(source, UOV_P1_BYTES + i * UOV_M_ROW_BYTES, UOV_M_ROW_BYTES, uov_row_place(buffer));
}

_Static_assert(UOV_V >= UOV_M, "a row buffer must hold a row of P2 too");

#endif
