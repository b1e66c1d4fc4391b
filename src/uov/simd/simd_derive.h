/* Vector kernels for key generation. They compute T = P1 O + P2, then P3 from O^T T, and S = T + P1^T O.
 *
 * Each of these is O^T times a strip, which is v rows that are a few entries wide. The kernels copy one
 * strip at a time out of the key or the key stream, and oil_product.h multiplies it. */
#include "oil_product.h"
#include "uov/kernels.h"

#include <string.h>

#define E UOV_ENTRY_BYTES

typedef uov_derive_secret_work strip_work;

/* Where entry g of a strip may be nonzero: in all rows, from row diagonal + g on, or up to it. */
typedef enum { STRIP_FULL, STRIP_FROM_DIAGONAL, STRIP_TO_DIAGONAL } strip_shape;

/* work->product = O^T work->strip, for this many entries of each row. */
static NO_INLINE void multiply_strip(strip_work *work, size_t entries, strip_shape shape, size_t diagonal) {
    const tile_work tiles = TILES_IN(work->tiles, UOV_V, UOV_M);
    const size_t len = entries * UOV_ENTRY_BYTES;
    for (size_t at = 0; at < len;) {
        size_t left = VECTORS(len - at);
        /* Narrower tiles take up what whole ones would leave over. */
        size_t vectors = left % TILE_VECTORS == 0 ? TILE_VECTORS : TILE_VECTORS - 1;
        size_t next = at + vectors * VEC_BYTES;
        size_t first = shape == STRIP_FROM_DIAGONAL ? diagonal + at / UOV_ENTRY_BYTES : 0;
        size_t end =
            shape == STRIP_TO_DIAGONAL ? diagonal + DIV_UP(MIN_OF(next, len), UOV_ENTRY_BYTES) : UOV_V;
        const tile_job job = {work->strip[0] + at, STRIP_BYTES, work->product[0] + at,
                              STRIP_BYTES,         first,       end};
        if (vectors == TILE_VECTORS) {
            multiply_whole_tile(&tiles, &job);
        } else {
            multiply_tile(TILES_IN(work->tiles, UOV_V, UOV_M), &job, TILE_VECTORS - 1);
        }
        at = next;
    }
}

/* Clears the strip's rows from first to end - 1, and any that are multiplied in the same turn. */
static void clear_strip(strip_work *work, size_t first, size_t end) {
    first -= first % TILE_ROWS;
    memset(work->strip[first], 0, (ROUND_UP(end, TILE_ROWS) - first) * STRIP_BYTES);
}

/* A constant length, as most are, makes a copy a few vector moves. */
INLINE void copy_entries(uint8_t *out, const uint8_t *in, size_t entries) {
    const size_t len = entries == STRIP_ENTRIES ? STRIP_ENTRIES * E : E;
    for (size_t done = 0; done < entries * E; done += len) {
        UNROLL
        for (size_t w = 0; w < VECTORS(len); w++) {
            vec_store_within(out + done, w, len, vec_load_within(in + done, w, len));
        }
    }
}

/* Adds entry g of each row of the product to a row of T or S. */
static void add_product(uint8_t *row, const strip_work *work, size_t g) {
    for (size_t j = 0; j < UOV_M; j++) {
        entry_add(row + j * E, row + j * E, work->product[j] + g * E);
    }
}

