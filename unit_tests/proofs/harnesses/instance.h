/* Every operation of an instance's table, in every way that common/operations.h allows. The including file
 * names the table, CODE, and its sizes. */
#include "any.h"

#define SUCCEEDS(call) GO_ON_IF((call) == PQOV_OK)

static void keys_in(unsigned variant) {
    const uint8_t *given_pk = filled(PK_BYTES(variant)), *given_sk = filled(SK_BYTES(variant));
    uint8_t *pk = allocated(PK_BYTES(variant)), *sk = allocated(SK_BYTES(variant));
    SUCCEEDS(CODE.keypair(variant, pk, sk, filled(SEED_BYTES)));
    expect_written(pk, PK_BYTES(variant));
    expect_written(sk, SK_BYTES(variant));

    SUCCEEDS(CODE.check_secret(variant, NULL, given_sk));
    SUCCEEDS(CODE.check_secret(variant, pk = allocated(PK_BYTES(variant)), given_sk));
    expect_written(pk, PK_BYTES(variant));

    for (unsigned to = 0; to < VARIANTS; to++) {
        if (SECRET_CONVERTS(to, variant)) {
            SUCCEEDS(CODE.convert_secret(to, sk = allocated(SK_BYTES(to)), variant, given_sk));
            expect_written(sk, SK_BYTES(to));
        }
        if (PUBLIC_CONVERTS(to, variant)) {
            SUCCEEDS(CODE.convert_public(to, pk = allocated(PK_BYTES(to)), variant, given_pk));
            expect_written(pk, PK_BYTES(to));
        }
    }

    uint8_t sig[SIGNATURE_BYTES];
    SUCCEEDS(CODE.sign(variant, sig, &any_message, any_salt, given_sk));
    expect_written(sig, sizeof sig);
    SUCCEEDS(CODE.verify(variant, any_signature, &any_message, given_pk));
}

void prove_wire_keys(void) {
    GO_ON_IF(IS_MESSAGE);
    for (unsigned variant = 0; variant < VARIANTS; variant++) {
        keys_in(variant);
    }
    Frama_C_show_each_end();
}

static void verify_and_free(void *verifier) {
    SUCCEEDS(CODE.verify_prepared(any_signature, &any_message, verifier));
    free(verifier);
}

ANY_BYTES(any_verifier_seed, VERIFIER_SEED_BYTES);

void prove_verifiers(void) {
    GO_ON_IF(IS_MESSAGE);
    for (unsigned variant = 0; variant < VARIANTS; variant++) {
        for (int compressed = 0; compressed < 2 && CODE.verifier_bytes(compressed) != 0; compressed++) {
            uint8_t *pk = filled(PK_BYTES(variant));
            void *verifier = allocated(CODE.verifier_bytes(compressed));
            SUCCEEDS(CODE.prepare_verifier(verifier, variant, pk, compressed ? any_verifier_seed : NULL));
            free(pk);
            verify_and_free(verifier);
        }
    }
    Frama_C_show_each_end();
}

static void prepare_in(void *signer, unsigned variant, int with_verifier) {
    uint8_t *sk = filled(SK_BYTES(variant));
    with_verifier &= !CODE.checks_exactly;
    void *verifier = with_verifier ? allocated(CODE.verifier_bytes(0)) : NULL;
    SUCCEEDS(CODE.prepare_signer(signer, verifier, variant, sk));
    free(sk);
    if (with_verifier) {
        verify_and_free(verifier);
    }
}

static void prepare_somehow(void *signer) {
    for (unsigned way = 0; way < 2 * VARIANTS; way++) {
        if (either()) {
            prepare_in(signer, way / 2, way % 2);
            return;
        }
    }
    abort();
}

static void sign_so_many(const void *signer, size_t count) {
    uint8_t *sigs = allocated(count * SIGNATURE_BYTES), *salts = filled(count * SALT_BYTES);
    shake256 *messages = allocated(count * sizeof *messages);
    void *work = allocated(CODE.batch_work_bytes(count));
    for (size_t k = 0; k < count; k++) {
        messages[k] = any_message;
    }
    SUCCEEDS(CODE.sign_batch(sigs, messages, salts, count, signer, work));
    expect_written(sigs, count * SIGNATURE_BYTES);
    free(sigs);
    free(salts);
    free(messages);
    free(work);
}

/* A token's pages start as zeros. Each of the two blocks stands for any number of tokens. */
static void make_so_many(const void *signer, size_t count) {
    uint8_t *one = filled(CODE.token_bytes), *other = filled(CODE.token_bytes);
    void **tokens = allocated(count * sizeof *tokens);
    void *work = allocated(CODE.batch_work_bytes(count));
    token_nonce *nonce = ANY(token_nonce);
    for (size_t k = 0; k < count; k++) {
        tokens[k] = one_of(one, other);
    }
    SUCCEEDS(CODE.make_tokens(tokens, count, signer, nonce, work));
    if (count == 1) {
        SUCCEEDS(CODE.check_token(one, signer, work));
    }
    free(one);
    free(other);
    free(tokens);
    free(work);
    free(nonce);
}

static void sign_singly(const void *signer) {
    uint8_t sig[SIGNATURE_BYTES], with_token[SIGNATURE_BYTES];
    uint8_t *token = filled(CODE.token_bytes);
    SUCCEEDS(CODE.sign_prepared(sig, &any_message, any_salt, signer));
    expect_written(sig, sizeof sig);
    SUCCEEDS(CODE.sign_with_token(with_token, &any_message, signer, token));
    expect_written(with_token, sizeof with_token);
    free(token);
}

void prove_signers(void) {
    GO_ON_IF(IS_MESSAGE);
    void *signer = memset(allocated(CODE.signer_bytes()), 0, CODE.signer_bytes());
    prepare_somehow(signer);
    sign_singly(signer);
    make_so_many(signer, 0);
    /*@ loop unroll SCHEME_MAX_BATCH; */
    for (size_t count = 1; count <= CODE.batch; count++) {
        sign_so_many(signer, count);
        make_so_many(signer, count);
    }
    Frama_C_show_each_end();
}
