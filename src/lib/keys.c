/* Generating, checking, converting and fingerprinting keys. */
#include "arguments.h"
#include "ct.h"
#include "secret_timing.h"
#include "wipe.h"
#include "workspace.h"

static pqov_status check_conversion(const pqov_alg *to, const pqov_alg *from, unsigned forms) {
    REQUIRE(check_given(to));
    return to->set == from->set && (forms >> to->variant & 1) ? PQOV_OK : PQOV_ERR_CONVERSION;
}

#ifndef PQOV_VERIFY_ONLY

static pqov_status check_key_outputs(const pqov_alg *alg, const uint8_t *pk, size_t pk_len, const uint8_t *sk,
                                     size_t sk_len) {
    REQUIRE(check_given(alg));
    REQUIRE(check_output(pk, pk_len, alg->pk_bytes));
    REQUIRE(check_output(sk, sk_len, alg->sk_bytes));
    return check_apart(pk, alg->pk_bytes, sk, alg->sk_bytes);
}

pqov_status pqov_keypair(const pqov_alg *alg, uint8_t *pk, size_t pk_len, uint8_t *sk, size_t sk_len) {
    SECRET_TIMING;
    REQUIRE(check_key_outputs(alg, pk, pk_len, sk, sk_len));
    uint8_t seed[SCHEME_MAX_SEED_BYTES];
    pqov_status status = draw_random(seed, alg->set->seed_bytes);
    if (status == PQOV_OK) {
        status = alg_operations(alg)->keypair(alg->variant, pk, sk, seed);
    }
    wipe(seed, sizeof seed);
    return status;
}

pqov_status pqov_keypair_from_seed(const pqov_alg *alg, uint8_t *pk, size_t pk_len, uint8_t *sk,
                                   size_t sk_len, const uint8_t *seed, size_t seed_len) {
    SECRET_TIMING;
    REQUIRE(check_key_outputs(alg, pk, pk_len, sk, sk_len));
    REQUIRE(check_input(seed, seed_len, alg->set->seed_bytes));
    return alg_operations(alg)->keypair(alg->variant, pk, sk, seed);
}

pqov_status pqov_check_secret_key(const pqov_alg *alg, const uint8_t *sk, size_t sk_len) {
    SECRET_TIMING;
    REQUIRE(check_secret_key(alg, sk, sk_len));
    return alg_operations(alg)->check_secret(alg->variant, NULL, sk);
}

pqov_status pqov_check_keypair(const pqov_alg *alg, const uint8_t *pk, size_t pk_len, const uint8_t *sk,
                               size_t sk_len) {
    SECRET_TIMING;
    REQUIRE(check_public_key(alg, pk, pk_len));
    REQUIRE(check_secret_key(alg, sk, sk_len));
    uint8_t *own_pk = workspace_new(pk_len);
    REQUIRE(check_allocated(own_pk));
    pqov_status status = alg_operations(alg)->check_secret(alg->variant, own_pk, sk);
    if (status == PQOV_OK && !ct_equal_declassified(pk, own_pk, pk_len)) {
        status = PQOV_ERR_KEY_PAIR;
    }
    workspace_free(own_pk, 0);
    return status;
}

pqov_status pqov_public_key_from_secret(const pqov_alg *alg, uint8_t *pk, size_t pk_len, const uint8_t *sk,
                                        size_t sk_len) {
    SECRET_TIMING;
    REQUIRE(check_secret_key(alg, sk, sk_len));
    REQUIRE(check_key_outputs(alg, pk, pk_len, sk, sk_len));
    return alg_operations(alg)->check_secret(alg->variant, pk, sk);
}

pqov_status pqov_convert_secret_key(const pqov_alg *to, uint8_t *out, size_t out_len, const pqov_alg *from,
                                    const uint8_t *sk, size_t sk_len) {
    SECRET_TIMING;
    REQUIRE(check_secret_key(from, sk, sk_len));
    REQUIRE(check_conversion(to, from, from->secret_forms));
    REQUIRE(check_output(out, out_len, to->sk_bytes));
    REQUIRE(check_apart(out, to->sk_bytes, sk, sk_len));
    return alg_operations(to)->convert_secret(to->variant, out, from->variant, sk);
}

#endif

pqov_status pqov_convert_public_key(const pqov_alg *to, uint8_t *out, size_t out_len, const pqov_alg *from,
                                    const uint8_t *pk, size_t pk_len) {
    REQUIRE(check_public_key(from, pk, pk_len));
    REQUIRE(check_conversion(to, from, from->public_forms));
    REQUIRE(check_output(out, out_len, to->pk_bytes));
    REQUIRE(check_apart(out, to->pk_bytes, pk, pk_len));
    return alg_operations(to)->convert_public(to->variant, out, from->variant, pk);
}

pqov_status pqov_fingerprint(const pqov_alg *alg, uint8_t *out, size_t out_len, const uint8_t *pk,
                             size_t pk_len) {
    REQUIRE(check_public_key(alg, pk, pk_len));
    REQUIRE(check_output(out, out_len, PQOV_FINGERPRINT_BYTES));
    REQUIRE(check_apart(out, PQOV_FINGERPRINT_BYTES, pk, pk_len));
    shake256 hash;
    shake256_init(&hash);
    shake256_absorb(&hash, pk, pk_len);
    return shake256_finish(&hash, out, PQOV_FINGERPRINT_BYTES) == 0 ? PQOV_OK : PQOV_ERR_MEMORY;
}
