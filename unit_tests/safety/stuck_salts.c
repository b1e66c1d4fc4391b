/* With getrandom and the clocks stuck, no two keys or algorithms sign with one salt, although they share a
 * secret seed. Two that did would share their vinegar. */
#include "fixture.h"
#include "same_time_and_place.h"

#include <sys/types.h>

ssize_t __wrap_getrandom(void *out, size_t len, unsigned flags) {
    (void)flags;
    memset(out, 0, len);
    return (ssize_t)len;
}

enum { ONE_SHOT, SIGNER, IN_BATCH, WITH_TOKEN, WAYS };

static uint8_t salts[256][WAYS][PQOV_SALT_BYTES];
static size_t keys;

static void keep_salt(const fixture *f, size_t way) {
    CHECK_OK(fixture_verify(f, f->sig));
    memcpy(salts[keys][way], f->sig + f->sig_len - PQOV_SALT_BYTES, PQOV_SALT_BYTES);
    for (size_t other = 0; other < keys * WAYS; other++) {
        CHECK(memcmp(salts[other / WAYS][other % WAYS], salts[keys][way], PQOV_SALT_BYTES) != 0);
    }
}

/* The first byte of a seed of SNOVA's is one of its public seed. */
static void sign_in_every_way(const pqov_alg *alg, uint8_t first_byte) {
    fixture f = fixture_empty(alg);
    pqov_signer *signer;
    CHECK(keys < COUNT_OF(salts));
    memset(f.seed, 9, sizeof f.seed);
    f.seed[0] = first_byte;
    CHECK_OK(pqov_keypair_from_seed(alg, f.pk, f.pk_len, f.sk, f.sk_len, f.seed, f.seed_len));
    CHECK_OK(pqov_signer_new(&signer, alg, f.sk, f.sk_len, 0));

    CHECK_OK(pqov_sign(alg, f.sig, f.sig_len, f.msg, sizeof f.msg, f.sk, f.sk_len));
    keep_salt(&f, ONE_SHOT);
    CHECK_OK(pqov_signer_sign(signer, f.sig, f.sig_len, f.msg, sizeof f.msg));
    keep_salt(&f, SIGNER);
    CHECK_OK(pqov_signer_sign_many(signer, f.sig, f.sig_len, (const uint8_t *[]){f.msg},
                                   (size_t[]){sizeof f.msg}, 1));
    keep_salt(&f, IN_BATCH);
    CHECK_OK(pqov_signer_precompute(signer, 1));
    CHECK_OK(pqov_signer_sign(signer, f.sig, f.sig_len, f.msg, sizeof f.msg));
    keep_salt(&f, WITH_TOKEN);

    /* Or the randomness is not stuck. */
    CHECK(memcmp(salts[keys][ONE_SHOT], salts[keys][SIGNER], PQOV_SALT_BYTES) == 0);
    keys++;
    pqov_signer_free(signer);
    fixture_free(&f);
}

int main(void) {
    for (size_t i = 0; pqov_alg_of_scheme(NULL, i) != NULL; i++) {
        sign_in_every_way(pqov_alg_of_scheme(NULL, i), 9);
        sign_in_every_way(pqov_alg_of_scheme(NULL, i), 8);
    }
    printf("%zu keys\n", keys);
    return 0;
}
