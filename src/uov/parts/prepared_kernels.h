/* The kernels that only the backends of libpqov have: for prepared keys, batches and tokens. The rules of
 * kernels.h hold. */
#ifndef UOV_PREPARED_KERNELS_H
#define UOV_PREPARED_KERNELS_H

#include "uov/kernels.h"

#define uov_prepared_bytes UOV_INSTANCE(prepared_bytes)
#define uov_prepare_row UOV_INSTANCE(prepare_row)
#define uov_system_from_prepared UOV_INSTANCE(system_from_prepared)
#define uov_start_batch UOV_INSTANCE(start_batch)
#define uov_system_from_batch UOV_INSTANCE(system_from_batch)
#define uov_evaluate_in_batch UOV_INSTANCE(evaluate_in_batch)
#define uov_put_in_step UOV_INSTANCE(put_in_step)
#define uov_solve_in_step UOV_INSTANCE(solve_in_step)
#define uov_permute_states UOV_INSTANCE(permute_states)
#define uov_evaluate_prepared_var UOV_INSTANCE(evaluate_prepared_var)
#define uov_evaluate_compressed_var UOV_INSTANCE(evaluate_compressed_var)
#define uov_start_shrinking UOV_INSTANCE(start_shrinking)
#define uov_shrink_entries UOV_INSTANCE(shrink_entries)
#define uov_derive_check UOV_INSTANCE(derive_check)
#define uov_evaluate_check UOV_INSTANCE(evaluate_check)
#define uov_invert UOV_INSTANCE(invert)
#define uov_apply_inverse UOV_INSTANCE(apply_inverse)

/* A prepared matrix has n columns of entries, is zero below its diagonal, and starts on a cache line
 * boundary. Its layout is the backend's own. */
typedef enum {
    UOV_SECRET_MATRIX,     /* v rows: P1 beside S */
    UOV_PUBLIC_MATRIX,     /* n rows: P1 beside P2, above P3 */
    UOV_COMPRESSED_MATRIX, /* the same with each entry e replaced by C e, which is secret */
    UOV_CHECK_MATRIX       /* likewise, with the smaller C of a signer's check */
} uov_matrix_kind;

#define UOV_BY_ENTRY(kind, compressed, check, whole)                                                         \
    ((kind) == UOV_COMPRESSED_MATRIX ? (compressed) : (kind) == UOV_CHECK_MATRIX ? (check) : (whole))
#define UOV_ROWS_OF(kind) ((kind) == UOV_SECRET_MATRIX ? UOV_V : UOV_N)
#define UOV_ENTRY_BYTES_OF(kind) UOV_BY_ENTRY(kind, UOV_COMPRESSED_BYTES, UOV_CHECK_BYTES, UOV_ENTRY_BYTES)

KERNEL size_t uov_prepared_bytes(uov_matrix_kind kind);

/* Stores row i, given as n entries that are zero before column i. UOV_ROW_MARGIN more zeros precede them. */
KERNEL void uov_prepare_row(uint8_t *matrix, uov_matrix_kind kind, size_t i, const uint8_t *row);

/* Signing, step 3, from a secret matrix. */
KERNEL void uov_system_from_prepared(uov_system *system, const uint8_t *vinegar, const uint8_t *matrix,
                                     uov_prepared_work *work);

/* The public map at s. With UOV_VERIFIER_KEEPS_ORDER, a verifier holds the key as it is instead. */
KERNEL void uov_evaluate_prepared_var(uint8_t value[UOV_ENTRY_BYTES], const uint8_t *s, const uint8_t *matrix,
                                      uov_prepared_work *work);

/* C (P(s) + t), where the m columns of C follow each other. Only s
 * may reach a branch or an address. */
KERNEL void uov_evaluate_compressed_var(uint8_t value[UOV_COMPRESSED_BYTES], const uint8_t *s,
                                        const uint8_t *matrix, const uint8_t *t, const uint8_t *C,
                                        uov_compressed_work *work);

/* The C of a check matrix as a linear map over GF(2): what each bit of each byte of an entry adds to C e. */
typedef struct {
    uint8_t of_bit[UOV_ENTRY_BYTES][8][UOV_CHECK_BYTES];
} uov_check_images;

/* The second call writes C e for each of count entries, and may follow the first any number of times. It
 * works in steps of UOV_SHRINK_STEP entries, and may read 15 bytes beyond those. The images must stay
 * meanwhile. */
KERNEL void uov_start_shrinking(uov_shrink_work *work, const uov_check_images *images);
KERNEL void uov_shrink_entries(uint8_t *out, const uint8_t *entries, size_t count,
                               const uov_shrink_work *work);

/* Completes a check matrix that has its first v rows, and zeros otherwise: C P3 is O^T (C P1 O + C P2),
 * folded onto its upper triangle. */
KERNEL void uov_derive_check(uint8_t *matrix, const uint8_t *O, uov_derive_check_work *work);

/* C (P(s) + t) from a check matrix, for an s that is secret. The m columns of C follow each other. */
KERNEL void uov_evaluate_check(uint8_t value[UOV_CHECK_BYTES], const uint8_t *s, const uint8_t *matrix,
                               const uint8_t *t, const uint8_t *C, uov_prepared_work *work);

/* A batch is up to UOV_BATCH vectors that lie stride apart: vinegars for a secret matrix, and otherwise
 * signatures. This makes one pass over the matrix for all of them, and the next two kernels then give the
 * result of each. The vectors and the matrix must stay as they are meanwhile. */
KERNEL void uov_start_batch(uov_batch_work *work, const uint8_t *vectors, size_t stride, size_t count,
                            const uint8_t *matrix, uov_matrix_kind kind);
KERNEL void uov_system_from_batch(uov_system *system, const uint8_t *vinegar, size_t index,
                                  uov_batch_work *work);

/* P(s) + t from a public matrix, or C (P(s) + t) from the two kinds that have a C. s may be secret. The value
 * has room for UOV_VALUE_BYTES. */
#define UOV_VALUE_BYTES MAX_OF(UOV_ENTRY_BYTES, UOV_COMPRESSED_BYTES)
KERNEL void uov_evaluate_in_batch(uint8_t *value, const uint8_t *s, const uint8_t *t, const uint8_t *C,
                                  size_t index, uov_matrix_kind kind, uov_batch_work *work);

#if UOV_SYSTEMS_IN_STEP > 1
/* Signing, step 4, for UOV_SYSTEMS_IN_STEP systems at once, each of which has been put in its place k. Bit k
 * of the result is set if L is invertible there. Otherwise x[k] is anything. */
KERNEL void uov_put_in_step(uov_step_work *work, size_t k, const uov_system *system);
KERNEL uint32_t uov_solve_in_step(uint8_t x[UOV_SYSTEMS_IN_STEP][UOV_ENTRY_BYTES], uov_step_work *work);
#endif

/* Keccak-f on UOV_KECCAK_STATES states, as common/hash_batch.h lays them out. */
KERNEL void uov_permute_states(uint64_t *lanes);

/* The inverse of L, in a form of the backend's own. Returns all ones if there is one, and zero if not. */
KERNEL uint32_t uov_invert(uov_inverse *inverse, const uov_system *system, uov_invert_work *work);

/* The x with L x = y. */
KERNEL void uov_apply_inverse(uint8_t x[UOV_ENTRY_BYTES], const uov_inverse *inverse,
                              const uint8_t y[UOV_ENTRY_BYTES], uov_apply_inverse_work *work);

#endif
