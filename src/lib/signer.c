/* Prepared signers: an expanded secret key on a cache line boundary, its tokens, and a public key to check
 * with. */
#include "os.h"
#include "stream.h"
#include "token_store.h"
#include "wipe.h"
#include "workspace.h"

#include <string.h>

struct pqov_signer {
    const pqov_alg *alg; /* the classic variant */
    uint8_t *pk;         /* NULL without PQOV_SIGNER_VERIFY */
    token_stores tokens;
    _Alignas(CACHE_LINE) uint8_t sk[];
};

static pqov_status load_keys(pqov_signer *signer, const uint8_t *sk, size_t sk_len, unsigned flags) {
    const pqov_alg *alg = signer->alg;
    if (flags & PQOV_SIGNER_VERIFY) {
        signer->pk = workspace_new(alg->pk_bytes);
        REQUIRE(signer->pk == NULL ? PQOV_ERR_MEMORY : PQOV_OK);
    }
    if (signer->pk != NULL || sk_len < alg->sk_bytes) {
        REQUIRE(status_of(alg_instance(alg)->keypair(UOV_CLASSIC, signer->pk, signer->sk, sk)));
    }
    /* An expanded key signs as it was given, damaged or not, as it does in pqov_sign. */
    if (sk_len == alg->sk_bytes) {
        memcpy(signer->sk, sk, sk_len);
    }
    wipe_stack(); /* a signal during the copy saves registers there */
    return PQOV_OK;
}

pqov_status pqov_signer_new(pqov_signer **out, const pqov_alg *alg, const uint8_t *sk, size_t sk_len,
                            unsigned flags) {
    REQUIRE(is_given(out));
    *out = NULL;
    REQUIRE(is_secret_key(alg, sk, sk_len));
    REQUIRE(flags & ~PQOV_SIGNER_VERIFY ? PQOV_ERR_FLAGS : PQOV_OK);

    const pqov_alg *classic = alg_with_variant(alg, UOV_CLASSIC);
    pqov_signer *signer = workspace_new(sizeof *signer + classic->sk_bytes);
    if (signer == NULL) {
        return PQOV_ERR_MEMORY;
    }
    signer->alg = classic;
    signer->pk = NULL;
    atomic_init(&signer->tokens, NULL);
    pqov_status status = load_keys(signer, sk, sk_len, flags);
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
        REQUIRE(os_random(r->nonce.randomness, sizeof r->nonce.randomness) == 0 ? PQOV_OK : PQOV_ERR_RANDOM);
    }
    return status_of(alg_instance(r->signer->alg)->make_token(token, r->signer->sk, &r->nonce, r->work));
}

pqov_status pqov_signer_precompute(pqov_signer *signer, size_t count) {
    REQUIRE(is_given(signer));
    const uov_instance *instance = alg_instance(signer->alg);
    refill r = {.signer = signer, .work = workspace_new(instance->token_work_bytes)};
    REQUIRE(r.work == NULL ? PQOV_ERR_MEMORY : PQOV_OK);
    pqov_status status = tokens_add(&signer->tokens, count, instance->token_bytes, make_token, &r);
    wipe(&r.nonce, sizeof r.nonce);
    workspace_free(r.work, instance->token_work_bytes);
    return status;
}

size_t pqov_signer_tokens_left(const pqov_signer *signer) {
    return signer == NULL ? 0 : tokens_left(&signer->tokens);
}

static pqov_status sign_unchecked(pqov_signer *signer, uint8_t *sig, const pqov_stream *stream) {
    const pqov_alg *alg = signer->alg;
    uint8_t *token = tokens_take(&signer->tokens);
    if (token != NULL) {
        uov_result result = alg_instance(alg)->sign_with_token(sig, &stream->hash, signer->sk, token);
        tokens_discard(token);
        if (result != UOV_INVALID) {
            return status_of(result);
        }
    }
    return pqov_sign_final(alg, sig, alg->signature_bytes, stream, signer->sk, alg->sk_bytes);
}

pqov_status pqov_signer_sign_final(pqov_signer *signer, uint8_t *sig, size_t sig_len,
                                   const pqov_stream *stream) {
    REQUIRE(is_given(signer));
    REQUIRE(is_given(stream));
    const pqov_alg *alg = signer->alg;
    REQUIRE(is_output(sig, sig_len, alg->signature_bytes));

    /* A faulty signature can reveal the key, so none reaches the caller's buffer or stays on the stack. */
    uint8_t unchecked[SIGNATURE_MAX_BYTES];
    pqov_status status = sign_unchecked(signer, unchecked, stream);
    if (status == PQOV_OK && signer->pk != NULL) {
        status = pqov_verify_final(alg, unchecked, alg->signature_bytes, stream, signer->pk, alg->pk_bytes);
    }
    if (status == PQOV_OK) {
        memcpy(sig, unchecked, alg->signature_bytes);
    }
    wipe(unchecked, sizeof unchecked);
    if (status == PQOV_ERR_SIGNATURE) {
        wipe_stack();
        return PQOV_ERR_FAULT;
    }
    return status;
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
        workspace_free(signer->pk, 0);
        workspace_free(signer, sizeof *signer + signer->alg->sk_bytes);
    }
}
