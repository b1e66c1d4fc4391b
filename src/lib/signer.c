/* Making a signer, and signing one message with it. */
#include "signer.h"

#include "ct.h"
#include "secret_timing.h"
#include "stream.h"
#include "wipe.h"
#include "workspace.h"

#include <string.h>

#ifndef PQOV_VERIFY_ONLY

static size_t key_bytes(const scheme_operations *code) {
    return ROUND_UP(code->signer_bytes(), CHECKSUM_STEP);
}

static uint64_t checksum_of_key(const pqov_signer *signer) {
    return checksum_add_fastest(0, &signer->checksum_key, signer->key, key_bytes(signer->code));
}

static NO_INLINE pqov_status prepare(pqov_signer *signer, const pqov_alg *alg, const uint8_t *sk,
                                     unsigned flags) {
    if (flags & PQOV_SIGNER_VERIFY && !signer->code->checks_exactly) {
        signer->verifier = workspace_new(signer->code->verifier_bytes(0));
        REQUIRE(check_allocated(signer->verifier));
    }
    REQUIRE(signer->code->prepare_signer(signer->key, signer->verifier, alg->variant, sk));
    REQUIRE(derive_salt_mask(&signer->salt_mask, alg, sk));
    if (!derive_from_seed(&signer->checksum_key, sizeof signer->checksum_key, sk, alg->set->seed_bytes,
                          "checksums")) {
        return PQOV_ERR_MEMORY;
    }
    signer->key_checksum = checksum_of_key(signer);
    return PQOV_OK;
}

pqov_status pqov_signer_new(pqov_signer **out, const pqov_alg *alg, const uint8_t *sk, size_t sk_len,
                            unsigned flags) {
    SECRET_TIMING;
    REQUIRE(check_given(out));
    *out = NULL;
    REQUIRE(check_secret_key(alg, sk, sk_len));
    REQUIRE(flags & ~PQOV_SIGNER_VERIFY ? PQOV_ERR_FLAGS : PQOV_OK);

    const scheme_operations *code = alg_operations(alg);
    pqov_signer *signer = os_secret_pages(sizeof *signer + key_bytes(code));
    REQUIRE(check_allocated(signer));
    signer->set = alg->set;
    signer->code = code;
    signer->verifier = NULL;
    atomic_init(&signer->tokens, NULL);
    atomic_init(&signer->has_faulted, 0);
    pqov_status status = prepare(signer, alg, sk, flags);
    wipe_stack();
    if (status == PQOV_OK) {
        *out = signer;
    } else {
        pqov_signer_free(signer);
    }
    return status;
}

static NO_INLINE int key_is_as_made(const pqov_signer *signer) {
    const uint64_t sum = checksum_of_key(signer);
    return ct_equal_declassified((const uint8_t *)&sum, (const uint8_t *)&signer->key_checksum, sizeof sum);
}

pqov_status signer_begin(pqov_signer *signer) {
    if (!signer->has_faulted) {
        return PQOV_OK;
    }
    const int sound = key_is_as_made(signer);
    wipe_stack();
    signer->has_faulted = !sound;
    return sound ? PQOV_OK : PQOV_ERR_FAULT;
}

pqov_status signer_end(pqov_signer *signer, pqov_status status) {
    /* The key was sound when the signer was made, so it is a fault too if no system can be solved. */
    if (status == PQOV_ERR_FAULT || status == PQOV_ERR_SECRET_KEY) {
        signer->has_faulted = 1;
        return PQOV_ERR_FAULT;
    }
    return status;
}

static NO_INLINE pqov_status sign_without_token(pqov_signer *signer, uint8_t *sig, const shake256 *message) {
    uint8_t salt[SCHEME_MAX_SALT_BYTES];
    REQUIRE(draw_salts(salt, 1, signer->set->salt_bytes, &signer->salt_mask));
    return signer->code->sign_prepared(sig, message, salt, signer->key);
}

/* A faulty signature can reveal the key, so none reaches the caller's buffer or stays in memory. */
static pqov_status sign_message(pqov_signer *signer, uint8_t *sig, const shake256 *message) {
    uint8_t made[SCHEME_MAX_SIGNATURE_BYTES];
    int used_token = 0;
    pqov_status status = signer_use_token(signer, made, message, &used_token);
    if (status == PQOV_OK && !used_token) {
        status = sign_without_token(signer, made, message);
    }
    if (status == PQOV_OK) {
        status = signer_verify(signer, made, message);
    }
    if (status == PQOV_OK) {
        memcpy(sig, made, signer->set->signature_bytes);
    } else {
        wipe(made, sizeof made);
        wipe_stack();
    }
    return status;
}

pqov_status pqov_signer_sign_final(pqov_signer *signer, uint8_t *sig, size_t sig_len,
                                   const pqov_stream *stream) {
    SECRET_TIMING;
    REQUIRE(check_given(signer));
    REQUIRE(check_given(stream));
    REQUIRE(check_output(sig, sig_len, signer->set->signature_bytes));
    REQUIRE(signer_begin(signer));
    return signer_end(signer, sign_message(signer, sig, &stream->hash));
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
        free_secret_pages(signer, sizeof *signer + key_bytes(signer->code));
    }
}

#endif
