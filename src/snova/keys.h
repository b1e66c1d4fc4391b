/* SNOVA's keys and one-shot calls, on the kernels that libpqov has chosen. common/operations.h has the
 * contracts.
 */
#ifndef SNOVA_KEYS_H
#define SNOVA_KEYS_H

#include "common/operations.h"
#include "parts/chosen_kernels.h"
#include "sign.h"
#include "verify.h"

static pqov_status status_of(snova_result result) {
    static const pqov_status statuses[] = {[SNOVA_OK] = PQOV_OK,
                                           [SNOVA_INVALID] = PQOV_ERR_SIGNATURE,
                                           [SNOVA_BAD_KEY] = PQOV_ERR_SECRET_KEY,
                                           [SNOVA_FAULT] = PQOV_ERR_FAULT,
                                           [SNOVA_NO_MEMORY] = PQOV_ERR_MEMORY};
    return statuses[result];
}

static pqov_status snova_op_keypair(unsigned variant, uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    return status_of(snova_keypair(chosen_kernels(), variant, pk, sk, seed, FROM_SEED));
}

static pqov_status snova_op_check_secret(unsigned variant, uint8_t *pk, const uint8_t *sk) {
    return status_of(snova_keypair(chosen_kernels(), variant, pk, NULL, sk, FROM_SECRET_KEY));
}

/* A key converts only to its own variant. */

static pqov_status snova_op_convert_secret(unsigned to, uint8_t *out, unsigned from, const uint8_t *sk) {
    (void)to;
    return status_of(snova_keypair(chosen_kernels(), from, NULL, out, sk, FROM_SECRET_KEY));
}

static pqov_status snova_op_convert_public(unsigned to, uint8_t *out, unsigned from, const uint8_t *pk) {
    (void)to;
    (void)from;
    memcpy(out, pk, SNOVA_PK_BYTES);
    return PQOV_OK;
}

static pqov_status snova_op_sign(unsigned variant, uint8_t *sig, const shake256 *message, const uint8_t *salt,
                                 const uint8_t *sk) {
    return status_of(snova_sign(chosen_kernels(), variant, sig, message, salt, sk));
}

static pqov_status snova_op_verify(unsigned variant, const uint8_t *sig, const shake256 *message,
                                   const uint8_t *pk) {
    return status_of(snova_verify(chosen_kernels(), variant, sig, message, pk));
}

#endif
