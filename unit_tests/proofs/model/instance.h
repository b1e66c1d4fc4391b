/* What src/lib stands on: every instance, as common/operations.h describes it and harnesses/instance.h proves
 * it; the token store, which is not proved; and the system. */
#include "aes_ctr.h"
#include "harnesses/any.h"
#include "instances/catalogue.h"
#include "lib/algorithms.h"
#include "lib/token_store.h"
#include "snova/parts/chosen_kernels.h"

/* The algorithm whose sizes the instances have. */
static const pqov_alg *current;

#define SIGNATURE_BYTES (current->set->signature_bytes)
#define SIGNER_BYTES 100
#define TOKEN_BYTES 200
#define STORED_TOKEN_BYTES (TOKEN_BYTES + sizeof(uint64_t))
#define BATCH SCHEME_MAX_BATCH

/*@ requires HASHING(message);
    assigns \nothing; */
void expect_message(const shake256 *message);

/* Its siblings lie beside it in the catalogue. */
static const pqov_alg *sibling(unsigned variant) {
    const pqov_alg *alg = current;
    while (alg > catalogue && alg[-1].set == alg->set) {
        alg--;
    }
    while (alg->variant != variant) {
        alg++;
    }
    expect(alg->set == current->set);
    return alg;
}

static pqov_status any_error(void) {
    return (pqov_status)(-1 - (int)any_below(-PQOV_ERR_UNSUPPORTED));
}

static pqov_status any_status(void) {
    return either() ? PQOV_OK : any_error();
}

static pqov_status writes(void *out, size_t len) {
    if (either()) {
        return any_error();
    }
    fill(out, len);
    return PQOV_OK;
}

static pqov_status model_keypair(unsigned variant, uint8_t *pk, uint8_t *sk, const uint8_t *seed) {
    expect_written(seed, current->set->seed_bytes);
    fill(pk, sibling(variant)->pk_bytes);
    return writes(sk, sibling(variant)->sk_bytes);
}

static pqov_status model_check_secret(unsigned variant, uint8_t *pk, const uint8_t *sk) {
    expect_written(sk, sibling(variant)->sk_bytes);
    return pk == NULL ? any_status() : writes(pk, sibling(variant)->pk_bytes);
}

static pqov_status model_convert_secret(unsigned to, uint8_t *out, unsigned from, const uint8_t *sk) {
    expect(sibling(from)->secret_forms >> to & 1);
    expect_written(sk, sibling(from)->sk_bytes);
    return writes(out, sibling(to)->sk_bytes);
}

static pqov_status model_convert_public(unsigned to, uint8_t *out, unsigned from, const uint8_t *pk) {
    expect(sibling(from)->public_forms >> to & 1);
    expect_written(pk, sibling(from)->pk_bytes);
    return writes(out, sibling(to)->pk_bytes);
}

static pqov_status signs(uint8_t *sig, const shake256 *message, const uint8_t *salt) {
    expect_message(message);
    expect_written(salt, current->set->salt_bytes);
    return writes(sig, SIGNATURE_BYTES);
}

static pqov_status verifies(const uint8_t *sig, const shake256 *message) {
    expect_message(message);
    expect_written(sig, SIGNATURE_BYTES);
    return any_status();
}

static pqov_status model_sign(unsigned variant, uint8_t *sig, const shake256 *message, const uint8_t *salt,
                              const uint8_t *sk) {
    expect_written(sk, sibling(variant)->sk_bytes);
    return signs(sig, message, salt);
}

static pqov_status model_verify(unsigned variant, const uint8_t *sig, const shake256 *message,
                                const uint8_t *pk) {
    expect_written(pk, sibling(variant)->pk_bytes);
    return verifies(sig, message);
}

static size_t model_signer_bytes(void) {
    return SIGNER_BYTES;
}

static size_t model_verifier_bytes(int compressed) {
    return !compressed ? 300 : current->set->backends != &snova_backends ? 50 : 0;
}

static pqov_status model_prepare_signer(void *signer, void *verifier, unsigned variant, const uint8_t *sk) {
    expect_written(sk, sibling(variant)->sk_bytes);
    if (verifier != NULL) {
        fill(verifier, model_verifier_bytes(0));
    }
    return writes(signer, SIGNER_BYTES);
}

static pqov_status model_prepare_verifier(void *verifier, unsigned variant, const uint8_t *pk,
                                          const uint8_t *seed) {
    expect_written(pk, sibling(variant)->pk_bytes);
    expect(model_verifier_bytes(seed != NULL) != 0);
    if (seed != NULL) {
        expect_written(seed, VERIFIER_SEED_BYTES);
    }
    return writes(verifier, model_verifier_bytes(seed != NULL));
}

static pqov_status model_sign_prepared(uint8_t *sig, const shake256 *message, const uint8_t *salt,
                                       const void *signer) {
    expect_written(signer, SIGNER_BYTES);
    return signs(sig, message, salt);
}

static pqov_status model_verify_prepared(const uint8_t *sig, const shake256 *message, const void *verifier) {
    expect_written(verifier, 50);
    return verifies(sig, message);
}

static size_t model_batch_work_bytes(size_t count) {
    return (1 + count) * CACHE_LINE;
}

static void uses_batch(size_t count, const void *signer, void *work) {
    expect(count <= BATCH);
    expect_written(signer, SIGNER_BYTES);
    fill(work, model_batch_work_bytes(count));
}

