/* The functions of ov.h, over what nist.c has defined. */
#include "ov.h"

_Static_assert(sizeof(sk_t) == UOV_SK_BYTES(UOV_CLASSIC) && sizeof(cpk_t) == UOV_PK_BYTES(UOV_PKC),
               "no padding");

int generate_keypair(pk_t *pk, sk_t *sk, const unsigned char *sk_seed) {
    return front_keypair(UOV_CLASSIC, (uint8_t *)pk, (uint8_t *)sk, sk_seed);
}

int generate_keypair_pkc(cpk_t *pk, sk_t *sk, const unsigned char *sk_seed) {
    return front_keypair(UOV_PKC, (uint8_t *)pk, (uint8_t *)sk, sk_seed);
}

int generate_keypair_pkc_skc(cpk_t *pk, csk_t *sk, const unsigned char *sk_seed) {
    return front_keypair(UOV_PKC_SKC, (uint8_t *)pk, (uint8_t *)sk, sk_seed);
}

int expand_pk(pk_t *pk, const cpk_t *compact) {
    const int done = pk != NULL && compact != NULL &&
                     are_apart((const uint8_t *)pk, sizeof *pk, (const uint8_t *)compact, sizeof *compact) &&
                     can_run() && uov_expand_public(pk->pk, (const uint8_t *)compact) == UOV_OK;
    return done ? 0 : -1;
}

int expand_sk(sk_t *sk, const unsigned char *sk_seed) {
    SECRET_TIMING;
    const int done = sk != NULL && sk_seed != NULL && can_run() &&
                     uov_keypair(UOV_PKC, NULL, (uint8_t *)sk, sk_seed) == UOV_OK;
    return done ? 0 : -1;
}

int ov_sign(uint8_t *signature, const sk_t *sk, const uint8_t *message, size_t len) {
    return front_sign(UOV_CLASSIC, signature, message, len, (const uint8_t *)sk);
}

int ov_expand_and_sign(uint8_t *signature, const csk_t *sk, const uint8_t *message, size_t len) {
    return front_sign(UOV_PKC_SKC, signature, message, len, (const uint8_t *)sk);
}

int ov_verify(const uint8_t *message, size_t len, const uint8_t *signature, const pk_t *pk) {
    return front_verify(UOV_CLASSIC, signature, message, len, (const uint8_t *)pk);
}

int ov_expand_and_verify(const uint8_t *message, size_t len, const uint8_t *signature, const cpk_t *pk) {
    return front_verify(UOV_PKC, signature, message, len, (const uint8_t *)pk);
}

static void public_map(uint8_t *z, const uint8_t *w, uov_source P, const uint8_t *P3, uov_stream_rows *rows) {
    uov_evaluate_work work;
    uint8_t s[_PUB_N_BYTE];
    if (!can_run()) {
        STOP();
    }
    ct_snapshot(s, w, sizeof s); /* z may overlap w */
    uov_evaluate_var(z, s, P, P3, &work, rows);
}

void ov_publicmap(unsigned char *z, const unsigned char *pk, const unsigned char *w) {
    public_map(z, w, (uov_source){.bytes = pk}, pk + UOV_PK_P3(UOV_CLASSIC), NULL);
}

void ov_publicmap_pkc(unsigned char *z, const cpk_t *pk, const unsigned char *w) {
    aes_ctr stream;
    uov_stream_rows rows;
    aes_ctr_init(&stream, pk->pk_seed);
    public_map(z, w, (uov_source){.stream = &stream}, pk->P3, &rows);
    if (aes_ctr_finish(&stream) != 0) {
        STOP();
    }
}
