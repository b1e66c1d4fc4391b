/* libpqov's functions, with every pointer null or not, and every length too small, right or too large. */
#include "model/instance.h"

#include "lib/stream.h"

/* No name is as long, so a block of that size without an end stands for every longer string. */
#define LONG_NAME 24

static void look_up(const char *name) {
    const pqov_alg *const found[] = {pqov_alg_by_name(name), pqov_alg_of_scheme(name, any_number),
                                     pqov_alg_at(any_number)};
    const pqov_alg *alg = found[any_below(COUNT_OF(found))];
    (void)pqov_alg_name(alg);
    (void)pqov_alg_scheme(alg);
    (void)pqov_alg_variant(alg);
    (void)pqov_alg_level(alg);
    (void)pqov_alg_meets_level(alg);
    (void)pqov_alg_standing(alg);
    (void)pqov_public_key_bytes(alg);
    (void)pqov_secret_key_bytes(alg);
    (void)pqov_signature_bytes(alg);
    (void)pqov_seed_bytes(alg);
    (void)pqov_salt_bytes(alg);
}

void prove_names(void) {
    look_up(NULL);
    for (size_t len = 0; len <= LONG_NAME; len++) {
        char *name = (char *)filled(MIN_OF(len + 1, LONG_NAME));
        if (len < LONG_NAME) {
            name[len] = '\0';
        }
        look_up(name);
        free(name);
    }
    Frama_C_show_each_end();
}

void prove_dispatch(void) {
    const backend_choice *choice = either() ? catalogue[0].set->backends : &snova_backends;
    expect(choice->backends[backend_place(choice)]->self_test != NULL);
    expect(choice->backends[backend_place(choice)]->self_test != NULL);
    Frama_C_show_each_end();
}

typedef struct {
    uint8_t *at;
    size_t len;
} buffer;

#define ARGUMENTS(buffer) (buffer).at, (buffer).len
#define SUCCEEDS(call) GO_ON_IF((call) == PQOV_OK)
#define OR_NULL(pointer) (either() ? (pointer) : NULL)

static buffer input(size_t len) {
    return either()   ? (buffer){NULL, any_number}
           : either() ? (buffer){NOTHING, any_below(len)}
           : either() ? (buffer){NOTHING, any_above(len)}
                      : (buffer){filled(len), len};
}

/* A longer one is used only as far as it is needed. */
static buffer output(size_t len) {
    return either()   ? (buffer){NULL, any_number}
           : either() ? (buffer){NOTHING, any_below(len)}
                      : (buffer){allocated(len), any_above(len - 1)};
}

static buffer message(void) {
    return either()   ? (buffer){NULL, any_above(0)}
           : either() ? (buffer){one_of(NULL, NOTHING), 0}
                      : (buffer){(uint8_t *)MESSAGE, MESSAGE_LEN};
}

/* Freeing them lets the states of a call's several successes become one again. */
static void release(buffer given) {
    free(given.at);
}

static void release_written(buffer out, size_t len) {
    expect_written(out.at, len);
    free(out.at);
}

#define ALG OR_NULL(current)
#define PK_BYTES (current->pk_bytes)
#define SK_BYTES (current->sk_bytes)

static void generate(void) {
    const buffer pk = output(PK_BYTES), sk = output(SK_BYTES);
    if (either()) {
        SUCCEEDS(pqov_keypair(ALG, ARGUMENTS(pk), ARGUMENTS(sk)));
    } else {
        const buffer seed = input(current->set->seed_bytes);
        SUCCEEDS(pqov_keypair_from_seed(ALG, ARGUMENTS(pk), ARGUMENTS(sk), ARGUMENTS(seed)));
        release(seed);
    }
    release_written(pk, PK_BYTES);
    release_written(sk, SK_BYTES);
}

