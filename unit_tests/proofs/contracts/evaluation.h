/* The m4 backend's evaluation of the public map, as far as a key has come. */
#ifndef PROOFS_EVALUATION_H
#define PROOFS_EVALUATION_H

#include "uov/m4/m4_verify.h"

#define BUCKETS(buckets) SPAN(&(buckets)[0][0], ELEMENT_NIBBLES * 16)
#define ARE_SUMS(buckets) WRITTEN(&(buckets)[0][0].bytes[0], ELEMENT_NIBBLES * 16 * sizeof(padded_entry))
#define PROGRESS_OF(work) *BUCKETS((work)->buckets), (work)->row, (work)->column, (work)->taken
#define EVALUATING(work)                                                                                     \
    (ARE_SUMS((work)->buckets) && WRITTEN(&(work)->s[0], UOV_N) &&                                           \
     \initialized(&(work)->row) && \initialized(&(work)->column) && \initialized(&(work)->taken) &&                                          \
     ((work)->row < UOV_V ==> (work)->column < UOV_V) &&                                                     \
     ((work)->row < UOV_N + UOV_V ==> (work)->column < UOV_N))

/*@ requires \valid(BUCKETS(all_buckets)) && ARE_SUMS(all_buckets);
    requires count <= UOV_N && INPUT(entries, count * UOV_ENTRY_BYTES) && INPUT(s, count);
    assigns *BUCKETS(all_buckets) \from \nothing;
    ensures ARE_SUMS(all_buckets); */
static void add_run_var(padded_entry all_buckets[ELEMENT_NIBBLES][16], const uint8_t *entries,
                        const uint8_t *s, size_t count, uint8_t row_scalar);

/* Any piece of a key in memory. Eva follows the calls with a stream, whose lengths are fixed. */
#ifdef FOR_WP

/*@ requires \false;
    assigns \nothing; */
void aes_ctr_blocks(aes_ctr *stream, uint8_t *out, size_t first, size_t count);

/*@ requires source.bytes != \null;
    assigns \result \from source, offset;
    ensures \result == source.bytes + offset; */
static inline const uint8_t *uov_read(uov_source source, size_t offset, size_t len, uint8_t *place);

/*@ requires \valid(work) && EVALUATING(work) && rows == \null && count <= 0x1000000 / UOV_ENTRY_BYTES;
    requires source.bytes != \null && INPUT(source.bytes, count * UOV_ENTRY_BYTES);
    requires \separated(work, SPAN(source.bytes, count * UOV_ENTRY_BYTES));
    assigns PROGRESS_OF(work);
    ensures EVALUATING(work); */
void evaluation_add_var(uov_evaluate_work *work, uov_source source, size_t count, uov_stream_rows *rows);

#endif

#endif
