/* Making a verifier, and verifying one signature with it. */
#include "verifier.h"

#include "arguments.h"
#include "common/secrets.h"
#include "secret_timing.h"
#include "stream.h"
#include "workspace.h"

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

void pqov_verifier_free(pqov_verifier *verifier) {
    if (verifier != NULL && verifier->secret_bytes != 0) {
        free_secret_pages(verifier, verifier->secret_bytes);
    } else {
        workspace_free(verifier, 0);
    }
}
