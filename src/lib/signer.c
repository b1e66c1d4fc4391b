/* Prepared signers: an expanded secret key on a cache line boundary, and a public key to check with. */
#include "stream.h"
#include "wipe.h"
#include "workspace.h"

#include <string.h>

struct pqov_signer {
    const pqov_alg *alg; /* the classic variant */
    uint8_t *pk;         /* NULL without PQOV_SIGNER_VERIFY */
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
    memcpy(signer->sk, sk, sk_len);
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
    pqov_status status = load_keys(signer, sk, sk_len, flags);
    if (status == PQOV_OK) {
        *out = signer;
    } else {
        pqov_signer_free(signer);
    }
    return status;
}

pqov_status pqov_signer_sign_final(pqov_signer *signer, uint8_t *sig, size_t sig_len,
                                   const pqov_stream *stream) {
    REQUIRE(is_given(signer));
    const pqov_alg *alg = signer->alg;
    REQUIRE(is_output(sig, sig_len, alg->signature_bytes));

    /* A faulty signature can reveal the key, so none reaches the caller's buffer or stays on the stack. */
    uint8_t unchecked[SIGNATURE_MAX_BYTES];
    pqov_status status = pqov_sign_final(alg, unchecked, sizeof unchecked, stream, signer->sk, alg->sk_bytes);
    if (status == PQOV_OK && signer->pk != NULL) {
        status = pqov_verify_final(alg, unchecked, alg->signature_bytes, stream, signer->pk, alg->pk_bytes);
    }
    if (status == PQOV_OK) {
        memcpy(sig, unchecked, alg->signature_bytes);
    }
    wipe(unchecked, sizeof unchecked);
    return status == PQOV_ERR_SIGNATURE ? PQOV_ERR_FAULT : status;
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
        workspace_free(signer->pk, 0);
        workspace_free(signer, sizeof *signer + signer->alg->sk_bytes);
    }
}
