/* signer_faults ALGORITHM... flips single bits of live signers, of their tokens and of expanded keys.
 * Whatever is released must be valid, and whatever is not must be withheld with PQOV_ERR_FAULT. */
#include "api_calls.h"
#include "repeatable_random.h"
#include "signer.h"

#define FLIPS 24

static call_arguments keys;
static const call_arguments *const a = &keys;
static pqov_signer *signer;
static uint64_t state = 6;

static void flip(uint8_t *bytes, size_t bit) {
    bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
}

/* One bit from each of FLIPS equal parts of len bytes. */
static size_t bit_in_part(size_t part, size_t len) {
    return 8 * len / FLIPS * part + check_random(&state) % (8 * len / FLIPS);
}

/* These return whether the signer withheld its work. */

static int withholds_one(void) {
    arguments_clear_outputs(a);
    const pqov_status status = pqov_signer_sign(signer, ARG(NEW_SIG), ARG(MSG));
    CHECK(status == PQOV_OK ? pqov_verify(a->alg, ARG(NEW_SIG), ARG(MSG), ARG(PK)) == PQOV_OK
                            : status == PQOV_ERR_FAULT && all_bytes_are(ARG(NEW_SIG), 0));
    return status != PQOV_OK;
}

static int withholds_batch(void) {
    const uint8_t *msgs[BATCH];
    size_t lens[BATCH];
    for (size_t k = 0; k < BATCH; k++) {
        msgs[k] = a->bytes[MSG];
        lens[k] = k;
    }
    arguments_clear_outputs(a);
    const pqov_status status = pqov_signer_sign_many(signer, ARG(NEW_SIGS), msgs, lens, BATCH);
    CHECK(status == PQOV_OK || (status == PQOV_ERR_FAULT && all_bytes_are(ARG(NEW_SIGS), 0)));
    for (size_t k = 0; status == PQOV_OK && k < BATCH; k++) {
        CHECK_OK(pqov_verify(a->alg, a->bytes[NEW_SIGS] + k * a->len[SIG], a->len[SIG], msgs[k], k, ARG(PK)));
    }
    return status != PQOV_OK;
}

/* A token that passes its check must sign. */
static int withholds_token(void) {
    const pqov_status status = pqov_signer_precompute(signer, 1);
    CHECK(status == PQOV_OK || status == PQOV_ERR_FAULT);
    CHECK(pqov_signer_tokens_left(signer) == (status == PQOV_OK) && (status != PQOV_OK || !withholds_one()));
    return status != PQOV_OK;
}

/* Some flips meet padding or a zero, but many must be noticed. */
static void test_flips_in_key(size_t len, int (*withholds)(void)) {
    size_t withheld = 0;
    for (size_t part = 0; part < FLIPS; part++) {
        const size_t bit = bit_in_part(part, len);
        flip(signer->key, bit);
        withheld += (size_t)withholds();
        flip(signer->key, bit);
        CHECK(!withholds_one());
    }
    CHECK(withheld >= FLIPS / 4);
}

/* Over GF(16) one signature in 16 would not depend on this bit. Those too tell about the key. */
static void test_damaged_signer_stays_silent(void) {
    const size_t bit = is_snova(a->alg) ? 8 * (ROUND_UP(a->len[SK], 32)) : 0; /* the first of T or of O */
    flip(signer->key, bit);
    for (size_t tries = 0; !withholds_one(); tries++) {
        CHECK(tries < 10);
    }
    for (size_t i = 0; i < 200; i++) {
        CHECK(withholds_one());
    }
    CHECK(withholds_batch() && withholds_token());
    flip(signer->key, bit);
    CHECK(!withholds_one());
}

void *__real_pqov_internal_tokens_take(token_stores *stores);

static size_t token_flips[2], token_flip_count;

void *__wrap_pqov_internal_tokens_take(token_stores *stores) {
    uint8_t *token = __real_pqov_internal_tokens_take(stores);
    while (token != NULL && token_flip_count > 0) {
        flip(token, token_flips[--token_flip_count]);
    }
    return token;
}

static void test_flips_after_precomputing(void) {
    for (size_t part = 0; part < FLIPS; part++) {
        CHECK_OK(pqov_signer_precompute(signer, 3));
        const size_t bit = bit_in_part(part, signer->code->online_bytes);
        flip(signer->key, bit);
        CHECK(withholds_one());
        flip(signer->key, bit);

        /* One flip, and then also the same bit of another word. */
        for (size_t count = 1; count <= 2; count++) {
            token_flips[0] = bit_in_part(part, signer->code->token_bytes);
            token_flips[1] = token_flips[0] % 64 + (token_flips[0] < 64 ? 64 : 0);
            token_flip_count = count;
            CHECK(count == 1 ? withholds_one() : withholds_batch());
        }
        CHECK(pqov_signer_tokens_left(signer) == 0);
    }
}

