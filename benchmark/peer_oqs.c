/* liboqs, as the peer to be timed beside libpqov. */
#include "oqs_names.h"
#include "peer.h"

#include <stdlib.h>

typedef struct {
    OQS_SIG *scheme;
    subject *s;
} peer;

const char *peer_name(void) {
    OQS_init();
#if defined(OQS_ENABLE_SIG_uov_ov_Ip_avx2)
    return "liboqs " OQS_VERSION_TEXT " with AVX2";
#elif defined(OQS_ENABLE_SIG_uov_ov_Ip_neon)
    return "liboqs " OQS_VERSION_TEXT " with NEON";
#else
    return "liboqs " OQS_VERSION_TEXT " WITHOUT its vector code";
#endif
}

static int generate(void *context, size_t number) {
    const peer *p = context;
    (void)number;
    return OQS_SIG_keypair(p->scheme, p->s->new_pk, p->s->new_sk);
}

static int sign(void *context, size_t number) {
    const peer *p = context;
    uint8_t sig[LONGEST_SIGNATURE];
    size_t len;
    message m = message_number(number);
    return OQS_SIG_sign(p->scheme, sig, &len, m.bytes, sizeof m, p->s->sk);
}

static int verify(void *context, size_t number) {
    const peer *p = context;
    size_t i = number % SIGNED_MESSAGES;
    message m = message_number(i);
    return OQS_SIG_verify(p->scheme, m.bytes, sizeof m, p->s->signatures + i * p->s->sig_len, p->s->sig_len,
                          p->s->pk);
}

static int (*const calls[OPERATIONS])(void *, size_t) = {generate, sign, verify};

job peer_job(subject *s, operation which) {
    peer *p = allocate(sizeof *p);
    *p = (peer){oqs_new(s->alg), s};
    return (job){p->scheme == NULL ? NULL : calls[which], p, 0};
}

void peer_job_free(job *finished) {
    OQS_SIG_free(((peer *)finished->context)->scheme);
    free(finished->context);
}

void peer_other_scheme(job jobs[OPERATIONS], subject *s, const char *name) {
    OQS_SIG *scheme = OQS_SIG_new(name);
    require(scheme != NULL && scheme->length_signature <= LONGEST_SIGNATURE, name);
    *s = (subject){.pk_len = scheme->length_public_key,
                   .sig_len = scheme->length_signature,
                   .pk = allocate(scheme->length_public_key),
                   .sk = allocate(scheme->length_secret_key),
                   .new_pk = allocate(scheme->length_public_key),
                   .new_sk = allocate(scheme->length_secret_key),
                   .signatures = allocate(SIGNED_MESSAGES * scheme->length_signature)};
    require(OQS_SIG_keypair(scheme, s->pk, s->sk) == OQS_SUCCESS, name);
    for (size_t i = 0, len; i < SIGNED_MESSAGES; i++) {
        message m = message_number(i);
        require(OQS_SIG_sign(scheme, s->signatures + i * s->sig_len, &len, m.bytes, sizeof m, s->sk) ==
                    OQS_SUCCESS,
                name);
    }
    peer *p = allocate(sizeof *p);
    *p = (peer){scheme, s};
    for (size_t which = 0; which < OPERATIONS; which++) {
        jobs[which] = (job){calls[which], p, 0};
    }
}
