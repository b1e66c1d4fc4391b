/* Prepared signers: a secret key in the form that its instance likes best, its tokens, and a public key to
 * check with. */
#include "stream.h"
#include "token_store.h"
#include "wipe.h"
#include "workspace.h"

#include <string.h>

struct pqov_signer {
    const parameter_set *set;
    const instance *code;
    void *verifier; /* NULL without PQOV_SIGNER_VERIFY */
    token_stores tokens;
    _Alignas(CACHE_LINE) uint8_t key[];
};

static pqov_status prepare(pqov_signer *signer, unsigned variant, const uint8_t *sk, unsigned flags) {
    if (flags & PQOV_SIGNER_VERIFY) {
        signer->verifier = workspace_new(signer->code->verifier_bytes);
        REQUIRE(check_allocated(signer->verifier));
    }
    return signer->code->prepare_signer(signer->key, signer->verifier, variant, sk);
}

pqov_status pqov_signer_new(pqov_signer **out, const pqov_alg *alg, const uint8_t *sk, size_t sk_len,
                            unsigned flags) {
    REQUIRE(check_given(out));
    *out = NULL;
    REQUIRE(check_secret_key(alg, sk, sk_len));
    REQUIRE(flags & ~PQOV_SIGNER_VERIFY ? PQOV_ERR_FLAGS : PQOV_OK);

    const instance *code = alg_instance(alg);
    pqov_signer *signer = workspace_new(sizeof *signer + code->signer_bytes);
    REQUIRE(check_allocated(signer));
    signer->set = alg->set;
    signer->code = code;
    signer->verifier = NULL;
    atomic_init(&signer->tokens, NULL);
    pqov_status status = prepare(signer, alg->variant, sk, flags);
    if (status == PQOV_OK) {
        *out = signer;
    } else {
        pqov_signer_free(signer);
    }
    return status;
}

typedef struct {
    const pqov_signer *signer;
    void *work;
    token_nonce nonce;
} refill;

static pqov_status make_token(void *token, void *context) {
    refill *r = context;
    /* Not before the first token, when the refill belongs to one process: drawn any earlier, a signal handler
     * that forks could leave two processes with the same randomness. */
    if (r->nonce.counter == 0) {
        os_moment_now(&r->nonce.moment);
        REQUIRE(draw_random(r->nonce.randomness, sizeof r->nonce.randomness));
    }
    return r->signer->code->make_token(token, r->signer->key, &r->nonce, r->work);
}

pqov_status pqov_signer_precompute(pqov_signer *signer, size_t count) {
    REQUIRE(check_given(signer));
    const instance *code = signer->code;
    REQUIRE(code->make_token == NULL ? PQOV_ERR_UNSUPPORTED : PQOV_OK);
    refill r = {.signer = signer, .work = workspace_new(code->token_work_bytes)};
    REQUIRE(check_allocated(r.work));
    pqov_status status = tokens_add(&signer->tokens, count, code->token_bytes, make_token, &r);
    wipe(&r.nonce, sizeof r.nonce);
    workspace_free(r.work, code->token_work_bytes);
    return status;
}

size_t pqov_signer_tokens_left(const pqov_signer *signer) {
    return signer == NULL ? 0 : tokens_left(&signer->tokens);
}

static pqov_status sign_unchecked(pqov_signer *signer, uint8_t *sig, const pqov_stream *stream) {
    void *token = tokens_take(&signer->tokens);
    if (token != NULL) {
        const int done = signer->code->sign_with_token(sig, &stream->hash, signer->key, token);
        tokens_discard(token);
        if (done) {
            return PQOV_OK;
        }
    }
    uint8_t salt[INSTANCE_MAX_RANDOM_BYTES];
    REQUIRE(draw_random(salt, signer->set->salt_bytes));
    return signer->code->sign_prepared(sig, &stream->hash, salt, signer->key);
}

/* A faulty signature can reveal the key, so none reaches the caller's buffer or stays in memory. */
static pqov_status sign_checked(pqov_signer *signer, uint8_t *sig, const pqov_stream *stream) {
    const size_t len = signer->set->signature_bytes;
    uint8_t *unchecked = workspace_new(len);
    REQUIRE(check_allocated(unchecked));
    pqov_status status = sign_unchecked(signer, unchecked, stream);
    if (status == PQOV_OK) {
        status = signer->code->verify_prepared(unchecked, &stream->hash, signer->verifier);
    }
    if (status == PQOV_OK) {
        memcpy(sig, unchecked, len);
    }
    workspace_free(unchecked, len);
    if (status != PQOV_OK) {
        wipe_stack();
    }
    return status == PQOV_ERR_SIGNATURE ? PQOV_ERR_FAULT : status;
}

pqov_status pqov_signer_sign_final(pqov_signer *signer, uint8_t *sig, size_t sig_len,
                                   const pqov_stream *stream) {
    REQUIRE(check_given(signer));
    REQUIRE(check_given(stream));
    REQUIRE(check_output(sig, sig_len, signer->set->signature_bytes));
    return signer->verifier == NULL ? sign_unchecked(signer, sig, stream) : sign_checked(signer, sig, stream);
}

pqov_status pqov_signer_sign(pqov_signer *signer, uint8_t *sig, size_t sig_len, const uint8_t *msg,
                             size_t msg_len) {
    pqov_stream stream;
    REQUIRE(stream_of(&stream, msg, msg_len));
    pqov_status status = pqov_signer_sign_final(signer, sig, sig_len, &stream);
    shake256_release(&stream.hash);
    return status;
}

void pqov_signer_free(pqov_signer *signer) {
    if (signer != NULL) {
        tokens_free(&signer->tokens);
        workspace_free(signer->verifier, 0);
        workspace_free(signer, sizeof *signer + signer->code->signer_bytes);
    }
}
