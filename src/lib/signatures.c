/* Signing and verifying with keys in wire format. */
#include "salts.h"
#include "secret_timing.h"
#include "stream.h"

#ifndef PQOV_VERIFY_ONLY

static NO_INLINE pqov_status draw_salt(uint8_t *salt, const pqov_alg *alg, const uint8_t *sk) {
    salt_mask mask;
    REQUIRE(derive_salt_mask(&mask, alg, sk));
    return draw_salts(salt, 1, alg->set->salt_bytes, &mask);
}

/* Draws the salt if it is NULL. */
static pqov_status sign_stream(const pqov_alg *alg, uint8_t *sig, size_t sig_len, const pqov_stream *stream,
                               const uint8_t *sk, size_t sk_len, const uint8_t *salt) {
    SECRET_TIMING;
    uint8_t fresh_salt[SCHEME_MAX_SALT_BYTES];
    REQUIRE(check_given(stream));
    REQUIRE(check_secret_key(alg, sk, sk_len));
    REQUIRE(check_output(sig, sig_len, alg->set->signature_bytes));
    REQUIRE(check_apart(sig, alg->set->signature_bytes, sk, sk_len));
    pqov_status status = salt == NULL ? draw_salt(fresh_salt, alg, sk) : PQOV_OK;
    if (status == PQOV_OK) {
        /* This also wipes the stack that draw_salt has used. */
        status =
            alg_operations(alg)->sign(alg->variant, sig, &stream->hash, salt == NULL ? fresh_salt : salt, sk);
    }
    if (status != PQOV_OK) {
        wipe(fresh_salt, sizeof fresh_salt);
        wipe_stack();
    }
    return status;
}

static pqov_status sign_message(const pqov_alg *alg, uint8_t *sig, size_t sig_len, const uint8_t *msg,
                                size_t msg_len, const uint8_t *sk, size_t sk_len, const uint8_t *salt) {
    pqov_stream stream;
    REQUIRE(stream_of(&stream, msg, msg_len));
    pqov_status status = sign_stream(alg, sig, sig_len, &stream, sk, sk_len, salt);
    shake256_release(&stream.hash);
    return status;
}

pqov_status pqov_sign_final(const pqov_alg *alg, uint8_t *sig, size_t sig_len, const pqov_stream *stream,
                            const uint8_t *sk, size_t sk_len) {
    return sign_stream(alg, sig, sig_len, stream, sk, sk_len, NULL);
}

pqov_status pqov_sign(const pqov_alg *alg, uint8_t *sig, size_t sig_len, const uint8_t *msg, size_t msg_len,
                      const uint8_t *sk, size_t sk_len) {
    return sign_message(alg, sig, sig_len, msg, msg_len, sk, sk_len, NULL);
}

pqov_status pqov_hazmat_sign_with_salt(const pqov_alg *alg, uint8_t *sig, size_t sig_len, const uint8_t *msg,
                                       size_t msg_len, const uint8_t *sk, size_t sk_len, const uint8_t *salt,
                                       size_t salt_len) {
    REQUIRE(check_given(alg));
    REQUIRE(check_input(salt, salt_len, alg->set->salt_bytes));
    return sign_message(alg, sig, sig_len, msg, msg_len, sk, sk_len, salt);
}

#endif

pqov_status pqov_verify_final(const pqov_alg *alg, const uint8_t *sig, size_t sig_len,
                              const pqov_stream *stream, const uint8_t *pk, size_t pk_len) {
    REQUIRE(check_given(stream));
    REQUIRE(check_public_key(alg, pk, pk_len));
    REQUIRE(check_input(sig, sig_len, alg->set->signature_bytes));
    return alg_operations(alg)->verify(alg->variant, sig, &stream->hash, pk);
}

pqov_status pqov_verify(const pqov_alg *alg, const uint8_t *sig, size_t sig_len, const uint8_t *msg,
                        size_t msg_len, const uint8_t *pk, size_t pk_len) {
    pqov_stream stream;
    REQUIRE(stream_of(&stream, msg, msg_len));
    pqov_status status = pqov_verify_final(alg, sig, sig_len, &stream, pk, pk_len);
    shake256_release(&stream.hash);
    return status;
}
