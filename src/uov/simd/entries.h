/* The field's vector arithmetic, sized for UOV. The longest vector that stays in registers is a vinegar.
 *
 * An entry seldom fills a whole number of vectors. Its last vector then overlaps the one before, so that
 * nothing beyond the entry is touched. */
#ifndef UOV_ENTRIES_H
#define UOV_ENTRIES_H

#include "uov/kernels.h"

#define COMBINATION_BYTES UOV_VINEGAR_BYTES
#define MOST_COMBINATIONS COMBINATIONS
#include "field/combination.h"

/* out = a + b for one entry. out may be a or b. */
INLINE void entry_add(uint8_t *out, const uint8_t *a, const uint8_t *b) {
    vec sum[VECTORS(UOV_ENTRY_BYTES)];
    UNROLL
    for (size_t w = 0; w < COUNT_OF(sum); w++) {
        sum[w] = vec_xor(vec_load_within(a, w, UOV_ENTRY_BYTES), vec_load_within(b, w, UOV_ENTRY_BYTES));
    }
    UNROLL
    for (size_t w = 0; w < COUNT_OF(sum); w++) {
        vec_store_within(out, w, UOV_ENTRY_BYTES, sum[w]);
    }
}

/* Only a hint, for the first-level cache, so it may pass the end of a key. */
INLINE void fetch_soon(const uint8_t *bytes, size_t offset, size_t len) {
    UNROLL
    for (size_t at = 0; at < len; at += CACHE_LINE) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): such an address cannot be formed as a pointer */
        __builtin_prefetch((const void *)((uintptr_t)bytes + offset + at), 0, 3);
    }
}

#endif