static pqov_status model_sign_batch(uint8_t *sigs, const shake256 *messages, const uint8_t *salts,
                                    size_t count, const void *signer, void *work) {
    expect(count > 0);
    uses_batch(count, signer, work);
    for (size_t k = 0; k < count; k++) {
        expect_message(&messages[k]);
    }
    expect_written(salts, count * current->set->salt_bytes);
    return writes(sigs, count * SIGNATURE_BYTES);
}

static pqov_status model_make_tokens(void *const *tokens, size_t count, const void *signer,
                                     token_nonce *nonce, void *work) {
    for (size_t k = 0; k < count; k++) {
        fill(tokens[k], TOKEN_BYTES);
    }
    uses_batch(count, signer, work);
    expect_written((uint8_t *)nonce, sizeof *nonce);
    fill((uint8_t *)nonce, sizeof *nonce);
    return any_status();
}

static pqov_status model_check_token(const void *token, const void *signer, void *work) {
    expect_written(token, TOKEN_BYTES);
    uses_batch(1, signer, work);
    return any_status();
}

static pqov_status model_sign_with_token(uint8_t *sig, const shake256 *message, const void *signer,
                                         const void *token) {
    expect_message(message);
    expect_written(signer, SIGNER_BYTES);
    expect_written(token, TOKEN_BYTES);
    return writes(sig, SIGNATURE_BYTES);
}

static keccak_vectors model_keccak(void) {
    return (keccak_vectors){1, NULL};
}

#define OPERATIONS                                                                                           \
    .keccak = model_keccak, .keypair = model_keypair, .check_secret = model_check_secret,                    \
    .convert_secret = model_convert_secret, .convert_public = model_convert_public, .sign = model_sign,      \
    .verify = model_verify, .signer_bytes = model_signer_bytes, .verifier_bytes = model_verifier_bytes,      \
    .prepare_signer = model_prepare_signer, .prepare_verifier = model_prepare_verifier,                      \
    .sign_prepared = model_sign_prepared, .verify_prepared = model_verify_prepared, .batch = BATCH,          \
    .batch_work_bytes = model_batch_work_bytes, .sign_batch = model_sign_batch, .token_bytes = TOKEN_BYTES,  \
    .make_tokens = model_make_tokens, .check_token = model_check_token, .online_bytes = SIGNER_BYTES / 2,    \
    .sign_with_token = model_sign_with_token

/* By the length of its name, a backend has wide vectors, or leaves the set to another. ref does neither. */
#define BACKEND(id)                                                                                          \
    .name = #id, .needs = 1, .has_512_bits = sizeof #id == sizeof "avx512",                                  \
    .self_test = sizeof #id == sizeof "ssse3" ? NULL : either

#define UOV_MODEL(id, q, n, m)                                                                               \
    const backend_facts UOV_SYMBOL_OF(q, n, m, id, backend) = {BACKEND(id)};                                 \
    const scheme_operations UOV_SYMBOL_OF(q, n, m, id, operations) = {OPERATIONS};
#define UOV_BUILT_SET(symbol, q, n, m) PQOV_EACH_BACKEND(UOV_MODEL, q, n, m)
#define SNOVA_BUILT_SET(symbol, ...) const scheme_operations PQOV_SYMBOL(symbol##_operations) = {OPERATIONS};
#define SNOVA_MODEL(id, unused)                                                                              \
    const backend_facts SNOVA_BACKEND_OF(id) = {BACKEND(id)};                                                \
    const snova_kernels SNOVA_KERNELS_OF(id);
UOV_BUILT_SETS
SNOVA_BUILT_SETS
PQOV_EACH_BACKEND(SNOVA_MODEL, ~)

/* A later batch of a refill finds what an earlier one has left. */
pqov_status tokens_add(token_stores *stores, size_t count, size_t token_bytes, size_t batch,
                       token_maker *make, void *context) {
    (void)stores;
    expect(token_bytes == STORED_TOKEN_BYTES);
    if (count == 0 || either()) {
        return any_status();
    }
    static uint8_t slot[STORED_TOKEN_BYTES];
    void *tokens[BATCH];
    for (size_t k = 0; k < BATCH; k++) {
        tokens[k] = slot;
    }
    const pqov_status first = make(tokens, MIN_OF(count, batch), context);
    return first == PQOV_OK ? make(tokens, MIN_OF(count, batch), context) : first;
}

size_t tokens_left(const token_stores *stores) {
    expect(*stores == NULL);
    return any_number;
}

ANY_BYTES(any_token, STORED_TOKEN_BYTES);

static int may_have_tokens = 1;

void *tokens_take(token_stores *stores) {
    expect(*stores == NULL);
    return may_have_tokens && either() ? (void *)any_token : NULL;
}

int tokens_survived(const void *token) {
    expect(token == any_token);
    return either();
}

void tokens_discard(void *token) {
    expect(token == any_token);
}

void tokens_free(token_stores *stores) {
    expect(*stores == NULL);
}

void aes_ctr_allow_512_bits(void) {}

int os_random(uint8_t *out, size_t len) {
    fill(out, len);
    return either() ? 0 : -1;
}

void *os_secret_pages(size_t len) {
    void *pages = malloc(len);
    return pages == NULL ? NULL : memset(pages, 0, len);
}

void os_free_pages(void *pages, size_t len) {
    (void)len;
    free(pages);
}

void os_moment_now(os_moment *out) {
    fill((uint8_t *)out, sizeof *out);
}

/* Only strcmp sees the value, and no backend's name is as long. */
char *getenv(const char *name) {
    static char value[16];
    (void)name;
    fill((uint8_t *)value, sizeof value - 1);
    return either() ? value : NULL;
}
