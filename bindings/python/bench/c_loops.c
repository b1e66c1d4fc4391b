/* The calls that the Python package makes, repeated in C, for call_overhead.py to time beside it. */
#include "pqov.h"

#include <stdlib.h>

#define MESSAGE_BYTES 32

static const uint8_t message[MESSAGE_BYTES];
static pqov_signer *signer;
static pqov_verifier *verifier;
static uint8_t *signature;
static size_t signature_len;

/* Every function returns a pqov_status. */

int loops_load(const char *name, const uint8_t *pk, const uint8_t *sk) {
    const pqov_alg *alg = pqov_alg_by_name(name);
    pqov_signer_free(signer);
    pqov_verifier_free(verifier);
    free(signature);
    verifier = NULL;
    signature_len = pqov_signature_bytes(alg);
    signature = malloc(signature_len);
    pqov_status status = pqov_signer_new(&signer, alg, sk, pqov_secret_key_bytes(alg), 0);
    return status != PQOV_OK ? status : pqov_verifier_new(&verifier, alg, pk, pqov_public_key_bytes(alg), 0);
}

int loops_precompute(int count) {
    return pqov_signer_precompute(signer, (size_t)count);
}

int loops_sign(int count) {
    pqov_status status = PQOV_OK;
    for (int i = 0; i < count && status == PQOV_OK; i++) {
        status = pqov_signer_sign(signer, signature, signature_len, message, sizeof message);
    }
    return status;
}

/* Takes a signature, because the time to verify depends on it. */
int loops_verify(int count, const uint8_t *given) {
    pqov_status status = PQOV_OK;
    for (int i = 0; i < count && status == PQOV_OK; i++) {
        status = pqov_verifier_verify(verifier, given, signature_len, message, sizeof message);
    }
    return status;
}
