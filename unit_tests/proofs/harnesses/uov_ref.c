/* UOV over the portable backend, as libpqov compiles it. */
#define PQOV_LIBRARY
#define PQOV_ISA_HEADER "ref/isa.h"

#include "contracts/prepared.h"
#include "contracts/uov.h"
#include "contracts/words.h"

/*@ requires SUM(P3, UOV_P3_BYTES) && INPUT(T, UOV_M_ROW_BYTES) && i < UOV_V && INPUT(O, UOV_O_BYTES);
    assigns *SPAN(P3, UOV_P3_BYTES) \from \nothing;
    ensures WRITTEN(P3, UOV_P3_BYTES); */
static void add_to_p3(uint8_t *P3, const uint8_t *T, size_t i, const uint8_t *O);

#include "uov/operations.h"

#include "uov/backend.h"

#include "uov_core.h"
#include "uov_kernels.h"

#define CODE UOV_INSTANCE(operations)
#define VARIANTS 3
#define PK_BYTES UOV_PK_BYTES
#define SK_BYTES UOV_SK_BYTES
#define SEED_BYTES UOV_SK_SEED_BYTES
#define SALT_BYTES UOV_SALT_BYTES
#define SIGNATURE_BYTES UOV_SIGNATURE_BYTES
#define SECRET_CONVERTS(to, from) 1
#define PUBLIC_CONVERTS(to, from) ((from) != UOV_CLASSIC || (to) == UOV_CLASSIC)
#include "instance.h"

ANY_BYTES(any_T, UOV_M_ROW_BYTES);
ANY_BYTES(any_public_matrix, PUBLIC_BYTES);
ANY_BYTES(any_compressed_matrix, COMPRESSED_BYTES);
ANY_BYTES(any_C, UOV_M *UOV_COMPRESSED_BYTES);
ANY_BYTES(any_check_matrix, CHECK_MATRIX_BYTES);
ANY_BYTES(any_check_C, UOV_M *UOV_CHECK_BYTES);
ANY_BYTES(any_images, sizeof(uov_check_images));

void prove_folding(void) {
    add_to_p3(filled(UOV_P3_BYTES), any_T, any_below(UOV_V), any_O);
    Frama_C_show_each_end();
}

void prove_prepared_kernels(void) {
    uov_system_from_prepared(NEW(uov_system), any_vinegar, any_P1_P2, NEW(uov_prepared_work));
    uov_evaluate_prepared_var(allocated(UOV_ENTRY_BYTES), any_s, any_public_matrix, NEW(uov_prepared_work));
    uov_evaluate_compressed_var(allocated(UOV_COMPRESSED_BYTES), any_s, any_compressed_matrix, any_entry,
                                any_C, NEW(uov_compressed_work));
    uov_evaluate_check(allocated(UOV_CHECK_BYTES), any_s, any_check_matrix, any_entry, any_check_C,
                       NEW(uov_prepared_work));
    uov_derive_check(filled(CHECK_MATRIX_BYTES), any_O, NEW(uov_derive_check_work));
    const uov_shrink_work shrinking = {any_images};
    for (size_t count = 1; count <= UOV_N; count++) {
        uint8_t *out = filled(count * UOV_CHECK_BYTES), *entries = filled(count * UOV_ENTRY_BYTES);
        uov_shrink_entries(out, entries, count, &shrinking);
        free(out);
        free(entries);
    }
    (void)uov_invert(NEW(uov_inverse), any_system(), NEW(uov_invert_work));
    Frama_C_show_each_end();
}

#define SIGNER(signer)                                                                                       \
    (INPUT(&(signer)->sk_seed[0], UOV_SK_SEED_BYTES) && INPUT(&(signer)->O[0], UOV_O_BYTES) &&               \
     INPUT((uint8_t *)(signer) + sizeof(uov_signer) + ROUND_UP(CHECK_MATRIX_BYTES, CACHE_LINE),              \
           P1_P2_BYTES))
#define SALT_OF(work) (&(work)->attempt.signature[UOV_SIGNATURE_BYTES - UOV_SALT_BYTES])

/*@ requires ctr <= 1 && HASHING(message) && SIGNER(signer) && \valid(work);
    requires WRITTEN(&work->attempt.t[0], UOV_ENTRY_BYTES) && WRITTEN(SALT_OF(work), UOV_SALT_BYTES);
    assigns work->attempt, work->kernel, \result \from \nothing;
    ensures UOV_OK <= \result <= UOV_NO_MEMORY;
    ensures WHEN(\result == UOV_OK, WRITTEN(&work->attempt.signature[0], UOV_SIGNATURE_BYTES)); */
static uov_result attempt_from(unsigned ctr, prepared_work *work, const shake256 *message,
                               const uov_signer *signer);

/*@ requires STARTED(token) && SIGNER(signer) && STARTED(nonce);
    requires \valid(&work->one) && \valid(&work->solver.invert);
    assigns *BYTES_OF(token), *BYTES_OF(nonce), work->one, work->solver.invert, \result \from \nothing;
    ensures UOV_OK <= \result <= UOV_NO_MEMORY;
    ensures STARTED(token) && STARTED(nonce); */
static uov_result fill_one(uov_token *token, const uov_signer *signer, token_nonce *nonce, batch_work *work);

void prove_attempts(void) {
    GO_ON_IF(IS_MESSAGE);
    uov_signer *signer = allocated(uov_op_signer_bytes());
    fill(signer->sk_seed, UOV_SK_SEED_BYTES);
    fill(signer->O, UOV_O_BYTES);
    fill(signer->matrices + secret_matrix_at(), P1_P2_BYTES);
    prepared_work *work = NEW(prepared_work);
    fill(work->attempt.t, UOV_ENTRY_BYTES);
    fill(SALT_OF(work), UOV_SALT_BYTES);
    GO_ON_IF(attempt_from(any_below(2), work, &any_message, signer) == UOV_OK);
    GO_ON_IF(fill_one(ANY(uov_token), signer, ANY(token_nonce), allocated(uov_op_batch_work_bytes(0))) ==
             UOV_OK);
    Frama_C_show_each_end();
}
