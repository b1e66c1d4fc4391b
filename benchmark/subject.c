/* An algorithm with keys and signed messages, and the calls on it that the benchmarks time. */
#include "subject.h"

#include "rounds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

message message_number(size_t number) {
    message m = {{0}};
    memcpy(m.bytes, &number, sizeof number);
    return m;
}

subject subject_of(const pqov_alg *alg) {
    require(alg != NULL, "finding an algorithm in this build");
    subject s = {.alg = alg,
                 .pk_len = pqov_public_key_bytes(alg),
                 .sk_len = pqov_secret_key_bytes(alg),
                 .sig_len = pqov_signature_bytes(alg)};
    s.pk = allocate(s.pk_len);
    s.sk = allocate(s.sk_len);
    s.new_pk = allocate(s.pk_len);
    s.new_sk = allocate(s.sk_len);
    s.signatures = allocate(SIGNED_MESSAGES * s.sig_len);
    require(pqov_keypair(alg, s.pk, s.pk_len, s.sk, s.sk_len) == PQOV_OK &&
                pqov_signer_new(&s.signer, alg, s.sk, s.sk_len, 0) == PQOV_OK &&
                pqov_verifier_new(&s.verifier, alg, s.pk, s.pk_len, 0) == PQOV_OK,
            "making keys");
    const pqov_status status = pqov_verifier_new(&s.compressed, alg, s.pk, s.pk_len, PQOV_VERIFIER_COMPRESS);
    require(status == PQOV_OK || status == PQOV_ERR_FLAGS, "compressing a key");
    for (size_t i = 0; i < SIGNED_MESSAGES; i++) {
        message m = message_number(i);
        require(pqov_signer_sign(s.signer, s.signatures + i * s.sig_len, s.sig_len, m.bytes, sizeof m) ==
                    PQOV_OK,
                "signing");
    }
    return s;
}

subject subject_new(size_t index) {
    return subject_of(pqov_alg_at(index));
}

void subject_free(subject *s) {
    pqov_verifier_free(s->compressed);
    pqov_verifier_free(s->verifier);
    pqov_signer_free(s->signer);
    free(s->signatures);
    free(s->new_sk);
    free(s->new_pk);
    free(s->sk);
    free(s->pk);
}

static int generate(void *context, size_t number) {
    subject *s = context;
    (void)number;
    return pqov_keypair(s->alg, s->new_pk, s->pk_len, s->new_sk, s->sk_len);
}

static int sign(void *context, size_t number) {
    const subject *s = context;
    uint8_t sig[LONGEST_SIGNATURE];
    message m = message_number(number);
    return pqov_sign(s->alg, sig, sizeof sig, m.bytes, sizeof m, s->sk, s->sk_len);
}

static int verify(void *context, size_t number) {
    const subject *s = context;
    size_t i = number % SIGNED_MESSAGES;
    message m = message_number(i);
    return pqov_verify(s->alg, s->signatures + i * s->sig_len, s->sig_len, m.bytes, sizeof m, s->pk,
                       s->pk_len);
}

int (*const one_shot[OPERATIONS])(void *, size_t) = {generate, sign, verify};

int prepared_sign(void *context, size_t number) {
    const subject *s = context;
    uint8_t sig[LONGEST_SIGNATURE];
    message m = message_number(number);
    return pqov_signer_sign(s->signer, sig, sizeof sig, m.bytes, sizeof m);
}

int make_signer(void *context, size_t number) {
    const subject *s = context;
    pqov_signer *signer;
    pqov_status status = pqov_signer_new(&signer, s->alg, s->sk, s->sk_len, 0);
    (void)number;
    pqov_signer_free(signer);
    return status;
}

static int make_verifier_with(const subject *s, unsigned flags) {
    pqov_verifier *verifier;
    pqov_status status = pqov_verifier_new(&verifier, s->alg, s->pk, s->pk_len, flags);
    pqov_verifier_free(verifier);
    return status;
}

int make_verifier(void *context, size_t number) {
    (void)number;
    return make_verifier_with(context, 0);
}

int make_compressed(void *context, size_t number) {
    (void)number;
    return make_verifier_with(context, PQOV_VERIFIER_COMPRESS);
}

typedef struct {
    message messages[BATCH_MESSAGES];
    const uint8_t *msgs[BATCH_MESSAGES];
    size_t lens[BATCH_MESSAGES];
} batch;

static void fill_batch(batch *b, size_t first) {
    for (size_t k = 0; k < BATCH_MESSAGES; k++) {
        b->messages[k] = message_number(first + k);
        b->msgs[k] = b->messages[k].bytes;
        b->lens[k] = MESSAGE_BYTES;
    }
}

int sign_batch(void *context, size_t number) {
    const subject *s = context;
    static uint8_t sigs[BATCH_MESSAGES * LONGEST_SIGNATURE];
    batch b;
    fill_batch(&b, number * BATCH_MESSAGES);
    return pqov_signer_sign_many(s->signer, sigs, sizeof sigs, b.msgs, b.lens, BATCH_MESSAGES);
}

static int verify_batch_with(const pqov_verifier *verifier, const subject *s, size_t number) {
    const size_t first = number * BATCH_MESSAGES % SIGNED_MESSAGES;
    uint8_t valid[BATCH_MESSAGES];
    batch b;
    fill_batch(&b, first);
    return pqov_verifier_verify_many(verifier, valid, s->signatures + first * s->sig_len,
                                     BATCH_MESSAGES * s->sig_len, b.msgs, b.lens, BATCH_MESSAGES);
}

int verify_batch(void *context, size_t number) {
    return verify_batch_with(((const subject *)context)->verifier, context, number);
}

int compressed_verify_batch(void *context, size_t number) {
    return verify_batch_with(((const subject *)context)->compressed, context, number);
}

static int verify_with(const pqov_verifier *verifier, const subject *s, size_t number) {
    size_t i = number % SIGNED_MESSAGES;
    message m = message_number(i);
    return pqov_verifier_verify(verifier, s->signatures + i * s->sig_len, s->sig_len, m.bytes, sizeof m);
}

int prepared_verify(void *context, size_t number) {
    return verify_with(((const subject *)context)->verifier, context, number);
}

int compressed_verify(void *context, size_t number) {
    return verify_with(((const subject *)context)->compressed, context, number);
}

const char *set_name(const pqov_alg *alg) {
    static char name[32];
    const char *set = pqov_alg_name(alg) + strlen(pqov_alg_scheme(alg)) + 1;
    snprintf(name, sizeof name, "%.*s", (int)(strlen(set) - strlen(pqov_alg_variant(alg)) - 1), set);
    return name;
}
