/* count_calls ALGORITHM generates a key, signs and verifies, with a getppid call around each for
 * count_plugin.c. */
#define _POSIX_C_SOURCE 200809L
#include "fixture.h"

#include <unistd.h>

int main(int argc, char **argv) {
    static const uint8_t salt[PQOV_SALT_BYTES] = {0};
    CHECK(argc == 2);
    fixture f = fixture_empty(pqov_alg_by_name(argv[1]));
    print_routines();

    (void)getppid();
    CHECK_OK(pqov_keypair_from_seed(f.alg, f.pk, f.pk_len, f.sk, f.sk_len, f.seed, sizeof f.seed));
    (void)getppid();
    CHECK_OK(
        pqov_hazmat_sign_with_salt(f.alg, f.sig, f.sig_len, f.msg, 32, f.sk, f.sk_len, salt, sizeof salt));
    (void)getppid();
    CHECK_OK(pqov_verify(f.alg, f.sig, f.sig_len, f.msg, 32, f.pk, f.pk_len));
    (void)getppid();
    fixture_free(&f);
    return 0;
}
