/* The kernels that only move elements, which SNOVA's portable and m4 backends share.
 *
 * A matrix has one element of GF(16) in each byte, and is stored row by row. */
#ifndef SNOVA_LAYOUT_KERNELS_H
#define SNOVA_LAYOUT_KERNELS_H

#include "snova/parts/stream_blocks.h"

#define GF_Q 16
#include "field/chosen_isa.h"

static void snova_unblock(snova_view out, const uint8_t *packed, size_t skip, size_t count, size_t l) {
    for (size_t j = 0; j < count; j++) {
        for (size_t a = 0; a < l; a++) {
            for (size_t b = 0; b < l; b++) {
                out.at[a * out.stride + j * l + b] = gf_element(16, packed, skip + (j * l + a) * l + b);
            }
        }
    }
}

static void snova_transpose(snova_view out, snova_view in, size_t rows, size_t columns) {
    for (size_t j = 0; j < columns; j++) {
        for (size_t i = 0; i < rows; i++) {
            out.at[j * out.stride + i] = in.at[i * in.stride + j];
        }
    }
}

/* Two rows share a byte. */
static void snova_prepare(uint8_t *prepared, snova_view in, size_t rows, size_t depth, int is_public) {
    (void)is_public;
    for (size_t i = 0; i < rows; i += 2) {
        for (size_t k = 0; k < depth; k++) {
            const uint8_t *element = in.at + i * in.stride + k;
            prepared[(i >> 1) * depth + k] =
                (uint8_t)(element[0] | (i + 1 < rows ? element[in.stride] << 4 : 0));
        }
    }
}

#endif
