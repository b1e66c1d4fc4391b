/* Prepared verifiers: a public key in the form that its instance likes best. */
#include "common/secrets.h"
#include "messages.h"
#include "secret_timing.h"
#include "stream.h"
#include "workspace.h"

struct pqov_verifier {
    const pqov_alg *alg;
    size_t secret_bytes; /* of this block, which is then in secret pages */
    _Alignas(CACHE_LINE) uint8_t key[];
};

static pqov_status prepare_compressed(pqov_verifier *verifier, const uint8_t *pk) {
    SECRET_TIMING;
    const pqov_alg *alg = verifier->alg;
    uint8_t seed[VERIFIER_SEED_BYTES];
    pqov_status status = draw_random(seed, sizeof seed);
    if (status == PQOV_OK) {
        status = alg_operations(alg)->prepare_verifier(verifier->key, alg->variant, pk, seed);
    }
    wipe(seed, sizeof seed);
    return status;
}

pqov_status pqov_verifier_new(pqov_verifier **out, const pqov_alg *alg, const uint8_t *pk, size_t pk_len,
                              unsigned flags) {
    REQUIRE(check_given(out));
    *out = NULL;
    REQUIRE(check_public_key(alg, pk, pk_len));
    REQUIRE(flags & ~PQOV_VERIFIER_COMPRESS ? PQOV_ERR_FLAGS : PQOV_OK);

    const scheme_operations *code = alg_operations(alg);
    const int compressed = (flags & PQOV_VERIFIER_COMPRESS) != 0;
    const size_t key_bytes = code->verifier_bytes(compressed);
    REQUIRE(key_bytes == 0 ? PQOV_ERR_FLAGS : PQOV_OK);
    const size_t len = sizeof(pqov_verifier) + key_bytes;
    pqov_verifier *verifier = compressed ? os_secret_pages(len) : workspace_new(len);
    REQUIRE(check_allocated(verifier));
    verifier->alg = alg;
    verifier->secret_bytes = compressed ? len : 0;
    pqov_status status = compressed ? prepare_compressed(verifier, pk)
                                    : code->prepare_verifier(verifier->key, alg->variant, pk, NULL);
    if (status == PQOV_OK) {
        *out = verifier;
    } else {
        pqov_verifier_free(verifier);
    }
    return status;
}

pqov_status pqov_verifier_verify_final(const pqov_verifier *verifier, const uint8_t *sig, size_t sig_len,
                                       const pqov_stream *stream) {
    REQUIRE(check_given(verifier));
    REQUIRE(check_given(stream));
    REQUIRE(check_input(sig, sig_len, verifier->alg->set->signature_bytes));
    SECRET_TIMING_IF(verifier->secret_bytes != 0);
    return alg_operations(verifier->alg)->verify_prepared(sig, &stream->hash, verifier->key);
}

pqov_status pqov_verifier_verify(const pqov_verifier *verifier, const uint8_t *sig, size_t sig_len,
                                 const uint8_t *msg, size_t msg_len) {
    pqov_stream stream;
    REQUIRE(stream_of(&stream, msg, msg_len));
    pqov_status status = pqov_verifier_verify_final(verifier, sig, sig_len, &stream);
    shake256_release(&stream.hash);
    return status;
}

typedef struct {
    message_batch messages;
    /* The instance's workspace, and after it the verdicts until all are there. */
    _Alignas(CACHE_LINE) uint8_t rest[];
} verifying_batch;

static pqov_status verify_all(const pqov_verifier *verifier, uint8_t *valid, const uint8_t *sigs,
                              const uint8_t *const *msgs, const size_t *msg_lens, size_t count) {
    REQUIRE(check_given(sigs));
    REQUIRE(check_messages(msgs, msg_lens, count));
    SECRET_TIMING_IF(verifier->secret_bytes != 0);
    const scheme_operations *code = alg_operations(verifier->alg);
    const size_t work_bytes = code->verify_work_bytes(MIN_OF(count, SCHEME_MAX_BATCH), verifier->key);
    verifying_batch *work = workspace_new(sizeof *work + work_bytes + count);
    REQUIRE(check_allocated(work));

    uint8_t *verdicts = work->rest + work_bytes;
    pqov_status status = PQOV_OK;
    for (size_t k = 0; k < count && status == PQOV_OK; k += SCHEME_MAX_BATCH) {
        const size_t part = MIN_OF(SCHEME_MAX_BATCH, count - k);
        absorb_messages(&work->messages, code, msgs + k, msg_lens + k, part);
        status = code->verify_batch(verdicts + k, sigs + k * verifier->alg->set->signature_bytes,
                                    work->messages.states, part, verifier->key, work->rest);
    }
    if (status == PQOV_OK) {
        memcpy(valid, verdicts, count);
        status = memchr(verdicts, 0, count) == NULL ? PQOV_OK : PQOV_ERR_SIGNATURE;
    }
    /* A signature that is refused may be a signer's own faulty one, which can reveal the key. */
    workspace_free(work, sizeof *work + work_bytes);
    wipe_stack();
    return status;
}

pqov_status pqov_verifier_verify_many(const pqov_verifier *verifier, uint8_t *valid, const uint8_t *sigs,
                                      size_t sigs_len, const uint8_t *const *msgs, const size_t *msg_lens,
                                      size_t count) {
    /* No caller has so many, so valid cannot be that long either. */
    REQUIRE(count > SIZE_MAX / SCHEME_MAX_SIGNATURE_BYTES ? PQOV_ERR_LENGTH : PQOV_OK);
    REQUIRE(count == 0 ? PQOV_OK : check_given(valid));
    pqov_status status = check_given(verifier);
    if (status == PQOV_OK && sigs_len != count * verifier->alg->set->signature_bytes) {
        status = PQOV_ERR_LENGTH;
    }
    if (count == 0) {
        return status;
    }
    if (status == PQOV_OK) {
        status = verify_all(verifier, valid, sigs, msgs, msg_lens, count);
    }
    if (status != PQOV_OK && status != PQOV_ERR_SIGNATURE) {
        memset(valid, 0, count);
    }
    return status;
}

void pqov_verifier_free(pqov_verifier *verifier) {
    if (verifier != NULL && verifier->secret_bytes != 0) {
        free_secret_pages(verifier, verifier->secret_bytes);
    } else {
        workspace_free(verifier, 0);
    }
}
