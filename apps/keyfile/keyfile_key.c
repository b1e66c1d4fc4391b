/* Keys in memory: making, checking, fingerprinting and freeing them. */
#include "keyfile_parts.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <string.h>

void keyfile_key_clear(keyfile_key *key) {
    OPENSSL_free(key->pk);
    OPENSSL_clear_free(key->sk, key->standard != NULL
                                    ? KEYFILE_STANDARD_SEED_BYTES + key->standard->expanded_bytes
                                    : pqov_secret_key_bytes(key->alg));
    *key = (keyfile_key){0};
}

const char *keyfile_algorithm_name(const keyfile_key *key) {
    return key->standard != NULL ? key->standard->name : pqov_alg_name(key->alg);
}

size_t keyfile_public_bytes(const keyfile_key *key) {
    return key->standard != NULL ? key->standard->public_bytes : pqov_public_key_bytes(key->alg);
}

size_t keyfile_signature_bytes(const keyfile_key *key) {
    return key->standard != NULL ? key->standard->signature_bytes : pqov_signature_bytes(key->alg);
}

static pqov_status allocate(keyfile_key *out, const pqov_alg *alg, int secret) {
    *out = (keyfile_key){.alg = alg};
    if (alg == NULL) {
        return PQOV_ERR_NULL;
    }
    out->pk = OPENSSL_malloc(pqov_public_key_bytes(alg));
    out->sk = secret ? OPENSSL_malloc(pqov_secret_key_bytes(alg)) : NULL;
    return out->pk == NULL || (secret && out->sk == NULL) ? PQOV_ERR_MEMORY : PQOV_OK;
}

keyfile_status keyfile_damaged_secret(keyfile_context *context, const pqov_alg *alg) {
    /* All that can be wrong with a compact key is the digest after its seed. */
    if (pqov_secret_key_bytes(alg) <= KEYFILE_MAX_COMPACT_BYTES) {
        return FAIL(context, KEYFILE_DAMAGED,
                    "the secret key is damaged, or of another set or variant: its binding is wrong for %s",
                    pqov_alg_name(alg));
    }
    return FAIL(context, KEYFILE_DAMAGED, "%s", pqov_strerror(PQOV_ERR_SECRET_KEY));
}

static keyfile_status finish(keyfile_context *context, keyfile_key *key, pqov_status status) {
    if (status == PQOV_OK) {
        return KEYFILE_OK;
    }
    const pqov_alg *alg = key->alg;
    keyfile_key_clear(key);
    return status == PQOV_ERR_SECRET_KEY ? keyfile_damaged_secret(context, alg)
                                         : FAIL(context, KEYFILE_FAILED, "%s", pqov_strerror(status));
}

keyfile_status keyfile_copy(keyfile_context *context, keyfile_key *out, const pqov_der_key *key,
                            keyfile_encoding encoding) {
    size_t pk_len = pqov_public_key_bytes(key->alg), sk_len = pqov_secret_key_bytes(key->alg);
    pqov_status status = allocate(out, key->alg, key->sk != NULL);
    out->form = key->form;
    out->encoding = encoding;
    out->round_assumed = key->round_assumed;
    if (status == PQOV_OK && key->sk != NULL) {
        memcpy(out->sk, key->sk, sk_len);
    }
    if (status == PQOV_OK && key->pk != NULL) {
        memcpy(out->pk, key->pk, pk_len);
    } else if (status == PQOV_OK) {
        status = pqov_public_key_from_secret(key->alg, out->pk, pk_len, out->sk, sk_len);
    }
    return finish(context, out, status);
}

keyfile_status keyfile_generate(keyfile_context *context, keyfile_key *out, const pqov_alg *alg,
                                const uint8_t *seed) {
    size_t pk_len = pqov_public_key_bytes(alg), sk_len = pqov_secret_key_bytes(alg);
    pqov_status status = allocate(out, alg, 1);
    if (status == PQOV_OK) {
        status = seed == NULL ? pqov_keypair(alg, out->pk, pk_len, out->sk, sk_len)
                              : pqov_keypair_from_seed(alg, out->pk, pk_len, out->sk, sk_len, seed,
                                                       pqov_seed_bytes(alg));
    }
    return finish(context, out, status);
}

keyfile_status keyfile_from_raw(keyfile_context *context, keyfile_key *out, const pqov_alg *alg,
                                const uint8_t *raw, size_t len) {
    size_t pk_len = pqov_public_key_bytes(alg), sk_len = pqov_secret_key_bytes(alg);
    if (alg != NULL && len != pk_len && len != sk_len) {
        *out = (keyfile_key){0};
        return FAIL(context, KEYFILE_DAMAGED,
                    "%zu bytes, but a raw %s key has %zu (public) or %zu (secret): truncated, or another "
                    "algorithm's",
                    len, pqov_alg_name(alg), pk_len, sk_len);
    }
    const pqov_der_key key = {.alg = alg, .pk = len == sk_len ? NULL : raw, .sk = len == sk_len ? raw : NULL};
    return keyfile_copy(context, out, &key, KEYFILE_RAW);
}

keyfile_status keyfile_fingerprint(keyfile_context *context, uint8_t out[KEYFILE_FINGERPRINT_BYTES],
                                   const keyfile_key *key) {
    ERR_set_mark();
    EVP_MD *shake = EVP_MD_fetch(context->libctx, "SHAKE256", context->propq);
    EVP_MD_CTX *state = EVP_MD_CTX_new();
    int done = shake != NULL && state != NULL && EVP_DigestInit_ex(state, shake, NULL) &&
               EVP_DigestUpdate(state, key->pk, keyfile_public_bytes(key)) &&
               EVP_DigestFinalXOF(state, out, KEYFILE_FINGERPRINT_BYTES);
    EVP_MD_CTX_free(state);
    EVP_MD_free(shake);
    ERR_pop_to_mark();
    return done ? KEYFILE_OK : FAIL(context, KEYFILE_FAILED, "OpenSSL could not compute SHAKE256");
}