/* As if the fault had come while the token was being computed, before its checksum. A single probe would miss
 * one wrong element of an inverse in q. */
static void test_flips_while_precomputing(void) {
    const scheme_operations *code = signer->code;
    uint8_t *token = memset(check_alloc(code->token_bytes), 0, code->token_bytes);
    void *work = aligned_alloc(CACHE_LINE, ROUND_UP(code->batch_work_bytes(1), CACHE_LINE));
    token_nonce nonce = {0};
    size_t refused = 0;
    CHECK(work != NULL);
    CHECK_OK(code->make_tokens((void *[]){token}, 1, signer->key, &nonce, work));
    for (size_t i = 0; i < (size_t)8 * FLIPS; i++) {
        const size_t bit = bit_in_part(i % FLIPS, code->token_bytes);
        flip(token, bit);
        const pqov_status status = code->check_token(token, signer->key, work);
        CHECK(status == PQOV_OK || status == PQOV_ERR_FAULT);
        refused += status != PQOV_OK;
        for (size_t len = 0; status == PQOV_OK && len < 3; len++) {
            shake256 message;
            shake256_init(&message);
            shake256_absorb(&message, a->bytes[MSG], len);
            CHECK_OK(code->sign_with_token(a->bytes[NEW_SIG], &message, signer->key, token));
            CHECK_OK(pqov_verify(a->alg, ARG(NEW_SIG), a->bytes[MSG], len, ARG(PK)));
        }
        flip(token, bit);
    }
    CHECK(refused > (size_t)4 * FLIPS);
    free(work);
    free(token);
}

/* The exact check is made, and by a verifier of its own. */
static void test_exact_check(void) {
    pqov_signer_free(signer);
    CHECK_OK(pqov_signer_new(&signer, a->alg, ARG(SK), PQOV_SIGNER_VERIFY));
    CHECK(!withholds_one() && !withholds_batch() && !withholds_token());
    if (!signer->code->checks_exactly) {
        const size_t len = signer->code->verifier_bytes(0);
        CHECK(signer->verifier != NULL);
        check_fill(&state, (uint8_t *)signer->verifier + len / 2, len / 2);
        CHECK_OK(pqov_signer_precompute(signer, 1));
        CHECK(withholds_one() && withholds_one() && withholds_batch());
    }
}

static void test_damaged_keys(void) {
    for (size_t part = 0; a->len[SK] > a->len[SEED] && part < FLIPS; part += 4) {
        const size_t bit = part == 0   ? 8 * a->len[SEED]
                           : part == 4 ? 8 * a->len[SK] - 1
                                       : bit_in_part(part, a->len[SK]);
        pqov_signer *refused = signer;
        flip(a->bytes[SK], bit);
        CHECK(pqov_signer_new(&refused, a->alg, ARG(SK), 0) == PQOV_ERR_SECRET_KEY && refused == NULL);
        flip(a->bytes[SK], bit);
    }
}

int __real_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len);

static int spoils_next_hash;

int __wrap_pqov_internal_shake256_finish(shake256 *hash, uint8_t *out, size_t len) {
    const int failed = __real_pqov_internal_shake256_finish(hash, out, len);
    out[len / 2] ^= (uint8_t)spoils_next_hash;
    spoils_next_hash = 0;
    return failed;
}

/* The first hash gives O or T. A key that is only a seed has nothing else to be compared with. */
static void test_flip_while_making_a_signer(void) {
    pqov_signer *refused;
    spoils_next_hash = 1;
    const pqov_status status = pqov_signer_new(&refused, a->alg, ARG(SK), 0);
    CHECK(status == (a->len[SK] == a->len[SEED] ? PQOV_ERR_FAULT : PQOV_ERR_SECRET_KEY) && refused == NULL);
}

int main(int argc, char **argv) {
    int (*const ways[])(void) = {withholds_one, withholds_batch, withholds_token};
    CHECK(argc > 1);
    for (int name = 1; name < argc; name++) {
        keys = arguments_empty(pqov_alg_by_name(argv[name]));
        arguments_fill(a, 6);
        CHECK_OK(pqov_signer_new(&signer, a->alg, ARG(SK), 0));
        for (size_t way = 0; way < COUNT_OF(ways); way++) {
            test_flips_in_key(signer->code->online_bytes, ways[way]);
            test_flips_in_key(signer->code->signer_bytes(), ways[way]);
        }
        test_damaged_signer_stays_silent();
        test_flips_after_precomputing();
        test_flips_while_precomputing();
        test_exact_check();
        test_damaged_keys();
        test_flip_while_making_a_signer();
        pqov_signer_free(signer);
        arguments_free(a);
    }
    print_routines();
    return 0;
}
