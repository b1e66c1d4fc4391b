/* changing_inputs ALGORITHM... changes a buffer in mid-call, as DMA or another process could. A call must go
 * on with the bytes that it has checked. */
#include "api_calls.h"
#include "shake256.h"

/* Each makes its byte change once: after the next hash, or when the next block is freed. */
static uint8_t *after_hash, *at_free;

static void change(uint8_t **byte) {
    if (*byte != NULL) {
        **byte ^= 0x11;
        *byte = NULL;
    }
}

int __real_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len);
void __real_pqov_internal_workspace_free(void *block, size_t secret_len);

int __wrap_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len) {
    change(&after_hash);
    return __real_pqov_internal_shake256_finish(state, out, len);
}

static size_t frees_to_skip;

void __wrap_pqov_internal_workspace_free(void *block, size_t secret_len) {
    if (at_free != NULL && frees_to_skip-- == 0) {
        change(&at_free);
    }
    __real_pqov_internal_workspace_free(block, secret_len);
}

static void test_signature(const call_arguments *a, pqov_status (*verify)(const call_arguments *)) {
    after_hash = a->bytes[SIG];
    CHECK_OK(verify(a));
    after_hash = a->bytes[SIG];
    CHECK(verify(a) == PQOV_ERR_SIGNATURE && after_hash == NULL);
}

static pqov_status call_prepared_verifier(const call_arguments *a) {
    pqov_verifier *verifier;
    uint8_t *later = after_hash; /* SNOVA hashes the key */
    after_hash = NULL;
    CHECK_OK(pqov_verifier_new(&verifier, a->alg, ARG(PK), 0));
    after_hash = later;
    const pqov_status status = pqov_verifier_verify(verifier, ARG(SIG), ARG(MSG));
    pqov_verifier_free(verifier);
    return status;
}

static void test_salt(const call_arguments *a) {
    /* A seed is hashed before the salt is first read. */
    if (!is_snova(a->alg) && a->len[SK] > a->len[SEED]) {
        after_hash = a->bytes[SALT];
        CHECK_OK(call_hazmat_sign_with_salt(a));
        CHECK(after_hash == NULL && memcmp(a->bytes[NEW_SIG], ARG(SIG)) == 0);
    }
}

/* Whenever the key is damaged, the result is an error or a sound key. */
static void test_conversion(const call_arguments *a) {
    uint8_t *last = a->bytes[SK] + a->len[SK] - 1;
    for (size_t skipped = 0; at_free == NULL; skipped++) {
        frees_to_skip = skipped;
        at_free = last;
        const pqov_status status = call_convert_secret_key(a);
        uint8_t *not_reached = at_free;
        at_free = NULL;
        CHECK(status == PQOV_ERR_SECRET_KEY || pqov_check_secret_key(a->classic, ARG(CLASSIC_SK)) == PQOV_OK);
        *last ^= not_reached == NULL ? 0x11 : 0;
        at_free = not_reached;
    }
    at_free = NULL;
}

static void test_signer(const call_arguments *a) {
    pqov_signer *signer;
    after_hash = a->bytes[SK];
    const pqov_status status = pqov_signer_new(&signer, a->alg, ARG(SK), 0);
    CHECK(after_hash == NULL);
    a->bytes[SK][0] ^= 0x11;
    if (status == PQOV_ERR_SECRET_KEY && !is_snova(a->alg) && a->len[SK] > a->len[SEED]) {
        return; /* it no longer matched what was derived from it */
    }
    CHECK_OK(status);
    CHECK_OK(pqov_signer_sign(signer, ARG(NEW_SIG), ARG(MSG)));
    CHECK_OK(pqov_verify(a->alg, ARG(NEW_SIG), ARG(MSG), ARG(PK)));
    pqov_signer_free(signer);
}

int main(int argc, char **argv) {
    CHECK(argc > 1);
    for (int i = 1; i < argc; i++) {
        const call_arguments a = arguments_empty(pqov_alg_by_name(argv[i]));
        arguments_fill(&a, 3);
        test_signature(&a, call_verify);
        test_signature(&a, call_prepared_verifier);
        test_salt(&a);
        test_conversion(&a);
        test_signer(&a);
        arguments_free(&a);
    }
    print_routines();
    return 0;
}
