/* The costly parts of SNOVA's portable kernels. For the file that has included snova_ref.c. */
#ifndef PROOFS_SNOVA_KERNELS_H
#define PROOFS_SNOVA_KERNELS_H

#include "snova/params.h"
#include "words.h"

#define STRIP_BYTES (STRIP_WORDS * sizeof(word))
#define MASKS(masks, len) SPAN((uint8_t *)(masks), ROUND_UP(len, sizeof(word)) * BITS)

/*@ requires 0 < len <= STRIP_BYTES && INPUT(row, len) && \valid(MASKS(masks, len));
    assigns *MASKS(masks, len) \from \nothing;
    ensures \initialized(MASKS(masks, len)); */
INLINE void set_masks(strip_masks masks, const uint8_t *row, size_t len);

/*@ requires 0 < len <= STRIP_BYTES && SUM(sums, ROUND_UP(len, sizeof(word)));
    requires \initialized(MASKS(masks, len));
    assigns *SPAN(sums, ROUND_UP(len, sizeof(word))) \from \nothing;
    ensures WRITTEN(sums, ROUND_UP(len, sizeof(word))) && \initialized(MASKS(masks, len)); */
INLINE void add_pair(uint8_t *sums, strip_masks masks, uint8_t factors, size_t len);

#define MOST_BLOCKS 16

/*@ requires count <= MOST_BLOCKS && OUTPUT(out, count * SHAKE128_BLOCK_BYTES);
    requires INPUT(pk_seed, SNOVA_PK_SEED_BYTES);
    assigns *SPAN(out, count * SHAKE128_BLOCK_BYTES) \from \nothing;
    ensures WRITTEN(out, count * SHAKE128_BLOCK_BYTES); */
static void stream_one_by_one(uint8_t *out, const uint8_t *pk_seed, size_t first, size_t count);

#define L_STRIDE SNOVA_STRIDE(EQUATIONS / 2)
#define WORK_BYTES SNOVA_SOLVER_BYTES(EQUATIONS)
#define INVERSE_BYTES SNOVA_INVERSE_BYTES(EQUATIONS)
#define TAKES_L                                                                                              \
    requires side == EQUATIONS && L.stride == L_STRIDE && INPUT(L.at, EQUATIONS * L_STRIDE);                 \
    requires SUM(work, WORK_BYTES);

/*@ TAKES_L
    requires SUM(z, EQUATIONS / 2) && INPUT(y, EQUATIONS);
    assigns *SPAN(z, EQUATIONS / 2), *SPAN(work, WORK_BYTES), \result \from \nothing;
    ensures WRITTEN(z, EQUATIONS / 2) && WRITTEN(work, WORK_BYTES); */
static uint32_t snova_solve(uint8_t *z, snova_view L, const uint8_t *y, size_t side, uint8_t *work);

/*@ TAKES_L
    requires !SNOVA_SMALL && SUM(inverse, INVERSE_BYTES);
    assigns *SPAN(inverse, INVERSE_BYTES), *SPAN(work, WORK_BYTES), \result \from \nothing;
    ensures WRITTEN(inverse, INVERSE_BYTES) && WRITTEN(work, WORK_BYTES); */
static uint32_t snova_invert(uint8_t *inverse, snova_view L, size_t side, uint8_t *work);

#endif
