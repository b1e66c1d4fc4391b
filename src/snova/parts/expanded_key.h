/* The matrices that a secret key stands for, written out.
 *
 * For each public matrix they are F12 = P11 T + P12 and F21 = T^T P11 + P21. They are kept beside P11,
 * with F21 transposed, so that one product with the vinegar gives all that a signature needs. */
#ifndef SNOVA_EXPANDED_KEY_H
#define SNOVA_EXPANDED_KEY_H

#include "snova/keygen.h"

enum { F12_COLUMN = VL, F21_COLUMN = NL };

typedef struct {
    SNOVA_MATRIX(F, VL, NL + OL + SNOVA_SLACK); /* P11, F12 and F21^T side by side */
    SNOVA_MATRIX(P11_transposed, VL, VL);
    SNOVA_MATRIX(P11_T, VL, OL);
    keygen_work keys;
} expand_work;

#define EXPAND_SECRET_BYTES (offsetof(expand_work, keys) + KEYGEN_SECRET_BYTES)

/* Leaves matrix k in F. derive_keys has filled the keys, and their stream has been opened again. */
static NO_INLINE void expand_matrix(expand_work *work, size_t k) {
    public_stream *stream = &work->keys.stream;
    const snova_kernels *kernels = stream->kernels;
    const snova_factors T = {work->keys.T_factors, OL, VL, 0, VL, 0};
    const snova_view product = WHOLE(work->keys.as.pass.M_P);
    const snova_view P21 = WHOLE(work->keys.as.pass.as.chunk.rows);

    read_top_rows(stream, WHOLE(work->F), k, 0, SNOVA_V);
    kernels->transpose(WHOLE(work->P11_transposed), WHOLE(work->F), VL, VL);
    kernels->multiply(product, &T, WHOLE(work->P11_transposed), VL, 0);
    kernels->transpose(WHOLE(work->P11_T), product, OL, VL);
    add_matrix(VIEW(work->F, 0, F12_COLUMN), WHOLE(work->P11_T), VL, OL);

    read_bottom_rows(stream, P21, k, NULL);
    kernels->multiply(product, &T, WHOLE(work->F), VL, 0);
    add_matrix(product, P21, OL, VL);
    kernels->transpose(VIEW(work->F, 0, F21_COLUMN), product, OL, VL);
}

#endif