/* T = P1 O + P2. P2 may be where T goes. */
static void derive_t(uint8_t *T, uov_source P1, uov_source P2, size_t P2_offset, strip_work *work,
                     uov_row_buffer *buffer) {
    for (size_t i = 0; i < UOV_V; i += STRIP_ENTRIES) {
        size_t entries = MIN_OF(STRIP_ENTRIES, UOV_V - i);
        clear_strip(work, i, i + entries);
        for (size_t g = 0; g < entries; g++) {
            const uint8_t *row = uov_read_p1_row(P1, i + g, buffer);
            for (size_t k = i + g; k < UOV_V; k++, row += E) {
                copy_entries(work->strip[k] + g * E, row, 1);
            }
        }
        multiply_strip(work, entries, STRIP_FROM_DIAGONAL, i);
        uint8_t *rows = T + i * UOV_M_ROW_BYTES;
        const size_t at = P2_offset + i * UOV_M_ROW_BYTES;
        /* Straight into T, whose lines come from a far cache while AES is busy. */
        if (P2.bytes == NULL) {
            aes_ctr_bytes(P2.stream, rows, at, entries * UOV_M_ROW_BYTES);
        } else if (P2.bytes != T) {
            memcpy(rows, P2.bytes + at, entries * UOV_M_ROW_BYTES);
        }
        for (size_t g = 0; g < entries; g++) {
            add_product(rows + g * UOV_M_ROW_BYTES, work, g);
        }
    }
}

/* Column j of the square completes column j of P3, and starts its row j. */
static void fold_column(uint8_t *P3, size_t j, const strip_work *work, size_t g) {
    uint8_t *entry = P3 + j * E;
    for (size_t i = 0; i < j; entry += (UOV_M - ++i) * E) {
        entry_add(entry, entry, work->product[i] + g * E);
    }
    for (size_t i = j; i < UOV_M; i++, entry += E) {
        copy_entries(entry, work->product[i] + g * E, 1);
    }
}

/* P3 is O^T T, folded onto its upper triangle. */
static void derive_p3(uint8_t *P3, const uint8_t *T, strip_work *work) {
    for (size_t j = 0; j < UOV_M; j += STRIP_ENTRIES) {
        size_t entries = MIN_OF(STRIP_ENTRIES, UOV_M - j);
        for (size_t k = 0; k < UOV_V; k++) {
            copy_entries(work->strip[k], T + k * UOV_M_ROW_BYTES + j * E, entries);
        }
        multiply_strip(work, entries, STRIP_FULL, 0);
        for (size_t g = 0; g < entries; g++) {
            fold_column(P3, j + g, work, g);
        }
    }
}

/* S = T + P1^T O, in which the diagonal of P1 comes a second time and cancels. */
static void derive_s(uint8_t *S, const uint8_t *P1, strip_work *work) {
    for (size_t j = 0; j < UOV_V; j += STRIP_ENTRIES) {
        size_t entries = MIN_OF(STRIP_ENTRIES, UOV_V - j);
        clear_strip(work, j, j + entries);
        for (size_t k = 0; k < j + entries; k++) {
            size_t g = k > j ? k - j : 0;
            copy_entries(work->strip[k] + g * E, P1 + uov_triangle_at(UOV_V, k, j + g), entries - g);
        }
        multiply_strip(work, entries, STRIP_TO_DIAGONAL, j);
        for (size_t g = 0; g < entries; g++) {
            add_product(S + (j + g) * UOV_M_ROW_BYTES, work, g);
        }
    }
}

static void start_tiles(strip_work *work, const uint8_t *O) {
    clear_strip(work, 0, UOV_V);
    prepare_columns(&TILES_IN(work->tiles, UOV_V, UOV_M), O, UOV_VINEGAR_BYTES, UOV_V, UOV_M);
}

void uov_derive_public(uint8_t *P3, const uint8_t *O, uov_source P, uov_derive_public_work *work) {
    start_tiles(&work->strips, O);
    derive_t(work->T, P, P, UOV_P1_BYTES, &work->strips, &work->row);
    derive_p3(P3, work->T, &work->strips);
}

void uov_derive_secret(uint8_t *P3, uint8_t *S, const uint8_t *O, const uint8_t *P1,
                       uov_derive_secret_work *work) {
    start_tiles(work, O);
    derive_t(S, (uov_source){.bytes = P1}, (uov_source){.bytes = S}, 0, work, NULL);
    if (P3 != NULL) {
        derive_p3(P3, S, work);
    }
    derive_s(S, P1, work);
}
