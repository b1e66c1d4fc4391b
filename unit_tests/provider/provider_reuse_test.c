/* Keys that are used again, through OpenSSL's C interface. The provider is linked in, so that its calls to
 * libpqov can be counted and refused. */
#include "check.h"
#include "pqov.h"

#include <openssl/core.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { THREADS = 4, MAX_SIG_BYTES = 512 };
static const uint8_t message[] = "a message";
static const char *name;

static struct { atomic_int made, freed, calls; } signers, verifiers;
static atomic_int refusing, refused;

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker picks the names */
#define WRAP(type, function, ...)                                                                            \
    type __real_##function(__VA_ARGS__);                                                                     \
    type __wrap_##function(__VA_ARGS__);                                                                     \
    type __wrap_##function(__VA_ARGS__)

#define COUNT_OBJECTS(kind)                                                                                  \
    WRAP(pqov_status, pqov_##kind##_new, pqov_##kind **out, const pqov_alg *alg, const uint8_t *key,         \
         size_t len, unsigned flags) {                                                                       \
        CHECK(flags == 0);                                                                                   \
        if (refusing) {                                                                                      \
            refused++;                                                                                       \
            *out = NULL;                                                                                     \
            return PQOV_ERR_MEMORY;                                                                          \
        }                                                                                                    \
        kind##s.made++;                                                                                      \
        return __real_pqov_##kind##_new(out, alg, key, len, flags);                                          \
    }                                                                                                        \
    WRAP(void, pqov_##kind##_free, pqov_##kind *object) {                                                    \
        kind##s.freed += object != NULL;                                                                     \
        __real_pqov_##kind##_free(object);                                                                   \
    }
COUNT_OBJECTS(signer)
COUNT_OBJECTS(verifier)

WRAP(pqov_status, pqov_signer_sign, pqov_signer *signer, uint8_t *sig, size_t room, const uint8_t *msg,
     size_t len) {
    signers.calls++;
    return __real_pqov_signer_sign(signer, sig, room, msg, len);
}

WRAP(pqov_status, pqov_signer_sign_final, pqov_signer *signer, uint8_t *sig, size_t room,
     const pqov_stream *stream) {
    signers.calls++;
    return __real_pqov_signer_sign_final(signer, sig, room, stream);
}

WRAP(pqov_status, pqov_verifier_verify, const pqov_verifier *verifier, const uint8_t *sig, size_t sig_len,
     const uint8_t *msg, size_t len) {
    verifiers.calls++;
    return __real_pqov_verifier_verify(verifier, sig, sig_len, msg, len);
}

WRAP(pqov_status, pqov_verifier_verify_final, const pqov_verifier *verifier, const uint8_t *sig,
     size_t sig_len, const pqov_stream *stream) {
    verifiers.calls++;
    return __real_pqov_verifier_verify_final(verifier, sig, sig_len, stream);
}
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */

typedef enum { WHOLE, STREAMED } way;

static EVP_PKEY *generate(void) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, name, NULL);
    EVP_PKEY *key = NULL;
    CHECK(EVP_PKEY_keygen_init(context) == 1 && EVP_PKEY_generate(context, &key) == 1);
    EVP_PKEY_CTX_free(context);
    return key;
}

/* Asks for the length first, which is no use of the key. libpqov's one-shot function judges the result. */
static void sign(EVP_PKEY *key, way how, uint8_t sig[MAX_SIG_BYTES]) {
    size_t len = 0;
    EVP_PKEY_CTX *whole = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    EVP_MD_CTX *streamed = EVP_MD_CTX_new();
    CHECK(EVP_PKEY_sign_init(whole) == 1);
    CHECK(EVP_DigestSignInit_ex(streamed, NULL, NULL, NULL, NULL, key, NULL) == 1);
    for (int real = 0; real < 2; real++) {
        uint8_t *out = real ? sig : NULL;
        CHECK((how == WHOLE ? EVP_PKEY_sign(whole, out, &len, message, sizeof message)
                            : EVP_DigestSign(streamed, out, &len, message, sizeof message)) == 1);
    }
    EVP_PKEY_CTX_free(whole);
    EVP_MD_CTX_free(streamed);
    const pqov_alg *alg = pqov_alg_by_name(name);
    size_t pk_len = pqov_public_key_bytes(alg);
    uint8_t *pk = check_alloc(pk_len);
    CHECK(EVP_PKEY_get_raw_public_key(key, pk, &pk_len) == 1);
    CHECK(pqov_verify(alg, sig, len, message, sizeof message, pk, pk_len) == PQOV_OK);
    free(pk);
}

static int accepts(EVP_PKEY *key, way how, const uint8_t *sig) {
    size_t len = (size_t)EVP_PKEY_get_size(key);
    EVP_PKEY_CTX *whole = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    EVP_MD_CTX *streamed = EVP_MD_CTX_new();
    CHECK(EVP_PKEY_verify_init(whole) == 1);
    CHECK(EVP_DigestVerifyInit_ex(streamed, NULL, NULL, NULL, NULL, key, NULL) == 1);
    int valid = (how == WHOLE ? EVP_PKEY_verify(whole, sig, len, message, sizeof message)
                              : EVP_DigestVerify(streamed, sig, len, message, sizeof message)) == 1;
    EVP_PKEY_CTX_free(whole);
    EVP_MD_CTX_free(streamed);
    CHECK(!valid || ERR_peek_error() == 0);
    ERR_clear_error();
    return valid;
}

