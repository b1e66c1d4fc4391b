/* Every call of libpqov that computes or allocates, in one table for the tests that must try them all. */
#ifndef PQOV_API_CALLS_H
#define PQOV_API_CALLS_H

#include "algorithms.h"
#include "built_sets.h"
#include "built_snova_sets.h"
#include "fixture.h"

enum { PK, SK, SIG, SEED, SALT, MSG, NEW_PK, NEW_SK, NEW_SIG, CLASSIC_PK, CLASSIC_SK, NEW_SIGS, BUFFERS };
enum { FIRST_OUTPUT = NEW_PK };
enum { BATCH = 5 }; /* odd, and enough for one pass to serve all */

typedef struct {
    const pqov_alg *alg, *classic; /* what its keys are converted to */
    uint8_t *bytes[BUFFERS];
    size_t len[BUFFERS];
    /* Unless NULL, run just before and after each function of the library. */
    void (*before)(void);
    void (*after)(const char *call);
} call_arguments;

/* Zeroed buffers of exactly their sizes. */
static inline call_arguments arguments_empty(const pqov_alg *alg) {
    CHECK(alg != NULL);
    const pqov_alg *classic = is_snova(alg) ? alg : alg_with_variant(alg, UOV_CLASSIC);
    call_arguments a = {.alg = alg,
                        .classic = classic,
                        .len = {alg->pk_bytes, alg->sk_bytes, alg->set->signature_bytes, alg->set->seed_bytes,
                                PQOV_SALT_BYTES, 300, alg->pk_bytes, alg->sk_bytes, alg->set->signature_bytes,
                                classic->pk_bytes, classic->sk_bytes, BATCH * alg->set->signature_bytes}};
    for (size_t i = 0; i < BUFFERS; i++) {
        a.bytes[i] = memset(check_alloc(a.len[i]), 0, a.len[i]);
    }
    return a;
}

#define ARG(which) a->bytes[which], a->len[which]

/* SNOVA's seed starts with the public pk_seed. With the same one, two keys differ only by what is secret. */
static inline void share_pk_seed(uint8_t *seed, size_t len) {
    memset(seed, 0x3c, len == SNOVA_SEED_BYTES ? SNOVA_PK_SEED_BYTES : 0);
}

static inline size_t vinegar_bytes_of(const pqov_alg *alg) {
    if (is_snova(alg)) {
        const snova_dimensions set = snova_dimensions_of(alg);
        return set.v * set.l * set.r / 2;
    }
    return UOV_PACKED(dimensions_of(alg).q, dimensions_of(alg).v);
}

/* The number decides the key pair alone. */
static inline void arguments_fill(const call_arguments *a, uint64_t number) {
    uint64_t fixed = 0;
    check_fill(&fixed, ARG(MSG));
    check_fill(&fixed, ARG(SALT));
    check_fill(&number, ARG(SEED));
    share_pk_seed(ARG(SEED));
    CHECK_OK(pqov_keypair_from_seed(a->alg, ARG(PK), ARG(SK), ARG(SEED)));
    CHECK_OK(pqov_hazmat_sign_with_salt(a->alg, ARG(SIG), ARG(MSG), ARG(SK), ARG(SALT)));
}

static inline void arguments_clear_outputs(const call_arguments *a) {
    for (size_t i = FIRST_OUTPUT; i < BUFFERS; i++) {
        memset(a->bytes[i], 0, a->len[i]);
    }
}

static inline void arguments_free(const call_arguments *a) {
    for (size_t i = 0; i < BUFFERS; i++) {
        free(a->bytes[i]);
    }
}

INLINE pqov_status step_ended(const call_arguments *a, const char *call, pqov_status status) {
    if (a->after != NULL) {
        a->after(call);
    }
    return status;
}

