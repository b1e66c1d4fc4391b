/* batch_test ALGORITHM... compares prepared signers and batches with one-shot signing, under the same
 * randomness, and prepared verifiers with one-shot verification. Linked with os_random wrapped. */
#include "fixture.h"

#define MOST 70 /* more than two whole batches */

static uint8_t salts[MOST * PQOV_SALT_BYTES];
static size_t salts_used;
static int scripted;

int __real_pqov_internal_os_random(uint8_t *out, size_t len);

int __wrap_pqov_internal_os_random(uint8_t *out, size_t len) {
    if (!scripted) {
        return __real_pqov_internal_os_random(out, len);
    }
    CHECK(len <= sizeof salts - salts_used);
    memcpy(out, salts + salts_used, len);
    salts_used += len;
    return 0;
}

static fixture f;
static uint8_t text[1600];
static const uint8_t *msgs[MOST];
static size_t lens[MOST];
static uint8_t *expected, *sigs;

static pqov_status sign_many(pqov_signer *signer, size_t count) {
    memset(sigs, 0x5a, MOST * f.sig_len + 1);
    salts_used = 0;
    return pqov_signer_sign_many(signer, sigs, count * f.sig_len, msgs, lens, count);
}

/* The one-shot signature, which must be the specification's for the salt that it ends with. */
static void sign_once(size_t k) {
    uint8_t *sig = expected + k * f.sig_len;
    scripted = 1;
    salts_used = k * PQOV_SALT_BYTES;
    CHECK_OK(pqov_sign(f.alg, sig, f.sig_len, msgs[k], lens[k], f.sk, f.sk_len));
    scripted = 0;
    CHECK_OK(pqov_hazmat_sign_with_salt(f.alg, f.sig, f.sig_len, msgs[k], lens[k], f.sk, f.sk_len,
                                        sig + f.sig_len - PQOV_SALT_BYTES, PQOV_SALT_BYTES));
    CHECK(memcmp(sig, f.sig, f.sig_len) == 0);
}

static void test_same_bytes(pqov_signer *signer) {
    static const size_t counts[] = {1, 3, 4, 5, 6, 8, 31, 32, 33, MOST};
    scripted = 1;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        CHECK_OK(sign_many(signer, counts[i]));
        CHECK(memcmp(sigs, expected, counts[i] * f.sig_len) == 0 && sigs[counts[i] * f.sig_len] == 0x5a);
    }
    salts_used = 0;
    for (size_t k = 0; k < 8; k++) {
        CHECK_OK(pqov_signer_sign(signer, sigs, f.sig_len, msgs[k], lens[k]));
        CHECK(memcmp(sigs, expected + k * f.sig_len, f.sig_len) == 0);
    }
    scripted = 0;
}

/* Tokens go first, and use no salts. */
static void test_tokens(pqov_signer *signer) {
    const size_t tokens = 37;
    CHECK_OK(pqov_signer_precompute(signer, tokens));
    scripted = 1;
    CHECK_OK(sign_many(signer, 42));
    scripted = 0;
    CHECK(pqov_signer_tokens_left(signer) == 0 && salts_used == (42 - tokens) * PQOV_SALT_BYTES);
    for (size_t k = 0; k < 42; k++) {
        CHECK_OK(pqov_verify(f.alg, sigs + k * f.sig_len, f.sig_len, msgs[k], lens[k], f.pk, f.pk_len));
    }
}

static void test_errors(pqov_signer *signer) {
    CHECK_OK(pqov_signer_sign_many(signer, NULL, 0, NULL, NULL, 0));
    memset(sigs, 0x5a, 5 * f.sig_len);
    CHECK(pqov_signer_sign_many(NULL, sigs, f.sig_len, msgs, lens, 1) == PQOV_ERR_NULL);
    CHECK(pqov_signer_sign_many(signer, NULL, f.sig_len, msgs, lens, 1) == PQOV_ERR_NULL);
    CHECK(pqov_signer_sign_many(signer, sigs, f.sig_len, NULL, lens, 1) == PQOV_ERR_NULL);
    CHECK(pqov_signer_sign_many(signer, sigs, f.sig_len, msgs, NULL, 1) == PQOV_ERR_NULL);
    CHECK(pqov_signer_sign_many(signer, sigs, 5 * f.sig_len - 1, msgs, lens, 5) == PQOV_ERR_LENGTH);
    CHECK(pqov_signer_sign_many(signer, sigs, 5 * f.sig_len, msgs, lens, SIZE_MAX / f.sig_len + 1) ==
          PQOV_ERR_LENGTH);
    const uint8_t *with_null[] = {f.msg, NULL};
    CHECK(pqov_signer_sign_many(signer, sigs, 2 * f.sig_len, with_null, (size_t[]){1, 1}, 2) ==
          PQOV_ERR_NULL);
    CHECK(all_bytes_are(sigs, 5 * f.sig_len, 0x5a));
}

static uint8_t valid[MOST + 1];

/* Every byte of valid starts as 0x5a, so that one that is not written shows. */
static pqov_status verify_many(const pqov_verifier *verifier, const uint8_t *signatures, size_t len,
                               size_t count) {
    memset(valid, 0x5a, sizeof valid);
    const pqov_status status = pqov_verifier_verify_many(verifier, valid, signatures, len, msgs, lens, count);
    CHECK(valid[count] == 0x5a);
    return status;
}

