/* A key pair and a signature in buffers of exactly their sizes, for the tests of libpqov. */
#ifndef PQOV_FIXTURE_H
#define PQOV_FIXTURE_H

#include "aes_ctr.h"
#include "check.h"
#include "pqov.h"

#include <string.h>

#define CHECK_OK(call) CHECK((call) == PQOV_OK)

typedef struct {
    const pqov_alg *alg;
    uint8_t *pk, *sk, *sig;
    size_t pk_len, sk_len, sig_len, seed_len;
    uint8_t seed[48];
    uint8_t msg[300];
} fixture;

/* Only the buffers. */
static inline fixture fixture_empty(const pqov_alg *alg) {
    CHECK(alg != NULL);
    fixture f = {.alg = alg,
                 .pk_len = pqov_public_key_bytes(alg),
                 .sk_len = pqov_secret_key_bytes(alg),
                 .sig_len = pqov_signature_bytes(alg),
                 .seed_len = pqov_seed_bytes(alg)};
    CHECK(f.seed_len <= sizeof f.seed);
    f.pk = check_alloc(f.pk_len);
    f.sk = check_alloc(f.sk_len);
    f.sig = check_alloc(f.sig_len);
    return f;
}

/* Equal numbers give equal seeds and messages. */
static inline fixture fixture_new(const pqov_alg *alg, uint64_t number) {
    fixture f = fixture_empty(alg);
    check_fill(&number, f.seed, f.seed_len);
    check_fill(&number, f.msg, sizeof f.msg);
    CHECK_OK(pqov_keypair_from_seed(alg, f.pk, f.pk_len, f.sk, f.sk_len, f.seed, f.seed_len));
    CHECK_OK(pqov_sign(alg, f.sig, f.sig_len, f.msg, sizeof f.msg, f.sk, f.sk_len));
    return f;
}

static inline int is_snova(const pqov_alg *alg) {
    return strcmp(pqov_alg_scheme(alg), "snova") == 0;
}

static inline pqov_status fixture_verify(const fixture *f, const uint8_t *sig) {
    return pqov_verify(f->alg, sig, f->sig_len, f->msg, sizeof f->msg, f->pk, f->pk_len);
}

static inline void fixture_free(fixture *f) {
    free(f->pk);
    free(f->sk);
    free(f->sig);
}

static inline int all_bytes_are(const uint8_t *bytes, size_t len, uint8_t value) {
    return bytes[0] == value && memcmp(bytes, bytes + 1, len - 1) == 0;
}

static inline void print_routines(void) {
    /* First, since the choice of a backend bears on that of the AES routine. */
    const char *backend = pqov_backend();
    printf("backend=%s aes=%s\n", backend, aes_ctr_routine());
}

#endif
