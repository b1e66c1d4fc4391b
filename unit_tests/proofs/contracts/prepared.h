/* The kernels of prepared_kernels.h that do much work, for the portable backend. */
#ifndef PROOFS_PREPARED_H
#define PROOFS_PREPARED_H

#include "uov/parts/prepared_kernels.h"
#include "kernels.h"

#define PUBLIC_BYTES (P1_P2_BYTES + UOV_P3_BYTES)
#define COMPRESSED_BYTES (UOV_TRIANGLE(UOV_N) * UOV_COMPRESSED_BYTES)
#define CHECK_MATRIX_BYTES (UOV_TRIANGLE(UOV_N) * UOV_CHECK_BYTES)
#define INVERSE(inverse) WRITTEN(&(inverse)->columns[0], UOV_M_ROW_BYTES)

/*@ requires \valid(system) && INPUT(vinegar, UOV_VINEGAR_BYTES) && INPUT(matrix, P1_P2_BYTES);
    requires \valid(work) && \separated(work, system);
    assigns *system, *work \from \nothing;
    ensures SYSTEM(system); */
KERNEL void uov_system_from_prepared(uov_system *system, const uint8_t *vinegar, const uint8_t *matrix,
                                     uov_prepared_work *work);

/*@ requires OUTPUT(value, UOV_ENTRY_BYTES) && INPUT(s, UOV_N / UOV_PER_BYTE);
    requires INPUT(matrix, PUBLIC_BYTES) && \valid(work);
    assigns *SPAN(value, UOV_ENTRY_BYTES), *work \from \nothing;
    ensures WRITTEN(value, UOV_ENTRY_BYTES); */
KERNEL void uov_evaluate_prepared_var(uint8_t value[UOV_ENTRY_BYTES], const uint8_t *s, const uint8_t *matrix,
                                      uov_prepared_work *work);

/*@ requires OUTPUT(value, UOV_COMPRESSED_BYTES) && INPUT(s, UOV_N / UOV_PER_BYTE);
    requires INPUT(matrix, COMPRESSED_BYTES) && INPUT(t, UOV_ENTRY_BYTES);
    requires INPUT(C, UOV_M * UOV_COMPRESSED_BYTES) && \valid(work);
    assigns *SPAN(value, UOV_COMPRESSED_BYTES), *work \from \nothing;
    ensures WRITTEN(value, UOV_COMPRESSED_BYTES); */
KERNEL void uov_evaluate_compressed_var(uint8_t value[UOV_COMPRESSED_BYTES], const uint8_t *s,
                                        const uint8_t *matrix, const uint8_t *t, const uint8_t *C,
                                        uov_compressed_work *work);

/*@ requires count <= UOV_N && SUM(out, count * UOV_CHECK_BYTES) && INPUT(entries, count * UOV_ENTRY_BYTES);
    requires \valid_read(work) && INPUT(work->images, sizeof(uov_check_images));
    assigns *SPAN(out, count * UOV_CHECK_BYTES) \from \nothing;
    ensures WRITTEN(out, count * UOV_CHECK_BYTES); */
KERNEL void uov_shrink_entries(uint8_t *out, const uint8_t *entries, size_t count, const uov_shrink_work *work);

/*@ requires SUM(matrix, CHECK_MATRIX_BYTES) && INPUT(O, UOV_O_BYTES) && \valid(work);
    assigns *SPAN(matrix, CHECK_MATRIX_BYTES), *work \from \nothing;
    ensures WRITTEN(matrix, CHECK_MATRIX_BYTES); */
KERNEL void uov_derive_check(uint8_t *matrix, const uint8_t *O, uov_derive_check_work *work);

/*@ requires OUTPUT(value, UOV_CHECK_BYTES) && INPUT(s, UOV_N / UOV_PER_BYTE);
    requires INPUT(matrix, CHECK_MATRIX_BYTES) && INPUT(t, UOV_ENTRY_BYTES);
    requires INPUT(C, UOV_M * UOV_CHECK_BYTES) && \valid(work);
    assigns *SPAN(value, UOV_CHECK_BYTES), *work \from \nothing;
    ensures WRITTEN(value, UOV_CHECK_BYTES); */
KERNEL void uov_evaluate_check(uint8_t value[UOV_CHECK_BYTES], const uint8_t *s, const uint8_t *matrix, const uint8_t *t,
                               const uint8_t *C, uov_prepared_work *work);

/*@ requires \valid(inverse) && \valid_read(system) && SYSTEM(system) && \valid(work);
    requires \separated(inverse, system, work);
    assigns *inverse, *work, \result \from \nothing;
    ensures INVERSE(inverse); */
KERNEL uint32_t uov_invert(uov_inverse *inverse, const uov_system *system, uov_invert_work *work);

#endif
