/* Fuzzes everything that takes in a key: damage is noticed where pqov.h says so, and harmless elsewhere. */
#include "algorithms.h"
#include "built_sets.h"
#include "fuzzing.h"

static void import_secret_key(fuzz_input *input, const fixture *f, const fixture *out) {
    size_t len = f->sk_len;
    uint8_t *sk = take_changed(input, f->sk, &len);
    const int same = is_same(sk, len, f->sk, f->sk_len);
    /* Any seed is a sound compact key. */
    const pqov_status expected = len != f->sk_len             ? PQOV_ERR_LENGTH
                                 : same || len == f->seed_len ? PQOV_OK
                                                              : PQOV_ERR_SECRET_KEY;
    pqov_signer *signer;
    pqov_status status;
    switch (take_below(input, 4)) {
    case 0:
        CHECK(pqov_check_secret_key(f->alg, sk, len) == expected);
        break;
    case 1:
        status = pqov_check_keypair(f->alg, f->pk, f->pk_len, sk, len);
        CHECK(status == (expected == PQOV_OK && !same ? PQOV_ERR_KEY_PAIR : expected));
        break;
    case 2:
        CHECK(pqov_convert_secret_key(out->alg, out->sk, out->sk_len, f->alg, sk, len) == expected);
        CHECK(expected != PQOV_OK || memcmp(out->sk, sk, MIN_OF(len, out->sk_len)) == 0);
        break;
    default:
        status = pqov_signer_new(&signer, f->alg, sk, len, PQOV_SIGNER_VERIFY);
        CHECK(status == expected);
        if (status == PQOV_OK) {
            CHECK_OK(pqov_signer_sign(signer, out->sig, out->sig_len, f->msg, sizeof f->msg));
            CHECK((fixture_verify(f, out->sig) == PQOV_OK) == (memcmp(sk, f->seed, f->seed_len) == 0));
        }
        pqov_signer_free(signer);
    }
    free(sk);
}

/* Any bytes of the right length are a public key, and every form of it gives one verdict. */
static void import_public_key(fuzz_input *input, const fixture *f, const fixture *out) {
    size_t len = f->pk_len;
    uint8_t *pk = take_changed(input, f->pk, &len);
    const pqov_status verdict = pqov_verify(f->alg, f->sig, f->sig_len, f->msg, sizeof f->msg, pk, len);
    CHECK(len != f->pk_len
              ? verdict == PQOV_ERR_LENGTH
              : verdict == PQOV_OK || (verdict == PQOV_ERR_SIGNATURE && memcmp(pk, f->pk, len) != 0));

    pqov_verifier *verifier;
    pqov_status status = pqov_verifier_new(&verifier, f->alg, pk, len, 0);
    if (status == PQOV_OK) {
        status = pqov_verifier_verify(verifier, f->sig, f->sig_len, f->msg, sizeof f->msg);
    }
    CHECK(status == verdict);
    pqov_verifier_free(verifier);

    status = pqov_convert_public_key(out->alg, out->pk, out->pk_len, f->alg, pk, len);
    status = status == PQOV_OK
                 ? pqov_verify(out->alg, f->sig, f->sig_len, f->msg, sizeof f->msg, out->pk, out->pk_len)
                 : status;
    CHECK(status == (len == f->pk_len && out->pk_len < len ? PQOV_ERR_CONVERSION : verdict));
    free(pk);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_input input = {data, size};
    const fixture *f = take_fixture(&input);
    fixture out = fixture_empty(
        is_snova(f->alg) ? f->alg : alg_with_variant(f->alg, (uov_variant)take_below(&input, 3)));
    (take_byte(&input) % 2 ? import_secret_key : import_public_key)(&input, f, &out);
    fixture_free(&out);
    return 0;
}