static void check(void) {
    const buffer pk = input(PK_BYTES), sk = input(SK_BYTES);
    SUCCEEDS(pqov_check_keypair(ALG, ARGUMENTS(pk), ARGUMENTS(sk)));
    release(pk);
    release(sk);
}

static void check_secret(void) {
    const buffer sk = input(SK_BYTES);
    SUCCEEDS(pqov_check_secret_key(ALG, ARGUMENTS(sk)));
    release(sk);
}

static void derive_public(void) {
    const buffer pk = output(PK_BYTES), sk = input(SK_BYTES);
    SUCCEEDS(pqov_public_key_from_secret(ALG, ARGUMENTS(pk), ARGUMENTS(sk)));
    release_written(pk, PK_BYTES);
    release(sk);
}

static void fingerprint(void) {
    const buffer out = output(PQOV_FINGERPRINT_BYTES), pk = input(PK_BYTES);
    SUCCEEDS(pqov_fingerprint(ALG, ARGUMENTS(out), ARGUMENTS(pk)));
    release_written(out, PQOV_FINGERPRINT_BYTES);
    release(pk);
}

/* To the algorithms around it, which are its siblings and some of another set. */
static void convert(int secret) {
    const size_t near = (size_t)(current - catalogue) + any_below(5) - 2;
    /*@ split near; */
    GO_ON_IF(near < catalogue_size);
    const pqov_alg *to = &catalogue[near];
    const size_t len = secret ? to->sk_bytes : to->pk_bytes;
    const buffer out = output(len), key = input(secret ? SK_BYTES : PK_BYTES);
    SUCCEEDS((secret ? pqov_convert_secret_key : pqov_convert_public_key)(OR_NULL(to), ARGUMENTS(out), ALG,
                                                                          ARGUMENTS(key)));
    release_written(out, len);
    release(key);
}

extern const pqov_stream any_stream;
#define STREAM OR_NULL(&any_stream)

static void sign(void) {
    const buffer sig = output(SIGNATURE_BYTES), sk = input(SK_BYTES);
    if (either()) {
        SUCCEEDS(pqov_sign_final(ALG, ARGUMENTS(sig), STREAM, ARGUMENTS(sk)));
    } else {
        const buffer msg = message();
        if (either()) {
            SUCCEEDS(pqov_sign(ALG, ARGUMENTS(sig), ARGUMENTS(msg), ARGUMENTS(sk)));
        } else {
            const buffer salt = input(current->set->salt_bytes);
            SUCCEEDS(pqov_hazmat_sign_with_salt(ALG, ARGUMENTS(sig), ARGUMENTS(msg), ARGUMENTS(sk),
                                                ARGUMENTS(salt)));
            release(salt);
        }
    }
    release_written(sig, SIGNATURE_BYTES);
    release(sk);
}

static void verify(void) {
    const buffer sig = input(SIGNATURE_BYTES), pk = input(PK_BYTES), msg = message();
    SUCCEEDS(either() ? pqov_verify_final(ALG, ARGUMENTS(sig), STREAM, ARGUMENTS(pk))
                      : pqov_verify(ALG, ARGUMENTS(sig), ARGUMENTS(msg), ARGUMENTS(pk)));
    release(sig);
    release(pk);
}

static void use_streams(void) {
    pqov_stream *stream, *copy;
    const buffer piece = message();
    SUCCEEDS(pqov_stream_init(OR_NULL(&stream)));
    expect_message(&stream->hash);
    *stream = any_stream;
    SUCCEEDS(pqov_stream_update(OR_NULL(stream), ARGUMENTS(piece)));
    SUCCEEDS(pqov_stream_copy(OR_NULL(&copy), OR_NULL(stream)));
    expect_message(&copy->hash);
    pqov_stream_free(stream);
    pqov_stream_free(copy);
    pqov_stream_free(NULL);
}

/* Either flag, or any unknown one. */
static unsigned any_flags(void) {
    return either() ? 0 : either() ? 1 : either() ? 2 : (unsigned)(3 + any_below(UINT32_MAX - 2));
}

