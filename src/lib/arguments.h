/* The checks that every public function makes of its arguments, and the core's results as statuses. */
#ifndef PQOV_ARGUMENTS_H
#define PQOV_ARGUMENTS_H

#include "algorithms.h"

/* No set's signature is longer. */
#define SIGNATURE_MAX_BYTES 320
#define SET(q, n, ...)                                                                                       \
    _Static_assert(UOV_SIGNATURE_BYTES_OF(q, n) <= SIGNATURE_MAX_BYTES, "SIGNATURE_MAX_BYTES");
UOV_SETS
#undef SET

/* Returns from the caller unless the status is PQOV_OK. Only for use before anything needs cleaning up. */
#define REQUIRE(check)                                                                                       \
    do {                                                                                                     \
        pqov_status required = (check);                                                                      \
        if (required != PQOV_OK) {                                                                           \
            return required;                                                                                 \
        }                                                                                                    \
    } while (0)

static inline pqov_status is_given(const void *pointer) {
    return pointer == NULL ? PQOV_ERR_NULL : PQOV_OK;
}

static inline pqov_status is_input(const uint8_t *bytes, size_t len, size_t needed) {
    return bytes == NULL ? PQOV_ERR_NULL : len != needed ? PQOV_ERR_LENGTH : PQOV_OK;
}

static inline pqov_status is_output(const uint8_t *bytes, size_t len, size_t needed) {
    return is_input(bytes, MIN_OF(len, needed), needed);
}

static inline pqov_status is_message(const uint8_t *bytes, size_t len) {
    return len == 0 ? PQOV_OK : is_given(bytes);
}

static inline pqov_status is_secret_key(const pqov_alg *alg, const uint8_t *sk, size_t sk_len) {
    return alg == NULL ? PQOV_ERR_NULL : is_input(sk, sk_len, alg->sk_bytes);
}

static inline pqov_status is_public_key(const pqov_alg *alg, const uint8_t *pk, size_t pk_len) {
    return alg == NULL ? PQOV_ERR_NULL : is_input(pk, pk_len, alg->pk_bytes);
}

static inline pqov_status are_apart(const uint8_t *a, size_t a_len, const uint8_t *b, size_t b_len) {
    return (uintptr_t)b - (uintptr_t)a < a_len || (uintptr_t)a - (uintptr_t)b < b_len ? PQOV_ERR_OVERLAP
                                                                                      : PQOV_OK;
}

static inline pqov_status status_of(uov_result result) {
    switch (result) {
    case UOV_OK:
        return PQOV_OK;
    case UOV_INVALID:
        return PQOV_ERR_SIGNATURE;
    case UOV_SINGULAR: /* with a sound key, less likely than 2^-1000 */
        return PQOV_ERR_SECRET_KEY;
    case UOV_NO_MEMORY:
        break;
    }
    return PQOV_ERR_MEMORY;
}

#endif
