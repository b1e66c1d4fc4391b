/* The vectors and the multiplication that the kernels are written over. isa_contract.h describes both. */
#ifndef PQOV_GF_VEC_H
#define PQOV_GF_VEC_H

#include "chosen_isa.h"

#include GF_ARITHMETIC

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot stand in parentheses */
#define MUST_BE_SUPPLIED(result, name, ...)                                                                  \
    _Static_assert(_Generic(name, result(*)(__VA_ARGS__) : 1, default : 0), #name " has another type");
VEC_FUNCTIONS(MUST_BE_SUPPLIED)
GF_FUNCTIONS(MUST_BE_SUPPLIED)
#if VEC_BYTES == 64
WIDE_VEC_FUNCTIONS(MUST_BE_SUPPLIED)
#endif

INLINE vec gf_add_product(vec a, vec b, gf_scalar scalar) {
    return gf_sum_value(gf_sum_add(gf_sum_of(a), gf_split(b), scalar));
}

/* Factors for count packed elements, at least 16. */
static inline void gf_prepare_all(gf_factor *out, const uint8_t *packed, size_t count) {
    for (size_t i = 0; i < count; i += LANE_BYTES) {
        size_t first = MIN_OF(i, count - LANE_BYTES);
        gf_prepare(out + first, gf_load_elements(packed, first));
    }
}

/* Where vector number index starts in len bytes. The last one ends with them, overlapping the one before. */
INLINE size_t vec_offset(size_t index, size_t len) {
    return MIN_OF(index * VEC_BYTES, len - VEC_BYTES);
}

/* The vector at that place, for any len from VEC_LEAST_BYTES on. Neither touches a byte beyond len. */
INLINE vec vec_load_within(const uint8_t *bytes, size_t index, size_t len) {
#if VEC_BYTES > VEC_LEAST_BYTES
    if (len < VEC_BYTES) {
        return vec_load_ends(bytes, len);
    }
#endif
    return vec_load(bytes + vec_offset(index, len));
}

INLINE void vec_store_within(uint8_t *bytes, size_t index, size_t len, vec a) {
#if VEC_BYTES > VEC_LEAST_BYTES
    if (len < VEC_BYTES) {
        vec_store_ends(bytes, a, len);
        return;
    }
#endif
    vec_store(bytes + vec_offset(index, len), a);
}

#endif
