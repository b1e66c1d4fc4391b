/* The checks that every public function makes of its arguments. Each gives PQOV_OK or an error. */
#ifndef PQOV_ARGUMENTS_H
#define PQOV_ARGUMENTS_H

#include "algorithms.h"

/* Returns from the caller unless the status is PQOV_OK. Only for use before anything needs cleaning up. */
#define REQUIRE(check)                                                                                       \
    do {                                                                                                     \
        pqov_status required = (check);                                                                      \
        if (required != PQOV_OK) {                                                                           \
            return required;                                                                                 \
        }                                                                                                    \
    } while (0)

static inline pqov_status check_given(const void *pointer) {
    return pointer == NULL ? PQOV_ERR_NULL : PQOV_OK;
}

static inline pqov_status check_allocated(const void *block) {
    return block == NULL ? PQOV_ERR_MEMORY : PQOV_OK;
}

static inline pqov_status draw_random(uint8_t *out, size_t len) {
    return os_random(out, len) == 0 ? PQOV_OK : PQOV_ERR_RANDOM;
}

static inline pqov_status check_input(const uint8_t *bytes, size_t len, size_t needed) {
    return bytes == NULL ? PQOV_ERR_NULL : len != needed ? PQOV_ERR_LENGTH : PQOV_OK;
}

static inline pqov_status check_output(const uint8_t *bytes, size_t len, size_t needed) {
    return check_input(bytes, MIN_OF(len, needed), needed);
}

static inline pqov_status check_message(const uint8_t *bytes, size_t len) {
    return len == 0 ? PQOV_OK : check_given(bytes);
}

static inline pqov_status check_secret_key(const pqov_alg *alg, const uint8_t *sk, size_t sk_len) {
    return alg == NULL ? PQOV_ERR_NULL : check_input(sk, sk_len, alg->sk_bytes);
}

static inline pqov_status check_public_key(const pqov_alg *alg, const uint8_t *pk, size_t pk_len) {
    return alg == NULL ? PQOV_ERR_NULL : check_input(pk, pk_len, alg->pk_bytes);
}

static inline pqov_status check_apart(const uint8_t *a, size_t a_len, const uint8_t *b, size_t b_len) {
    return (uintptr_t)b - (uintptr_t)a < a_len || (uintptr_t)a - (uintptr_t)b < b_len ? PQOV_ERR_OVERLAP
                                                                                      : PQOV_OK;
}

#endif