/* Each pattern spoils other signatures, each in another bit. */
static void test_verdicts(const pqov_verifier *verifier, size_t count) {
    const size_t len = count * f.sig_len;
    CHECK(verify_many(verifier, expected, len, count) == PQOV_OK && all_bytes_are(valid, count, 1));
    for (size_t period = 1; period <= 3; period += 2) {
        memcpy(sigs, expected, len);
        for (size_t k = (count - 1) % period; k < count; k += period) {
            sigs[k * f.sig_len + (k * f.sig_len / count + period) % f.sig_len] ^= (uint8_t)(1 << k % 8);
        }
        CHECK(verify_many(verifier, sigs, len, count) == PQOV_ERR_SIGNATURE);
        for (size_t k = 0; k < count; k++) {
            CHECK(valid[k] == (k % period != (count - 1) % period));
        }
    }
}

static void test_verifying_errors(const pqov_verifier *verifier) {
    const size_t len = 5 * f.sig_len;
    CHECK_OK(pqov_verifier_verify_many(verifier, NULL, NULL, 0, NULL, NULL, 0));
    CHECK(verify_many(verifier, expected, f.sig_len, 0) == PQOV_ERR_LENGTH);
    CHECK(verify_many(verifier, expected, len + 1, 5) == PQOV_ERR_LENGTH && all_bytes_are(valid, 5, 0));
    CHECK(verify_many(verifier, expected, len - 1, 5) == PQOV_ERR_LENGTH && all_bytes_are(valid, 5, 0));
    CHECK(verify_many(NULL, expected, len, 5) == PQOV_ERR_NULL && all_bytes_are(valid, 5, 0));
    CHECK(verify_many(verifier, NULL, len, 5) == PQOV_ERR_NULL && all_bytes_are(valid, 5, 0));
    CHECK(pqov_verifier_verify_many(verifier, NULL, expected, len, msgs, lens, 5) == PQOV_ERR_NULL);
    CHECK(pqov_verifier_verify_many(verifier, valid, expected, len, NULL, lens, 5) == PQOV_ERR_NULL);
    CHECK(pqov_verifier_verify_many(verifier, valid, expected, len, msgs, NULL, 5) == PQOV_ERR_NULL);
    CHECK(pqov_verifier_verify_many(verifier, valid, expected, len, msgs, (size_t[5]){1}, 5) ==
          PQOV_ERR_NULL);
    CHECK(pqov_verifier_verify_many(verifier, valid, expected, len, msgs, lens, SIZE_MAX) == PQOV_ERR_LENGTH);

    /* The verdicts may be written over signatures that have yet to be read. */
    memcpy(sigs, expected, MOST * f.sig_len);
    CHECK_OK(
        pqov_verifier_verify_many(verifier, sigs + 40 * f.sig_len, sigs, MOST * f.sig_len, msgs, lens, MOST));
}

static void test_verifier(unsigned flags) {
    static const size_t counts[] = {1, 7, 8, 9, 12, 32, 41, MOST};
    pqov_verifier *verifier;
    CHECK_OK(pqov_verifier_new(&verifier, f.alg, f.pk, f.pk_len, flags));
    for (size_t k = 0; k < MOST; k++) {
        uint8_t *sig = expected + k * f.sig_len;
        const size_t bit = k * 8 * f.sig_len / MOST + k % 3;
        CHECK_OK(pqov_verifier_verify(verifier, sig, f.sig_len, msgs[k], lens[k]));
        sig[bit / 8] ^= (uint8_t)(1 << bit % 8);
        CHECK(pqov_verifier_verify(verifier, sig, f.sig_len, msgs[k], lens[k]) == PQOV_ERR_SIGNATURE);
        sig[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        test_verdicts(verifier, counts[i]);
    }
    test_verifying_errors(verifier);
    pqov_verifier_free(verifier);
}

int main(int argc, char **argv) {
    uint64_t state = 12;
    CHECK(argc > 1);
    check_fill(&state, salts, sizeof salts);
    check_fill(&state, text, sizeof text);
    for (int i = 1; i < argc; i++) {
        pqov_signer *signer;
        f = fixture_new(pqov_alg_by_name(argv[i]), 12);
        expected = check_alloc(MOST * f.sig_len);
        sigs = check_alloc(MOST * f.sig_len + 1);
        for (size_t k = 0; k < MOST; k++) {
            /* Short and long ones mixed, and some that end with a block of the hash or just fail to. */
            static const size_t edges[] = {0, 1, 86, 87, 88, 119, 120, 121, 135, 136, 137, 272, 1500};
            msgs[k] = k == 0 ? NULL : text + k;
            lens[k] = k < COUNT_OF(edges) ? edges[k] : k * k * 37 % 700;
            sign_once(k);
        }
        CHECK_OK(pqov_signer_new(&signer, f.alg, f.sk, f.sk_len, i % 2 ? 0 : PQOV_SIGNER_VERIFY));
        test_same_bytes(signer);
        test_tokens(signer);
        test_errors(signer);
        pqov_signer_free(signer);
        test_verifier(0);
        if (!is_snova(f.alg)) {
            test_verifier(PQOV_VERIFIER_COMPRESS);
        }
        free(sigs);
        free(expected);
        fixture_free(&f);
    }
    print_routines();
    return 0;
}
