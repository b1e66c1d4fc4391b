/* The kernels of uov/kernels.h, for either portable backend. */
#ifndef PROOFS_KERNELS_H
#define PROOFS_KERNELS_H

#include "uov/kernels.h"
#include "stream.h"

#define P1_P2_BYTES (UOV_P1_BYTES + UOV_P2_BYTES)

/* The m4 solver reads the padding too. */
#ifdef PQOV_AES_TABLES
#define PADDING CACHE_LINE
#else
#define PADDING 0
#endif
#define SYSTEM(system)                                                                                       \
    (WRITTEN(&(system)->L[0], UOV_M_ROW_BYTES + PADDING) &&                                                  \
     WRITTEN(&(system)->y[0], UOV_ENTRY_BYTES + PADDING))

/*@ requires i < side && j < side && (side == UOV_V || side == UOV_M);
    assigns \result \from \nothing;
    ensures i == j ==> \result == (i * side - i * (i + 1) / 2 + i) * UOV_ENTRY_BYTES;
    ensures \result <= (side * (side + 1) / 2 - 1) * UOV_ENTRY_BYTES; */
static inline size_t uov_triangle_at(size_t side, size_t i, size_t j);

/*@ requires OUTPUT(P3, UOV_P3_BYTES) && INPUT(O, UOV_O_BYTES) && \valid(work);
    requires P.bytes == \null && STREAM(P.stream);
    requires \separated(work, P.stream, SPAN(P3, UOV_P3_BYTES), SPAN(O, UOV_O_BYTES));
    assigns *SPAN(P3, UOV_P3_BYTES), *work \from \nothing;
    ensures WRITTEN(P3, UOV_P3_BYTES); */
KERNEL void uov_derive_public(uint8_t *P3, const uint8_t *O, uov_source P, uov_derive_public_work *work);

/*@ requires SUM(S, UOV_P2_BYTES) && INPUT(O, UOV_O_BYTES) && INPUT(P1, UOV_P1_BYTES) && \valid(work);
    requires \separated(work, SPAN(S, UOV_P2_BYTES), SPAN(O, UOV_O_BYTES), SPAN(P1, UOV_P1_BYTES));
    assigns *SPAN(P3, UOV_P3_BYTES), *SPAN(S, UOV_P2_BYTES), *work \from \nothing;
    ensures WRITTEN(S, UOV_P2_BYTES);
    behavior with_P3:
        assumes P3 != \null;
        requires OUTPUT(P3, UOV_P3_BYTES) && \separated(work, SPAN(P3, UOV_P3_BYTES));
        ensures WRITTEN(P3, UOV_P3_BYTES);
    behavior without:
        assumes P3 == \null;
        assigns *SPAN(S, UOV_P2_BYTES), *work \from \nothing;
    complete behaviors; */
KERNEL void uov_derive_secret(uint8_t *P3, uint8_t *S, const uint8_t *O, const uint8_t *P1,
                              uov_derive_secret_work *work);

/*@ requires \valid(system) && INPUT(vinegar, UOV_VINEGAR_BYTES) && INPUT(P1_S, P1_P2_BYTES) && \valid(work);
    requires \separated(work, system, SPAN(vinegar, UOV_VINEGAR_BYTES), SPAN(P1_S, P1_P2_BYTES));
    assigns *system, *work \from \nothing;
    ensures SYSTEM(system); */
KERNEL void uov_system_from_key(uov_system *system, const uint8_t *vinegar, const uint8_t *P1_S,
                                uov_sign_work *work);

/*@ requires \valid(system) && INPUT(vinegar, UOV_VINEGAR_BYTES) && INPUT(O, UOV_O_BYTES);
    requires STREAM(stream) && \valid(work) && \valid(rows);
    requires \separated(work, rows, stream, system, SPAN(vinegar, UOV_VINEGAR_BYTES), SPAN(O, UOV_O_BYTES));
    assigns *system, *work, *rows \from \nothing;
    ensures SYSTEM(system); */
KERNEL void uov_system_from_seed(uov_system *system, const uint8_t *vinegar, const uint8_t *O,
                                 aes_ctr *stream, uov_seed_work *work, uov_stream_rows *rows);

/*@ requires OUTPUT(x, UOV_ENTRY_BYTES) && \valid(system) && SYSTEM(system) && \valid(work);
    requires \separated(work, system, SPAN(x, UOV_ENTRY_BYTES));
    assigns *SPAN(x, UOV_ENTRY_BYTES), *system, *work, \result \from \nothing;
    ensures WRITTEN(x, UOV_ENTRY_BYTES) && SYSTEM(system); */
KERNEL uint32_t uov_solve(uint8_t x[UOV_ENTRY_BYTES], uov_system *system, uov_sign_work *work);

/*@ requires SUM(vinegar, UOV_VINEGAR_BYTES) && INPUT(O, UOV_O_BYTES) && INPUT(x, UOV_ENTRY_BYTES);
    requires \valid(work);
    assigns *SPAN(vinegar, UOV_VINEGAR_BYTES), *work \from \nothing;
    ensures WRITTEN(vinegar, UOV_VINEGAR_BYTES); */
KERNEL void uov_apply_oil(uint8_t *vinegar, const uint8_t *O, const uint8_t *x, uov_oil_work *work);

/*@ requires OUTPUT(value, UOV_ENTRY_BYTES) && INPUT(s, UOV_N / UOV_PER_BYTE) && INPUT(P3, UOV_P3_BYTES);
    requires \valid(work) && \separated(work, SPAN(value, UOV_ENTRY_BYTES), SPAN(s, UOV_N / UOV_PER_BYTE));
    assigns *SPAN(value, UOV_ENTRY_BYTES), *work, *rows \from \nothing;
    ensures WRITTEN(value, UOV_ENTRY_BYTES);
    behavior in_memory:
        assumes P.bytes != \null;
        requires INPUT(P.bytes, P1_P2_BYTES) && rows == \null;
        assigns *SPAN(value, UOV_ENTRY_BYTES), *work \from \nothing;
    behavior streamed:
        assumes P.bytes == \null;
        requires STREAM(P.stream) && \valid(rows) && \separated(work, rows, P.stream);
    complete behaviors; */
KERNEL void uov_evaluate_var(uint8_t value[UOV_ENTRY_BYTES], const uint8_t *s, uov_source P,
                             const uint8_t *P3, uov_evaluate_work *work, uov_stream_rows *rows);

#endif
