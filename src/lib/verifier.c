/* Prepared verifiers: an expanded public key on a cache line boundary. */
#include "arguments.h"
#include "workspace.h"

struct pqov_verifier {
    const pqov_alg *alg; /* the classic variant */
    _Alignas(CACHE_LINE) uint8_t pk[];
};

pqov_status pqov_verifier_new(pqov_verifier **out, const pqov_alg *alg, const uint8_t *pk, size_t pk_len,
                              unsigned flags) {
    REQUIRE(is_given(out));
    *out = NULL;
    REQUIRE(is_public_key(alg, pk, pk_len));
    REQUIRE(flags != 0 ? PQOV_ERR_FLAGS : PQOV_OK);

    const pqov_alg *classic = alg_with_variant(alg, UOV_CLASSIC);
    pqov_verifier *verifier = workspace_new(sizeof *verifier + classic->pk_bytes);
    if (verifier == NULL) {
        return PQOV_ERR_MEMORY;
    }
    verifier->alg = classic;
    pqov_status status = pqov_convert_public_key(classic, verifier->pk, classic->pk_bytes, alg, pk, pk_len);
    if (status == PQOV_OK) {
        *out = verifier;
    } else {
        pqov_verifier_free(verifier);
    }
    return status;
}

pqov_status pqov_verifier_verify(const pqov_verifier *verifier, const uint8_t *sig, size_t sig_len,
                                 const uint8_t *msg, size_t msg_len) {
    REQUIRE(is_given(verifier));
    return pqov_verify(verifier->alg, sig, sig_len, msg, msg_len, verifier->pk, verifier->alg->pk_bytes);
}

pqov_status pqov_verifier_verify_final(const pqov_verifier *verifier, const uint8_t *sig, size_t sig_len,
                                       const pqov_stream *stream) {
    REQUIRE(is_given(verifier));
    return pqov_verify_final(verifier->alg, sig, sig_len, stream, verifier->pk, verifier->alg->pk_bytes);
}

void pqov_verifier_free(pqov_verifier *verifier) {
    workspace_free(verifier, 0);
}
