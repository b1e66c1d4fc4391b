/* UOV's prepared signers, and their check of each signature. common/operations.h has the contracts.
 *
 * Beside its secret matrix a signer holds C P, the public key with each entry multiplied by a secret C that
 * leaves 4 bytes of it. A signature passes if C P(s) = C t. For a wrong one d = P(s) + t is not zero, so C d
 * is uniform, and is zero once in 2^32. C P does not depend on the signer's O or S, so the check covers those
 * and the solver alike.
 *
 * P3 is linear in P1 and P2, so C P3 follows from C P1, C P2 and O, and the far larger P3 is never formed. */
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

typedef struct {
    uov_check_images images;
    uov_shrink_work kernel;
    uint8_t entries[(UOV_N + UOV_SHRINK_STEP + 1) * UOV_ENTRY_BYTES]; /* a row before it is shrunk */
    _Alignas(CACHE_LINE) uint8_t row[UOV_ROW_MARGIN + (UOV_N + UOV_SHRINK_STEP) * UOV_CHECK_BYTES];
    aes_ctr stream;
    uov_row_buffer buffer;
} shrinking_work;

/* The first v rows of the check matrix: C P1 beside C P2. */
static NO_INLINE uov_result shrink_rows(uov_signer *signer, const uint8_t *pk_seed, shrinking_work *work) {
    const uov_source P = {.stream = &work->stream};
    uint8_t *row = work->row + UOV_ROW_MARGIN;
    memset(work->entries, 0, sizeof work->entries);
    memset(work->row, 0, sizeof work->row);
    find_images(&work->images, &signer->check);
    uov_start_shrinking(&work->kernel, &work->images);
    aes_ctr_init(&work->stream, pk_seed);
    for (size_t i = 0; i < UOV_V; i++) {
        uint8_t *entries = work->entries + i * UOV_ENTRY_BYTES;
        memcpy(entries, uov_read_p1_row(P, i, &work->buffer), (UOV_V - i) * UOV_ENTRY_BYTES);
        memcpy(work->entries + UOV_V_ROW_BYTES, uov_read_p2_row(P, i, &work->buffer), UOV_M_ROW_BYTES);
        uov_shrink_entries(row + i * UOV_CHECK_BYTES, entries, UOV_N - i, &work->kernel);
        uov_prepare_row(signer->matrices, UOV_CHECK_MATRIX, i, row);
        memset(row + i * UOV_CHECK_BYTES, 0, UOV_CHECK_BYTES);
    }
    return aes_ctr_finish(&work->stream) == 0 ? UOV_OK : UOV_NO_MEMORY;
}

typedef struct {
    uov_expanded_seed seed;
    union {
        prepare_work secret_matrix;
        shrinking_work shrinking;
        uov_derive_check_work derive_check;
    } as;
} new_signer_work;

/* From an expanded secret key. The check takes only the seed from it. */
static NO_INLINE uov_result fill_signer(uov_signer *signer, const uint8_t *sk, new_signer_work *work) {
    memcpy(signer->sk_seed, sk, UOV_SK_SEED_BYTES);
    memcpy(signer->O, sk + UOV_SK_O, UOV_O_BYTES);
    prepare_matrix(signer->matrices + secret_matrix_at(), UOV_SECRET_MATRIX,
                   (uov_source){.bytes = sk + UOV_SK_P1}, NULL, &work->as.secret_matrix);
    if (!derive_from_seed(&signer->check, sizeof signer->check, sk, UOV_SK_SEED_BYTES, "checks") ||
        uov_expand_seed(&work->seed, sk) != UOV_OK ||
        shrink_rows(signer, work->seed.pk_seed, &work->as.shrinking) != UOV_OK) {
        return UOV_NO_MEMORY;
    }
    uov_derive_check(signer->matrices, work->seed.O, &work->as.derive_check);
    /* They differ only if one was damaged, and then no signature would pass. */
    return ct_equal_declassified(work->seed.O, signer->O, UOV_O_BYTES) ? UOV_OK : UOV_FAULT;
}

static pqov_status prepare_from_derived(uov_signer *signer, const uint8_t *sk) {
    WORKSPACE(new_signer_work, work);
    const uov_result result = work == NULL ? UOV_NO_MEMORY : fill_signer(signer, sk, work);
    WORKSPACE_END(work, sizeof *work);
    return status_of(result);
}

/* All is derived from the seed. The rest of an expanded key is only compared with the result. */
static pqov_status uov_op_prepare_signer(void *signer, void *verifier, unsigned variant, const uint8_t *sk) {
    const size_t sk_len = UOV_SK_BYTES(UOV_PKC);
    uint8_t *derived = workspace_new(sk_len + (verifier == NULL ? 0 : UOV_PK_BYTES(UOV_PKC)));
    if (derived == NULL) {
        return PQOV_ERR_MEMORY;
    }
    uint8_t *pk = verifier == NULL ? NULL : derived + sk_len;
    pqov_status status = uov_op_keypair(UOV_PKC, pk, derived, sk);
    if (status == PQOV_OK) {
        const int sound = variant == UOV_PKC_SKC || ct_equal_declassified(sk, derived, sk_len);
        status = sound ? prepare_from_derived(signer, derived) : PQOV_ERR_SECRET_KEY;
    }
    if (status == PQOV_OK && verifier != NULL) {
        status = uov_op_prepare_verifier(verifier, UOV_PKC, pk, NULL);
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
