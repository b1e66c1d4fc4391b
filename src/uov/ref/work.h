/* The portable backend's workspaces, none larger than a few rows. */
#ifndef UOV_REF_WORK_H
#define UOV_REF_WORK_H

#include "uov/parts/matrix.h"

#define UOV_BACKEND_SERVES 1

typedef uov_row_buffer uov_stream_rows;

typedef struct {
    uov_row_buffer row;
    uint8_t T[UOV_M_ROW_BYTES];
} uov_derive_public_work;

typedef struct {
    uint8_t column[UOV_V_ROW_BYTES]; /* of P1 */
} uov_derive_secret_work;

typedef union {
    uint8_t sum[UOV_V_ROW_BYTES];
    uint8_t rows[UOV_M * (UOV_ENTRY_BYTES + 1)]; /* of L, each with its element of y */
} uov_sign_work;

typedef struct {
    uint8_t sum[UOV_V_ROW_BYTES];
} uov_seed_work;

typedef struct {
    uint8_t unused;
} uov_oil_work;

typedef struct {
    uint8_t columns[UOV_M_ROW_BYTES];
} uov_inverse;

typedef struct {
    uint8_t rows[2 * UOV_M_ROW_BYTES]; /* the columns of L, each followed by a unit vector */
} uov_invert_work;

typedef struct {
    uint8_t unused;
} uov_apply_inverse_work;

typedef struct {
    uint8_t sum[UOV_N * UOV_ENTRY_BYTES];
} uov_evaluate_work;

#define UOV_VERIFIER_KEEPS_ORDER 0
#define UOV_ROW_MARGIN 0
#define UOV_SHRINK_STEP 1
#define UOV_KECCAK_STATES 1
#define UOV_SYSTEMS_IN_STEP 1
#define UOV_BATCH_WORK_BYTES(count, entry_bytes) sizeof(uov_batch_work)

typedef uov_evaluate_work uov_prepared_work;

typedef struct {
    uint8_t sum[UOV_N * UOV_COMPRESSED_BYTES];
} uov_compressed_work;

typedef struct {
    const uint8_t *images;
} uov_shrink_work;

typedef struct {
    uint8_t sum[UOV_N * UOV_CHECK_BYTES];
    uint8_t square[UOV_M][UOV_M][UOV_CHECK_BYTES];
} uov_derive_check_work;

typedef struct {
    const uint8_t *matrix;
    uov_prepared_work one;
    uov_compressed_work compressed;
} uov_batch_work;

#endif
