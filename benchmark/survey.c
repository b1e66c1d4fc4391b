/* Times everything that docs/performance.md shows, in the same interleaved rounds.
 *
 * The arguments are algorithms. Each line of output is a name, a measure and its value, with tabs between
 * them. Times are in microseconds. */
#include "compiler.h"
#include "peer.h"

#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>

#define MOST_ALGORITHMS 32
#define MOST_JOBS (16 * (MOST_ALGORITHMS + 1))
#define TOKENS (MOST_TIMED_CALLS + 1)
#define ED25519_KEY_BYTES 32
#define ED25519_SIGNATURE_BYTES 64

static job jobs[MOST_JOBS];
static struct {
    const char *name, *measure;
    double signatures;
} labels[MOST_JOBS];
static size_t job_count;

static void add(const char *name, const char *measure, job timed, double signatures) {
    if (timed.run != NULL) {
        labels[job_count].name = name;
        labels[job_count].measure = measure;
        labels[job_count].signatures = signatures;
        jobs[job_count++] = timed;
    }
}

static void print_sizes(const char *name, size_t signature, size_t public_key) {
    printf("%s\tsignature\t%zu\n%s\tpublic key\t%zu\n", name, signature, name, public_key);
}

static void add_algorithm(const char *name, subject *s, subject *with_tokens) {
    *s = subject_of(pqov_alg_by_name(name));
    *with_tokens = *s;
    require(pqov_signer_new(&with_tokens->signer, s->alg, s->sk, s->sk_len, 0) == PQOV_OK &&
                pqov_signer_precompute(with_tokens->signer, TOKENS) == PQOV_OK,
            "making tokens");
    print_sizes(name, s->sig_len, s->pk_len);
    add(name, "keygen", (job){one_shot[KEYGEN], s, 0}, 1);
    add(name, "sign once", (job){one_shot[SIGN], s, 0}, 1);
    add(name, "make signer", (job){make_signer, s, 0}, 1);
    add(name, "sign", (job){prepared_sign, s, 0}, 1);
    add(name, "sign batch", (job){sign_batch, s, 0}, BATCH_MESSAGES);
    add(name, "sign token", (job){prepared_sign, with_tokens, 0}, 1);
    add(name, "verify once", (job){one_shot[VERIFY], s, 0}, 1);
    add(name, "make verifier", (job){make_verifier, s, 0}, 1);
    add(name, "verify", (job){prepared_verify, s, 0}, 1);
    add(name, "verify batch", (job){verify_batch, s, 0}, BATCH_MESSAGES);
    if (s->compressed != NULL) {
        add(name, "make compressed", (job){make_compressed, s, 0}, 1);
        add(name, "verify compressed", (job){compressed_verify, s, 0}, 1);
        add(name, "verify compressed batch", (job){compressed_verify_batch, s, 0}, BATCH_MESSAGES);
    }
    add(name, "peer keygen", peer_job(s, KEYGEN), 1);
    add(name, "peer sign", peer_job(s, SIGN), 1);
    add(name, "peer verify", peer_job(s, VERIFY), 1);
}

/* Each context is set up once, as a prepared key is. */
typedef struct {
    EVP_MD_CTX *signing, *verifying;
    uint8_t signature[ED25519_SIGNATURE_BYTES]; /* of message 0 */
} ed25519;

static int ed25519_sign(void *context, size_t number) {
    ed25519 *e = context;
    uint8_t unused[ED25519_SIGNATURE_BYTES];
    size_t len = sizeof unused;
    const message m = message_number(number);
    return EVP_DigestSign(e->signing, number == 0 ? e->signature : unused, &len, m.bytes, sizeof m) != 1;
}

static int ed25519_verify(void *context, size_t number) {
    const ed25519 *e = context;
    const message m = message_number(0);
    (void)number;
    return EVP_DigestVerify(e->verifying, e->signature, sizeof e->signature, m.bytes, sizeof m) != 1;
}

static void add_standards(void) {
    static ed25519 e;
    static subject ml_dsa;
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "ED25519");
    e.signing = EVP_MD_CTX_new();
    e.verifying = EVP_MD_CTX_new();
    require(key != NULL && e.signing != NULL && e.verifying != NULL &&
                EVP_DigestSignInit(e.signing, NULL, NULL, NULL, key) == 1 &&
                EVP_DigestVerifyInit(e.verifying, NULL, NULL, NULL, key) == 1 && ed25519_sign(&e, 0) == 0,
            "making an Ed25519 key");
    EVP_PKEY_free(key);
    print_sizes("Ed25519", ED25519_SIGNATURE_BYTES, ED25519_KEY_BYTES);
    add("Ed25519", "sign", (job){ed25519_sign, &e, 0}, 1);
    add("Ed25519", "verify", (job){ed25519_verify, &e, 0}, 1);

    job calls[OPERATIONS];
    peer_other_scheme(calls, &ml_dsa, "ML-DSA-44");
    print_sizes("ML-DSA-44", ml_dsa.sig_len, ml_dsa.pk_len);
    add("ML-DSA-44", "sign", calls[SIGN], 1);
    add("ML-DSA-44", "verify", calls[VERIFY], 1);
}

int main(int argc, char **argv) {
    static subject subjects[MOST_ALGORITHMS][2];
    require(argc - 1 <= MOST_ALGORITHMS, "listing so many algorithms");
    printf("run\tbackend\t%s\nrun\tpeer\t%s\n", pqov_backend(), peer_name());
    printf("run\topenssl\t%s\nrun\tcompiler\t%s\n", OpenSSL_version(OPENSSL_VERSION_STRING), __VERSION__);
    add_standards();
    for (int i = 1; i < argc; i++) {
        add_algorithm(argv[i], &subjects[i - 1][0], &subjects[i - 1][1]);
    }
    time_jobs(jobs, job_count);
    for (int i = 1; i < argc; i++) {
        require(pqov_signer_tokens_left(subjects[i - 1][1].signer) > 0, "having enough tokens");
    }
    for (size_t i = 0; i < job_count; i++) {
        printf("%s\t%s\t%f\n", labels[i].name, labels[i].measure,
               jobs[i].ticks / labels[i].signatures / ticks_per_second() * 1e6);
    }
    return 0;
}
