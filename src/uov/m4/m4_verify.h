/* The public map, evaluated while the entries of a key pass by in order. For public data only. */
#ifndef UOV_M4_VERIFY_H
#define UOV_M4_VERIFY_H

#include "uov/kernels.h"

#define evaluation_start_var UOV_INSTANCE(evaluation_start_var)
#define evaluation_add_var UOV_INSTANCE(evaluation_add_var)
#define evaluation_finish_var UOV_INSTANCE(evaluation_finish_var)

#define P1_P2_ENTRIES ((UOV_P1_BYTES + UOV_P2_BYTES) / UOV_ENTRY_BYTES)

void evaluation_start_var(uov_evaluate_work *work, const uint8_t *s);

/* Takes the next count entries of P1, P2 and P3: from their place in a source that starts with P1, or, if
 * rows is NULL, from the start of a source in memory. */
void evaluation_add_var(uov_evaluate_work *work, uov_source source, size_t count, uov_stream_rows *rows);

static inline size_t evaluation_rest_of_row(const uov_evaluate_work *work) {
    return (work->row < UOV_V ? UOV_V : UOV_N) - work->column;
}

/* Whether it has taken all the entries, and for this s. */
static inline int evaluation_is_complete_var(const uov_evaluate_work *work, const uint8_t *s) {
    size_t i = 0;
    while (i < UOV_N && work->s[i] == uov_element(s, i)) {
        i++;
    }
    return i == UOV_N && work->row == UOV_N + UOV_V && work->taken == UOV_EXPANDED_PK_BYTES;
}

/* After all the entries. */
void evaluation_finish_var(uint8_t value[UOV_ENTRY_BYTES], const uov_evaluate_work *work);

#endif
