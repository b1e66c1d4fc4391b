/* Tells whether two keys are one key in two variants, or come from one seed. */
#include "cli.h"

#include <errno.h>
#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>

/* A public key starts with its public seed, or if it is expanded with the stream that this seed gives.
 * Neither depends on the parameter set. */
enum { PUBLIC_SEED_BYTES = 16 };

const pqov_alg *with_variant(const pqov_alg *alg, const char *variant) {
    int set_len = keyfile_set_name_length(alg);
    const pqov_alg *other = NULL;
    for (size_t i = 0; (other = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        if (strcmp(pqov_alg_variant(other), variant) == 0 && keyfile_set_name_length(other) == set_len &&
            strncmp(pqov_alg_name(other), pqov_alg_name(alg), (size_t)set_len) == 0) {
            break;
        }
    }
    return other;
}

/* Raises *out to what shows once a is in b's variant, if it can be converted to that. */
static result compare_as(kinship *out, const keyfile_key *a, const keyfile_key *b) {
    const pqov_alg *to =
        a->alg == NULL || b->alg == NULL ? NULL : with_variant(a->alg, pqov_alg_variant(b->alg));
    if (to == NULL || to == a->alg) {
        return SUCCESS;
    }
    size_t len = pqov_public_key_bytes(to);
    uint8_t *pk = malloc(len);
    pqov_status status = pk == NULL
                             ? PQOV_ERR_MEMORY
                             : pqov_convert_public_key(to, pk, len, a->alg, a->pk, keyfile_public_bytes(a));
    if (status == PQOV_OK && *out != SAME_KEY && memcmp(pk, b->pk, PUBLIC_SEED_BYTES) == 0) {
        *out = to == b->alg && memcmp(pk, b->pk, len) == 0 ? SAME_KEY : SAME_SEED;
    }
    free(pk);
    return status == PQOV_ERR_MEMORY ? complain_of_error(NULL, ENOMEM) : SUCCESS;
}

result find_kinship(kinship *out, const keyfile_key *a, const keyfile_key *b) {
    *out =
        memcmp(a->pk, b->pk, PUBLIC_SEED_BYTES) != 0 ? UNRELATED
        : a->alg == b->alg && a->standard == b->standard && memcmp(a->pk, b->pk, keyfile_public_bytes(a)) == 0
            ? SAME_KEY
            : SAME_SEED;
    return compare_as(out, a, b) == SUCCESS ? compare_as(out, b, a) : TROUBLE;
}

static size_t seed_bytes(const keyfile_key *key) {
    return key->standard != NULL ? KEYFILE_STANDARD_SEED_BYTES : pqov_seed_bytes(key->alg);
}

/* Every secret key starts with its seed, but for one of ML-DSA that was stored without it. */
int share_seed(const keyfile_key *a, const keyfile_key *b) {
    if (a->standard != NULL && a->standard == b->standard) {
        return memcmp(a->pk, b->pk, keyfile_public_bytes(a)) == 0;
    }
    return CRYPTO_memcmp(a->sk, b->sk, seed_bytes(a) < seed_bytes(b) ? seed_bytes(a) : seed_bytes(b)) == 0;
}
