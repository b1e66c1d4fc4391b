/* liboqs, as the peer to be timed beside libpqov. */
#include "oqs_names.h"
#include "peer.h"

#include <stdlib.h>

typedef struct {
    OQS_SIG *scheme;
    subject *s;
    const size_t *lengths; /* of the signatures, for a scheme in which they vary */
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
    size_t len = p->lengths == NULL ? p->s->sig_len : p->lengths[i];
    return OQS_SIG_verify(p->scheme, m.bytes, sizeof m, p->s->signatures + i * p->s->sig_len, len, p->s->pk);
}

static int (*const calls[OPERATIONS])(void *, size_t) = {generate, sign, verify};

job peer_job(subject *s, operation which) {
    peer *p = allocate(sizeof *p);
    *p = (peer){oqs_new(s->alg), s, NULL};
    return (job){p->scheme == NULL ? NULL : calls[which], p, 0};
}

void peer_job_free(job *finished) {
    OQS_SIG_free(((peer *)finished->context)->scheme);
    free(finished->context);
}

static void report_other(const char *name) {
    static size_t lengths[SIGNED_MESSAGES];
    OQS_SIG *scheme = OQS_SIG_new(name);
    require(scheme != NULL && scheme->length_signature <= LONGEST_SIGNATURE, name);
    subject s = {.sig_len = scheme->length_signature,
                 .pk = allocate(scheme->length_public_key),
                 .sk = allocate(scheme->length_secret_key),
                 .new_pk = allocate(scheme->length_public_key),
                 .new_sk = allocate(scheme->length_secret_key),
                 .signatures = allocate(SIGNED_MESSAGES * scheme->length_signature)};
    require(OQS_SIG_keypair(scheme, s.pk, s.sk) == OQS_SUCCESS, name);
    for (size_t i = 0; i < SIGNED_MESSAGES; i++) {
        message m = message_number(i);
        require(OQS_SIG_sign(scheme, s.signatures + i * s.sig_len, &lengths[i], m.bytes, sizeof m, s.sk) ==
                    OQS_SUCCESS,
                name);
    }
    peer p = {scheme, &s, lengths};
    job jobs[OPERATIONS] = {{generate, &p, 0}, {sign, &p, 0}, {verify, &p, 0}};
    time_jobs(jobs, OPERATIONS);
    printf("| %s | %.0f | %.0f | %.0f |\n", name, jobs[KEYGEN].ticks, jobs[SIGN].ticks, jobs[VERIFY].ticks);
    subject_free(&s);
    OQS_SIG_free(scheme);
}

void peer_report_others(void) {
    printf("\n### Other schemes in the peer, for scale\n\n| Scheme | Keygen | Sign | Verify "
           "|\n|---|--:|--:|--:|\n");
    report_other("ML-DSA-44");
    report_other("Falcon-512");
}