static void use(EVP_PKEY *key, way how, int times) {
    uint8_t sig[MAX_SIG_BYTES];
    for (int i = 0; i < times; i++) {
        sign(key, how, sig);
        CHECK(accepts(key, how, sig));
    }
}

/* Whether this many signers and verifiers are alive. */
static int alive_of(int signer_count, int verifier_count) {
    return signers.made - signers.freed == signer_count && verifiers.made - verifiers.freed == verifier_count;
}

static int alive(int count) {
    return alive_of(count, count);
}

static void prepared_when_it_pays(way how) {
    EVP_PKEY *key = generate();
    signers.calls = verifiers.calls = 0;
    for (int uses = 1; uses <= 4; uses++) {
        use(key, how, 1);
        CHECK(alive_of(1, uses > 1) && signers.calls == uses && verifiers.calls == uses - 1);
    }
    uint8_t sig[MAX_SIG_BYTES];
    sign(key, how, sig);
    sig[0] ^= 1;
    CHECK(!accepts(key, how, sig));
    EVP_PKEY_free(key);
    CHECK(alive(0));
}

/* Verifying falls back on the one-shot function. Signing must not, since that does not check its result. */
static void preparing_fails(way how) {
    EVP_PKEY *key = generate();
    uint8_t sig[MAX_SIG_BYTES], none[MAX_SIG_BYTES];
    size_t len = sizeof none;
    EVP_PKEY *copy = EVP_PKEY_dup(key);
    sign(copy, how, sig);
    EVP_PKEY_free(copy);
    refusing = 1;
    refused = 0;
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, NULL, NULL, key, NULL) == 1);
    CHECK(EVP_DigestSign(context, none, &len, message, sizeof message) != 1 && ERR_peek_error() != 0);
    EVP_MD_CTX_free(context);
    ERR_clear_error();
    CHECK(accepts(key, how, sig) && accepts(key, how, sig) && refused == 2 && alive(0));
    refusing = 0;
    use(key, how, 1);
    CHECK(alive(1));
    EVP_PKEY_free(key);
}

static void a_copy_has_its_own(void) {
    EVP_PKEY *key = generate();
    use(key, WHOLE, 2);
    EVP_PKEY *copy = EVP_PKEY_dup(key);
    use(copy, WHOLE, 1);
    CHECK(alive_of(2, 1));
    EVP_PKEY_free(key);
    CHECK(alive_of(1, 0));
    use(copy, WHOLE, 2);
    CHECK(alive(1));
    EVP_PKEY_free(copy);
}

/* Whether or not OpenSSL lets a key be replaced, it must go on to act as the key that it exports. */
static void nothing_goes_stale(void) {
    EVP_PKEY *key = generate(), *other = generate();
    uint8_t sig[MAX_SIG_BYTES];
    sign(other, WHOLE, sig);
    use(key, WHOLE, 2);
    OSSL_PARAM *params = NULL;
    CHECK(EVP_PKEY_todata(other, EVP_PKEY_KEYPAIR, &params) == 1);
    (void)EVP_PKEY_set_params(key, params);
    ERR_clear_error();
    use(key, WHOLE, 1);
    CHECK(accepts(key, WHOLE, sig) == (EVP_PKEY_eq(key, other) == 1));

    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, name, NULL);
    CHECK(EVP_PKEY_fromdata_init(context) == 1);
    (void)EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, params);
    ERR_clear_error();
    use(key, WHOLE, 3);
    CHECK(accepts(key, WHOLE, sig) == (EVP_PKEY_eq(key, other) == 1));
    EVP_PKEY_CTX_free(context);
    OSSL_PARAM_free(params);
    EVP_PKEY_free(key);
    EVP_PKEY_free(other);
}

static atomic_int waiting;

static void *race(void *key) {
    waiting--;
    while (waiting > 0) {
        sched_yield();
    }
    use(key, WHOLE, 2);
    use(key, STREAMED, 2);
    return NULL;
}

static void threads_prepare_once(void) {
    EVP_PKEY *key = generate();
    int before = verifiers.made, calls = signers.calls;
    pthread_t threads[THREADS];
    waiting = THREADS;
    for (size_t i = 0; i < THREADS; i++) {
        CHECK(pthread_create(&threads[i], NULL, race, key) == 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
    }
    CHECK(alive(1) && verifiers.made == before + 1 && signers.calls == calls + 4 * THREADS);
    EVP_PKEY_free(key);
}

int main(int argc, char **argv) {
    CHECK(argc > 1 && OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
    CHECK(OSSL_PROVIDER_add_builtin(NULL, "pqovprovider", OSSL_provider_init));
    OSSL_PROVIDER *ours = OSSL_PROVIDER_load(NULL, "pqovprovider");
    OSSL_PROVIDER *usual = OSSL_PROVIDER_load(NULL, "default");
    CHECK(ours != NULL && usual != NULL);
    for (int i = 1; i < argc; i++) {
        name = argv[i];
        for (way how = WHOLE; how <= STREAMED; how++) {
            prepared_when_it_pays(how);
            preparing_fails(how);
        }
        a_copy_has_its_own();
        nothing_goes_stale();
        for (int round = 0; round < 10; round++) {
            threads_prepare_once();
        }
        CHECK(alive(0));
    }
    CHECK(OSSL_PROVIDER_unload(ours) && OSSL_PROVIDER_unload(usual));
    return 0;
}