#define STEP(function, ...)                                                                                  \
    (a->before != NULL ? a->before() : (void)0, step_ended(a, #function, function(__VA_ARGS__)))
#define THEN(...) status = status != PQOV_OK ? status : STEP(__VA_ARGS__)
#define FREE(function, object)                                                                               \
    (a->before != NULL ? a->before() : (void)0, function(object), step_ended(a, #function, PQOV_OK))

#define SINGLE_CALL(name, ...)                                                                               \
    static inline pqov_status call_##name(const call_arguments *a) {                                         \
        return STEP(pqov_##name, __VA_ARGS__);                                                               \
    }
SINGLE_CALL(keypair, a->alg, ARG(NEW_PK), ARG(NEW_SK))
SINGLE_CALL(keypair_from_seed, a->alg, ARG(NEW_PK), ARG(NEW_SK), ARG(SEED))
SINGLE_CALL(check_secret_key, a->alg, ARG(SK))
SINGLE_CALL(check_keypair, a->alg, ARG(PK), ARG(SK))
SINGLE_CALL(public_key_from_secret, a->alg, ARG(NEW_PK), ARG(SK))
SINGLE_CALL(convert_secret_key, a->classic, ARG(CLASSIC_SK), a->alg, ARG(SK))
SINGLE_CALL(convert_public_key, a->classic, ARG(CLASSIC_PK), a->alg, ARG(PK))
SINGLE_CALL(sign, a->alg, ARG(NEW_SIG), ARG(MSG), ARG(SK))
SINGLE_CALL(hazmat_sign_with_salt, a->alg, ARG(NEW_SIG), ARG(MSG), ARG(SK), ARG(SALT))
SINGLE_CALL(verify, a->alg, ARG(SIG), ARG(MSG), ARG(PK))

/* The objects that one entry of the table has made, if any. */
typedef struct {
    pqov_stream *stream, *copy;
    pqov_signer *signer;
    pqov_verifier *verifier;
} call_objects;

static inline pqov_status make_stream(const call_arguments *a, call_objects *made) {
    pqov_status status = STEP(pqov_stream_init, &made->stream);
    CHECK((status == PQOV_OK) == (made->stream != NULL));
    THEN(pqov_stream_update, made->stream, ARG(MSG));
    THEN(pqov_stream_copy, &made->copy, made->stream);
    CHECK((status == PQOV_OK) == (made->copy != NULL));
    return status;
}

static inline pqov_status make_signer(const call_arguments *a, call_objects *made, unsigned flags) {
    pqov_status status = STEP(pqov_signer_new, &made->signer, a->alg, ARG(SK), flags);
    CHECK((status == PQOV_OK) == (made->signer != NULL));
    return status;
}

static inline pqov_status free_objects(const call_arguments *a, const call_objects *made,
                                       pqov_status status) {
    FREE(pqov_signer_free, made->signer);
    pqov_verifier_free(made->verifier);
    pqov_stream_free(made->copy);
    pqov_stream_free(made->stream);
    return status;
}

static inline pqov_status call_sign_final(const call_arguments *a) {
    call_objects made = {0};
    pqov_status status = make_stream(a, &made);
    THEN(pqov_sign_final, a->alg, ARG(NEW_SIG), made.copy, ARG(SK));
    return free_objects(a, &made, status);
}

static inline pqov_status call_signer(const call_arguments *a) {
    call_objects made = {0};
    pqov_status status = make_stream(a, &made);
    status = status != PQOV_OK ? status : make_signer(a, &made, 0);
    THEN(pqov_signer_sign_final, made.signer, ARG(NEW_SIG), made.copy);
    return free_objects(a, &made, status);
}

static inline pqov_status call_checking_signer(const call_arguments *a) {
    call_objects made = {0};
    pqov_status status = make_signer(a, &made, PQOV_SIGNER_VERIFY);
    THEN(pqov_signer_sign, made.signer, ARG(NEW_SIG), ARG(MSG));
    return free_objects(a, &made, status);
}

static inline pqov_status use_token(const call_arguments *a, int signs) {
    call_objects made = {0};
    pqov_status status = make_signer(a, &made, 0);
    THEN(pqov_signer_precompute, made.signer, 1);
    CHECK(pqov_signer_tokens_left(made.signer) == (status == PQOV_OK));
    if (signs) {
        THEN(pqov_signer_sign, made.signer, ARG(NEW_SIG), ARG(MSG));
        CHECK(pqov_signer_tokens_left(made.signer) == 0);
    }
    return free_objects(a, &made, status);
}

static inline pqov_status call_token(const call_arguments *a) {
    return use_token(a, 1);
}

static inline pqov_status call_unused_token(const call_arguments *a) {
    return use_token(a, 0);
}

static inline pqov_status sign_batch(const call_arguments *a, size_t tokens) {
    call_objects made = {0};
    const uint8_t *msgs[BATCH];
    size_t lens[BATCH];
    for (size_t k = 0; k < BATCH; k++) {
        msgs[k] = a->bytes[MSG] + k;
        lens[k] = a->len[MSG] - k;
    }
    pqov_status status = make_signer(a, &made, 0);
    if (tokens > 0) {
        THEN(pqov_signer_precompute, made.signer, tokens);
    }
    THEN(pqov_signer_sign_many, made.signer, ARG(NEW_SIGS), msgs, lens, BATCH);
    return free_objects(a, &made, status);
}

static inline pqov_status call_batch(const call_arguments *a) {
    return sign_batch(a, 0);
}

static inline pqov_status call_batch_with_tokens(const call_arguments *a) {
    return sign_batch(a, BATCH - 1);
}

/* Only the first message is the one that was signed. There are enough for one pass to serve all. */
static inline pqov_status verify_batch(const call_arguments *a, const pqov_verifier *verifier) {
    enum { COUNT = 9 };
    static uint8_t sigs[COUNT * SCHEME_MAX_SIGNATURE_BYTES];
    const uint8_t *msgs[COUNT];
    size_t lens[COUNT];
    uint8_t valid[COUNT] = {1, 1};
    for (size_t k = 0; k < COUNT; k++) {
        msgs[k] = a->bytes[MSG];
        lens[k] = a->len[MSG] - 30 * k;
        memcpy(sigs + k * a->len[SIG], ARG(SIG));
    }
    const pqov_status status =
        STEP(pqov_verifier_verify_many, verifier, valid, sigs, COUNT * a->len[SIG], msgs, lens, COUNT);
    CHECK(status != PQOV_OK && valid[0] == (status == PQOV_ERR_SIGNATURE) &&
          all_bytes_are(valid + 1, COUNT - 1, 0));
    return status == PQOV_ERR_SIGNATURE ? PQOV_OK : status;
}

/* It also refuses a signature, which leaves other secrets. */
static inline pqov_status call_compressed_verifier(const call_arguments *a) {
    pqov_verifier *verifier;
    pqov_status status = STEP(pqov_verifier_new, &verifier, a->alg, ARG(PK), PQOV_VERIFIER_COMPRESS);
    CHECK((status == PQOV_OK) == (verifier != NULL));
    THEN(pqov_verifier_verify, verifier, ARG(SIG), ARG(MSG));
    if (status == PQOV_OK) {
        status = STEP(pqov_verifier_verify, verifier, ARG(SIG), a->bytes[MSG], 1);
        CHECK(status != PQOV_OK);
        status = status == PQOV_ERR_SIGNATURE ? PQOV_OK : status;
    }
    status = status != PQOV_OK ? status : verify_batch(a, verifier);
    FREE(pqov_verifier_free, verifier);
    return status;
}

static inline pqov_status call_verifier(const call_arguments *a) {
    call_objects made = {0};
    pqov_status status = STEP(pqov_verifier_new, &made.verifier, a->alg, ARG(PK), 0);
    CHECK((status == PQOV_OK) == (made.verifier != NULL));
    status = status != PQOV_OK ? status : make_stream(a, &made);
    THEN(pqov_verify_final, a->alg, ARG(SIG), made.copy, ARG(PK));
    THEN(pqov_verifier_verify, made.verifier, ARG(SIG), ARG(MSG));
    THEN(pqov_verifier_verify_final, made.verifier, ARG(SIG), made.copy);
    status = status != PQOV_OK ? status : verify_batch(a, made.verifier);
    return free_objects(a, &made, status);
}

enum {
    SIGNS = 1,       /* writes NEW_SIG */
    VERIFIES = 2,    /* and so branches on a signature, which is public */
    DERIVES = 4,     /* can cost a key generation */
    DRAWS = 8,       /* asks for randomness */
    ONE_SHOT = 16,   /* pqov.h limits its heap */
    COMPRESSES = 32, /* its only secret is drawn, and it branches on a signature */
};

typedef struct {
    const char *name;
    pqov_status (*run)(const call_arguments *a);
    unsigned traits;
} api_call;

#define API_CALL(name, traits)                                                                               \
    { #name, call_##name, traits }
static const api_call api_calls[] = {
    API_CALL(keypair, DERIVES | DRAWS | ONE_SHOT),
    API_CALL(keypair_from_seed, DERIVES | ONE_SHOT),
    API_CALL(check_secret_key, DERIVES),
    API_CALL(check_keypair, DERIVES),
    API_CALL(public_key_from_secret, DERIVES),
    API_CALL(convert_secret_key, DERIVES),
    API_CALL(convert_public_key, 0),
    API_CALL(sign, SIGNS | DRAWS | ONE_SHOT),
    API_CALL(hazmat_sign_with_salt, SIGNS | ONE_SHOT),
    API_CALL(sign_final, SIGNS | DRAWS),
    API_CALL(signer, SIGNS | DERIVES | DRAWS),
    API_CALL(checking_signer, SIGNS | VERIFIES | DERIVES | DRAWS),
    API_CALL(token, SIGNS | DERIVES | DRAWS),
    API_CALL(unused_token, DERIVES | DRAWS),
    API_CALL(batch, DERIVES | DRAWS),
    API_CALL(batch_with_tokens, DERIVES | DRAWS),
    API_CALL(compressed_verifier, COMPRESSES | DERIVES | DRAWS),
    API_CALL(verify, VERIFIES | ONE_SHOT),
    API_CALL(verifier, VERIFIES),
};

static inline int has_call(const pqov_alg *alg, const api_call *call) {
    return !(call->traits & COMPRESSES && is_snova(alg));
}

#define FOR_EACH_CALL(call, alg)                                                                             \
    for (const api_call *(call) = api_calls; (call) < api_calls + COUNT_OF(api_calls); (call)++)             \
        if (has_call(alg, call))

#endif
