/* Writes the body of round 2's expanded secret key. Signing needs only the seeds that follow it. */
#ifndef SNOVA_ESK_H
#define SNOVA_ESK_H

#include "constants.h"
#include "expanded_key.h"

/* Where each part starts, in elements, after four runs of constants. */
enum {
    ESK_RUN = SNOVA_O * SNOVA_N * LL,
    ESK_T = 4 * ESK_RUN,
    ESK_P11 = ESK_T + VL * OL,
    ESK_F12 = ESK_P11 + SNOVA_M * VL * VL,
    ESK_F21 = ESK_F12 + SNOVA_M * VL * OL,
    ESK_BODY_BYTES = (ESK_F21 + SNOVA_M * OL * VL) / 2
};

_Static_assert(ESK_BODY_BYTES == SNOVA_ESK_BODY_BYTES, "scheme.py counts the same parts");

/* Adds a grid of blocks from element `at` on. The first half of the elements are the low nibbles. */
static NO_INLINE void put_blocks(uint8_t *body, size_t at, const snova_lanes *matrix, size_t rows,
                                 size_t columns) {
    for (size_t i = 0; i < rows; i += SNOVA_L) {
        for (size_t j = 0; j < columns; j += SNOVA_L) {
            for (size_t a = i; a < i + SNOVA_L; a++) {
                for (size_t b = j; b < j + SNOVA_L; b++, at++) {
                    const int high = at >= ESK_BODY_BYTES;
                    body[high ? at - ESK_BODY_BYTES : at] |=
                        (uint8_t)(matrix->at[a * matrix->i_stride + b * matrix->j_stride] << 4 * high);
                }
            }
        }
    }
}

#define AS_IS(matrix, column) (&(snova_lanes){VIEW(matrix, 0, column).at, sizeof(matrix)[0], 1})
#define TRANSPOSED(matrix, column) (&(snova_lanes){VIEW(matrix, 0, column).at, 1, sizeof(matrix)[0]})

static void put_terms(uint8_t *body, size_t first, const snova_terms *terms) {
    const snova_lanes *runs[] = {LANES(terms->A, SNOVA_L), LANES(terms->B, SNOVA_L),
                                 LANES(terms->Q1, SNOVA_L), LANES(terms->Q2, SNOVA_L)};
    for (size_t run = 0; run < COUNT_OF(runs); run++) {
        snova_lanes term = *runs[run];
        for (size_t t = 0; t < TERMS; t++, term.at++) {
            put_blocks(body, run * ESK_RUN + (first * SNOVA_N + t) * LL, &term, SNOVA_L, SNOVA_L);
        }
    }
}

typedef struct {
    expand_work expand;
    snova_constants constants;
    terms_room room;
} esk_work;

static NO_INLINE snova_result write_esk(const snova_kernels *kernels, snova_variant variant, uint8_t *esk,
                                        const uint8_t *seed, esk_work *work) {
    keygen_work *keys = &work->expand.keys;
    start_workspace(kernels, &work->expand, offsetof(expand_work, keys));
    if (derive_keys(kernels, variant, seed, FROM_SEED, keys) != SNOVA_OK ||
        !make_constants(kernels, variant, &work->constants, keys->pk.bytes)) {
        return SNOVA_NO_MEMORY;
    }
    memset(esk, 0, ESK_BODY_BYTES);
    for (size_t first = 0; first < SNOVA_O; first += GROUP_OUTPUTS) {
        put_terms(esk, first, terms_of(kernels, &work->constants, first, &work->room));
    }
    put_blocks(esk, ESK_T, TRANSPOSED(keys->secret.T_transposed, 0), VL, OL);
    open_stream(&keys->stream, kernels, variant, keys->pk.bytes);
    for (size_t k = 0; k < SNOVA_M; k++) {
        expand_matrix(&work->expand, k);
        put_blocks(esk, ESK_P11 + k * VL * VL, AS_IS(work->expand.F, 0), VL, VL);
        put_blocks(esk, ESK_F12 + k * VL * OL, AS_IS(work->expand.F, F12_COLUMN), VL, OL);
        put_blocks(esk, ESK_F21 + k * OL * VL, TRANSPOSED(work->expand.F, F21_COLUMN), OL, VL);
    }
    if (!close_stream(&keys->stream)) {
        wipe(esk, ESK_BODY_BYTES + SNOVA_SK_BYTES);
        return SNOVA_NO_MEMORY;
    }
    memcpy(esk + ESK_BODY_BYTES, keys->secret.sk, SNOVA_SK_BYTES);
    return SNOVA_OK;
}

static inline snova_result snova_expanded_keypair(const snova_kernels *kernels, snova_variant variant,
                                                  uint8_t *pk, uint8_t *esk, const uint8_t *seed) {
    WORKSPACE(esk_work, work);
    const snova_result result = work == NULL ? SNOVA_NO_MEMORY : write_esk(kernels, variant, esk, seed, work);
    if (result == SNOVA_OK) {
        memcpy(pk, work->expand.keys.pk.bytes, SNOVA_PK_BYTES);
    }
    WORKSPACE_END(work, EXPAND_SECRET_BYTES);
    wipe_stack();
    return result;
}

#endif
