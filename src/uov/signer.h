/* UOV's prepared signers, and their check of each signature. common/operations.h has the contracts.
 *
 * Beside its secret matrix a signer holds C P, the public key with each entry multiplied by a secret C that
 * leaves 4 bytes of it. A signature passes if C P(s) = C t. For a wrong one d = P(s) + t is not zero, so C d
 * is uniform, and is zero once in 2^32. C P does not depend on the signer's O or S, so the check covers those
 * and the solver alike. */
#ifndef UOV_SIGNER_H
#define UOV_SIGNER_H

#include "common/secrets.h"
#include "common/token_parts.h"
#include "verifier.h"

/* Drawn from the seed as one string. */
typedef struct {
    uint8_t C[UOV_M][UOV_CHECK_BYTES];                    /* by columns */
    uint8_t probes[TOKEN_PROBES(UOV_Q)][UOV_ENTRY_BYTES]; /* the targets that tokens are checked on */
} check_secrets;

typedef struct {
    uint8_t O[UOV_O_BYTES]; /* the online part */
    uint8_t sk_seed[UOV_SK_SEED_BYTES];
    check_secrets check;
    _Alignas(CACHE_LINE) uint8_t matrices[]; /* the check matrix, and then the secret one */
} uov_signer;

static size_t secret_matrix_at(void) {
    return ROUND_UP(uov_prepared_bytes(UOV_CHECK_MATRIX), CACHE_LINE);
}

static const uint8_t *secret_matrix(const uov_signer *signer) {
    return signer->matrices + secret_matrix_at();
}

static size_t uov_op_signer_bytes(void) {
    return sizeof(uov_signer) + secret_matrix_at() + uov_prepared_bytes(UOV_SECRET_MATRIX);
}

static void find_images(uov_check_images *images, const check_secrets *check) {
    for (size_t k = 0; k < UOV_ENTRY_BYTES; k++) {
        for (unsigned bit = 0; bit < 8; bit++) {
            memset(images->of_bit[k][bit], 0, UOV_CHECK_BYTES);
            words_add_scaled(images->of_bit[k][bit], check->C[UOV_Q == 16 ? 2 * k + bit / 4 : k],
                             (uint8_t)(1 << (UOV_Q == 16 ? bit % 4 : bit)), UOV_CHECK_BYTES);
        }
    }
}

/* From an expanded secret key and its compact public key. */
static NO_INLINE uov_result fill_signer(uov_signer *signer, const uint8_t *sk, const uint8_t *pk,
                                        prepare_work *work) {
    memcpy(signer->sk_seed, sk, UOV_SK_SEED_BYTES);
    memcpy(signer->O, sk + UOV_SK_O, UOV_O_BYTES);
    prepare_matrix(signer->matrices + secret_matrix_at(), UOV_SECRET_MATRIX,
                   (uov_source){.bytes = sk + UOV_SK_P1}, NULL, work);
    if (!derive_from_seed(&signer->check, sizeof signer->check, sk, UOV_SK_SEED_BYTES, "checks")) {
        return UOV_NO_MEMORY;
    }
    /* Had O been damaged while the keys were derived, they would agree with each other and still be wrong. */
    if (uov_expand_seed(&work->as.seed, sk) != UOV_OK) {
        return UOV_NO_MEMORY;
    }
    if (!ct_equal_declassified(work->as.seed.O, signer->O, UOV_O_BYTES) ||
        !ct_equal_declassified(work->as.seed.pk_seed, pk, UOV_PK_SEED_BYTES)) {
        return UOV_FAULT;
    }
    memset(work->as.check.row, 0, sizeof work->as.check.row);
    find_images(&work->as.check.images, &signer->check);
    uov_start_shrinking(&work->as.check.kernel, &work->as.check.images);
    return prepare_public_matrix(signer->matrices, UOV_CHECK_MATRIX, UOV_PKC, pk, work);
}

static pqov_status prepare_from_derived(uov_signer *signer, void *verifier, const uint8_t *sk,
                                        const uint8_t *pk) {
    WORKSPACE(prepare_work, work);
    if (work == NULL) {
        return PQOV_ERR_MEMORY;
    }
    const pqov_status status = status_of(fill_signer(signer, sk, pk, work));
    WORKSPACE_END(work, offsetof(prepare_work, stream));
    return status == PQOV_OK && verifier != NULL ? uov_op_prepare_verifier(verifier, UOV_PKC, pk, NULL)
                                                 : status;
}

/* All is derived from the seed. The rest of an expanded key is only compared with the result. */
static pqov_status uov_op_prepare_signer(void *signer, void *verifier, unsigned variant, const uint8_t *sk) {
    const size_t sk_len = UOV_SK_BYTES(UOV_PKC);
    uint8_t *derived = workspace_new(sk_len + UOV_PK_BYTES(UOV_PKC));
    if (derived == NULL) {
        return PQOV_ERR_MEMORY;
    }
    pqov_status status = uov_op_keypair(UOV_PKC, derived + sk_len, derived, sk);
    if (status == PQOV_OK) {
        const int sound = variant == UOV_PKC_SKC || ct_equal_declassified(sk, derived, sk_len);
        status =
            sound ? prepare_from_derived(signer, verifier, derived, derived + sk_len) : PQOV_ERR_SECRET_KEY;
    }
    workspace_free(derived, sk_len);
    return after_wiping(status);
}

/* Whether s passes for the target t. Only the verdict becomes public, since a wrong s can reveal the key. */
static int passes_check(const uint8_t *s, const uint8_t *t, const uov_signer *signer,
                        uov_prepared_work *work) {
    static const uint8_t zero[UOV_CHECK_BYTES];
    uint8_t value[UOV_CHECK_BYTES];
    uov_evaluate_check(value, s, signer->matrices, t, (const uint8_t *)&signer->check, work);
    return ct_equal_declassified(value, zero, sizeof value);
}

#endif
