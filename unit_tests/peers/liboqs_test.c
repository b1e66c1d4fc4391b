/* libpqov and liboqs verify each other's signatures and sign with each other's keys, in all 12 shared
 * algorithms. */
#include "fixture.h"
#include "oqs_names.h"

static void check_both_verify(OQS_SIG *peer, fixture *f) {
    CHECK(OQS_SIG_verify(peer, f->msg, sizeof f->msg, f->sig, f->sig_len, f->pk) == OQS_SUCCESS);
    CHECK_OK(fixture_verify(f, f->sig));
    f->sig[0] ^= 1;
    CHECK(OQS_SIG_verify(peer, f->msg, sizeof f->msg, f->sig, f->sig_len, f->pk) != OQS_SUCCESS);
    CHECK(fixture_verify(f, f->sig) == PQOV_ERR_SIGNATURE);
}

static void check_both_sign(OQS_SIG *peer, fixture *f) {
    size_t len = 0;
    CHECK(OQS_SIG_sign(peer, f->sig, &len, f->msg, sizeof f->msg, f->sk) == OQS_SUCCESS && len == f->sig_len);
    check_both_verify(peer, f);
    CHECK_OK(pqov_sign(f->alg, f->sig, f->sig_len, f->msg, sizeof f->msg, f->sk, f->sk_len));
    check_both_verify(peer, f);

    pqov_signer *signer;
    CHECK_OK(pqov_signer_new(&signer, f->alg, f->sk, f->sk_len, 0));
    CHECK_OK(pqov_signer_precompute(signer, 1));
    CHECK_OK(pqov_signer_sign(signer, f->sig, f->sig_len, f->msg, sizeof f->msg));
    CHECK(pqov_signer_tokens_left(signer) == 0);
    check_both_verify(peer, f);
    pqov_signer_free(signer);
}

int main(void) {
    size_t shared = 0;
    OQS_init();
    for (size_t i = 0; pqov_alg_at(i) != NULL; i++) {
        OQS_SIG *peer = oqs_new(pqov_alg_at(i));
        if (peer == NULL) {
            continue;
        }
        fixture f = fixture_new(pqov_alg_at(i), i);
        CHECK(peer->length_public_key == f.pk_len && peer->length_secret_key == f.sk_len);
        check_both_sign(peer, &f);
        CHECK(OQS_SIG_keypair(peer, f.pk, f.sk) == OQS_SUCCESS);
        CHECK_OK(pqov_check_keypair(f.alg, f.pk, f.pk_len, f.sk, f.sk_len));
        check_both_sign(peer, &f);
        fixture_free(&f);
        OQS_SIG_free(peer);
        shared++;
    }
    CHECK(shared == 12);
    print_routines();
    return 0;
}
