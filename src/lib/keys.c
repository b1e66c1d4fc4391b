/* Generating, checking and converting keys. */
#include "arguments.h"
#include "ct.h"
#include "os.h"
#include "wipe.h"
#include "workspace.h"

#include <string.h>

static pqov_status are_key_outputs(const pqov_alg *alg, const uint8_t *pk, size_t pk_len, const uint8_t *sk,
                                   size_t sk_len) {
    REQUIRE(is_given(alg));
    REQUIRE(is_output(pk, pk_len, alg->pk_bytes));
    REQUIRE(is_output(sk, sk_len, alg->sk_bytes));
    return are_apart(pk, alg->pk_bytes, sk, alg->sk_bytes);
}

static pqov_status derive(const pqov_alg *alg, uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    return status_of(alg_instance(alg)->keypair(alg->variant, pk, sk, seed));
}

pqov_status pqov_keypair(const pqov_alg *alg, uint8_t *pk, size_t pk_len, uint8_t *sk, size_t sk_len) {
    REQUIRE(are_key_outputs(alg, pk, pk_len, sk, sk_len));
    uint8_t seed[PQOV_SEED_BYTES];
    pqov_status status = os_random(seed, sizeof seed) == 0 ? derive(alg, pk, sk, seed) : PQOV_ERR_RANDOM;
    wipe(seed, sizeof seed);
    return status;
}

pqov_status pqov_keypair_from_seed(const pqov_alg *alg, uint8_t *pk, size_t pk_len, uint8_t *sk,
                                   size_t sk_len, const uint8_t *seed, size_t seed_len) {
    REQUIRE(are_key_outputs(alg, pk, pk_len, sk, sk_len));
    REQUIRE(is_input(seed, seed_len, PQOV_SEED_BYTES));
    return derive(alg, pk, sk, seed);
}

static NO_INLINE int differ(const uint8_t *a, const uint8_t *b, size_t len) {
    size_t mask = ct_mask_differ(a, b, len);
    /* Public: the caller is told whether the key is sound, and nothing about where it is not. */
    ct_declassify(&mask, sizeof mask);
    return mask != 0;
}

/* Checks sk against its seed and, unless pk is NULL, writes its public key. The first copy_len bytes of the
 * key as it was checked go to copy. */
static pqov_status derive_and_compare(const pqov_alg *alg, uint8_t *pk, const uint8_t *sk, uint8_t *copy,
                                      size_t copy_len) {
    uint8_t *sound_sk = workspace_new(alg->sk_bytes);
    pqov_status status = sound_sk == NULL ? PQOV_ERR_MEMORY : derive(alg, pk, sound_sk, sk);
    if (status == PQOV_OK && differ(sk, sound_sk, alg->sk_bytes)) {
        status = PQOV_ERR_SECRET_KEY;
        if (pk != NULL) {
            memset(pk, 0, alg->pk_bytes);
        }
    }
    if (status == PQOV_OK && copy != NULL) {
        memcpy(copy, sound_sk, copy_len);
    }
    workspace_free(sound_sk, alg->sk_bytes);
    wipe_stack();
    return status;
}

static pqov_status derive_again(const pqov_alg *alg, uint8_t *pk, const uint8_t *sk) {
    return pk == NULL && alg->variant == UOV_PKC_SKC ? PQOV_OK : derive_and_compare(alg, pk, sk, NULL, 0);
}

pqov_status pqov_check_secret_key(const pqov_alg *alg, const uint8_t *sk, size_t sk_len) {
    REQUIRE(is_secret_key(alg, sk, sk_len));
    return derive_again(alg, NULL, sk);
}

pqov_status pqov_check_keypair(const pqov_alg *alg, const uint8_t *pk, size_t pk_len, const uint8_t *sk,
                               size_t sk_len) {
    REQUIRE(is_public_key(alg, pk, pk_len));
    REQUIRE(is_secret_key(alg, sk, sk_len));
    uint8_t *own_pk = workspace_new(pk_len);
    pqov_status status = own_pk == NULL ? PQOV_ERR_MEMORY : derive_again(alg, own_pk, sk);
    if (status == PQOV_OK && differ(pk, own_pk, pk_len)) {
        status = PQOV_ERR_KEY_PAIR;
    }
    workspace_free(own_pk, 0);
    return status;
}

pqov_status pqov_public_key_from_secret(const pqov_alg *alg, uint8_t *pk, size_t pk_len, const uint8_t *sk,
                                        size_t sk_len) {
    REQUIRE(is_secret_key(alg, sk, sk_len));
    REQUIRE(are_key_outputs(alg, pk, pk_len, sk, sk_len));
    return derive_again(alg, pk, sk);
}

static pqov_status are_one_set(const pqov_alg *to, const pqov_alg *from) {
    return to == NULL ? PQOV_ERR_NULL : to->instances != from->instances ? PQOV_ERR_CONVERSION : PQOV_OK;
}

pqov_status pqov_convert_secret_key(const pqov_alg *to, uint8_t *out, size_t out_len, const pqov_alg *from,
                                    const uint8_t *sk, size_t sk_len) {
    REQUIRE(is_secret_key(from, sk, sk_len));
    REQUIRE(are_one_set(to, from));
    REQUIRE(is_output(out, out_len, to->sk_bytes));
    REQUIRE(are_apart(out, to->sk_bytes, sk, sk_len));
    if (from->variant != UOV_PKC_SKC) {
        return derive_and_compare(from, NULL, sk, out, to->sk_bytes);
    }
    if (to->sk_bytes > sk_len) {
        return derive(to, NULL, out, sk);
    }
    memcpy(out, sk, to->sk_bytes);
    wipe_stack(); /* a signal during the copy saves registers there */
    return PQOV_OK;
}

pqov_status pqov_convert_public_key(const pqov_alg *to, uint8_t *out, size_t out_len, const pqov_alg *from,
                                    const uint8_t *pk, size_t pk_len) {
    REQUIRE(is_public_key(from, pk, pk_len));
    REQUIRE(are_one_set(to, from));
    REQUIRE(to->pk_bytes < pk_len ? PQOV_ERR_CONVERSION : PQOV_OK);
    REQUIRE(is_output(out, out_len, to->pk_bytes));
    REQUIRE(are_apart(out, to->pk_bytes, pk, pk_len));
    if (to->pk_bytes > pk_len) {
        return status_of(alg_instance(to)->expand_public(out, pk));
    }
    memcpy(out, pk, pk_len);
    return PQOV_OK;
}