static void use_verifier(void) {
    pqov_verifier *verifier;
    const buffer pk = input(PK_BYTES);
    SUCCEEDS(pqov_verifier_new(OR_NULL(&verifier), ALG, ARGUMENTS(pk), any_flags()));
    release(pk);
    const buffer sig = input(SIGNATURE_BYTES), msg = message();
    SUCCEEDS(either() ? pqov_verifier_verify_final(OR_NULL(verifier), ARGUMENTS(sig), STREAM)
                      : pqov_verifier_verify(OR_NULL(verifier), ARGUMENTS(sig), ARGUMENTS(msg)));
    release(sig);
    pqov_verifier_free(verifier);
    pqov_verifier_free(NULL);
}

static pqov_signer *new_signer(void) {
    pqov_signer *signer;
    const buffer sk = input(SK_BYTES);
    SUCCEEDS(pqov_signer_new(OR_NULL(&signer), ALG, ARGUMENTS(sk), any_flags()));
    release(sk);
    return signer;
}

static void use_signer(void) {
    pqov_signer *signer = new_signer();
    const buffer sig = output(SIGNATURE_BYTES), msg = message();
    SUCCEEDS(either() ? pqov_signer_sign_final(OR_NULL(signer), ARGUMENTS(sig), STREAM)
                      : pqov_signer_sign(OR_NULL(signer), ARGUMENTS(sig), ARGUMENTS(msg)));
    release_written(sig, SIGNATURE_BYTES);
    pqov_signer_free(signer);
    pqov_signer_free(NULL);
}

static void sign_so_many(pqov_signer *signer, size_t count) {
    const buffer sigs = output(count * SIGNATURE_BYTES);
    const uint8_t **msgs = allocated(count * sizeof *msgs);
    size_t *lens = allocated(count * sizeof *lens);
    for (size_t k = 0; k < count; k++) {
        const buffer msg = k + 1 < count ? (buffer){(uint8_t *)MESSAGE, MESSAGE_LEN} : message();
        msgs[k] = msg.at;
        lens[k] = msg.len;
    }
    SUCCEEDS(pqov_signer_sign_many(OR_NULL(signer), ARGUMENTS(sigs), OR_NULL(msgs), OR_NULL(lens), count));
    release_written(sigs, count * SIGNATURE_BYTES);
    free(msgs);
    free(lens);
}

static void use_batches(void) {
    pqov_signer *signer = new_signer();
    for (size_t count = 0; count <= BATCH + 1; count++) {
        SUCCEEDS(pqov_signer_precompute(OR_NULL(signer), count <= BATCH ? count : any_above(BATCH)));
    }
    (void)pqov_signer_tokens_left(OR_NULL(signer));
    SUCCEEDS(pqov_signer_sign_many(signer, NULL, any_number, NULL, NULL, 0));
    GO_ON_IF(pqov_signer_sign_many(signer, NOTHING, any_number, NULL, NULL, any_number) != PQOV_OK);
    sign_so_many(signer, 1);
    sign_so_many(signer, 2);
    /* Tokens that run out anywhere in a whole batch would make too many cases. */
    may_have_tokens = 0;
    sign_so_many(signer, BATCH + 1);
    pqov_signer_free(signer);
}

static void use_all(void) {
    generate();
    check();
    check_secret();
    derive_public();
    fingerprint();
    convert(0);
    convert(1);
    sign();
    verify();
    use_verifier();
    use_signer();
}

static void start(void) {
    GO_ON_IF(any_stream.hash.position < SHAKE_RATE);
    current = pqov_alg_by_name(PQOV_STRING(ALGORITHM_NAME));
}

void prove_arguments(void) {
    start();
    use_streams();
    use_all();
    Frama_C_show_each_end();
}

void prove_batches(void) {
    start();
    use_batches();
    Frama_C_show_each_end();
}
