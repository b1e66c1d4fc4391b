/* The speed command: median times of the one-shot functions, and with prepared keys. */
#include "cli.h"

#include <stdlib.h>

#define SECONDS_EACH 0.1
enum { MIN_RUNS = 3, MAX_RUNS = 1001, MESSAGE_BYTES = 32, BATCH = 64 };
typedef enum { KEYPAIR, SIGN_ONCE, VERIFY_ONCE, SIGN_BATCH, VERIFY_PREPARED, OPERATIONS } operation;

typedef struct {
    keyfile_key key;
    pqov_signer *signer;
    pqov_verifier *verifier;
    uint8_t *signatures; /* room for a batch */
    const uint8_t *messages[BATCH];
    size_t lens[BATCH];
} subject;

/* Verifying takes the first signature that the operation before it left. */
static pqov_status perform(operation which, const subject *s) {
    const pqov_alg *alg = s->key.alg;
    size_t pk_len = pqov_public_key_bytes(alg), sk_len = pqov_secret_key_bytes(alg);
    size_t sig_len = pqov_signature_bytes(alg);
    switch (which) {
    case KEYPAIR:
        return pqov_keypair(alg, s->key.pk, pk_len, s->key.sk, sk_len);
    case SIGN_ONCE:
        return pqov_sign(alg, s->signatures, sig_len, s->messages[0], s->lens[0], s->key.sk, sk_len);
    case VERIFY_ONCE:
        return pqov_verify(alg, s->signatures, sig_len, s->messages[0], s->lens[0], s->key.pk, pk_len);
    case SIGN_BATCH:
        return pqov_signer_sign_many(s->signer, s->signatures, BATCH * sig_len, s->messages, s->lens, BATCH);
    default:
        return pqov_verifier_verify(s->verifier, s->signatures, sig_len, s->messages[0], s->lens[0]);
    }
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static pqov_status measure(double *median, operation which, const subject *s) {
    double times[MAX_RUNS], total = 0;
    size_t runs = 0;
    pqov_status status = PQOV_OK;
    while (status == PQOV_OK && runs < MAX_RUNS && (runs < MIN_RUNS || total < SECONDS_EACH)) {
        double start = seconds_now();
        status = perform(which, s);
        total += times[runs++] = seconds_now() - start;
    }
    qsort(times, runs, sizeof *times, by_value);
    *median = times[runs / 2];
    return status;
}

/* The verifier is compressed where the algorithm can do that. */
static pqov_status prepare(subject *s) {
    const pqov_alg *alg = s->key.alg;
    size_t pk_len = pqov_public_key_bytes(alg);
    pqov_status status = pqov_verifier_new(&s->verifier, alg, s->key.pk, pk_len, PQOV_VERIFIER_COMPRESS);
    if (status == PQOV_ERR_FLAGS) {
        status = pqov_verifier_new(&s->verifier, alg, s->key.pk, pk_len, 0);
    }
    return status == PQOV_OK ? pqov_signer_new(&s->signer, alg, s->key.sk, pqov_secret_key_bytes(alg), 0)
                             : status;
}

static pqov_status print_row(subject *s) {
    double seconds[OPERATIONS] = {0};
    pqov_status status = PQOV_OK;
    for (operation which = KEYPAIR; which < OPERATIONS && status == PQOV_OK; which++) {
        /* Not before, since timing the key generation replaces the key. */
        status = which == SIGN_BATCH ? prepare(s) : PQOV_OK;
        status = status == PQOV_OK ? measure(&seconds[which], which, s) : status;
    }
    if (status == PQOV_OK) {
        printf("%-19s %10.1f %10.1f %10.1f %11.1f %15.1f\n", pqov_alg_name(s->key.alg),
               seconds[KEYPAIR] * 1e6, seconds[SIGN_ONCE] * 1e6, seconds[VERIFY_ONCE] * 1e6,
               seconds[SIGN_BATCH] / BATCH * 1e6, seconds[VERIFY_PREPARED] * 1e6);
    }
    return status;
}

static result time_algorithm(const pqov_alg *alg) {
    static const uint8_t message[MESSAGE_BYTES] = {0};
    keyfile_context context = {0};
    subject s = {0};
    if (keyfile_generate(&context, &s.key, alg, NULL) != KEYFILE_OK) {
        return COMPLAIN(pqov_alg_name(alg), "%s", context.reason);
    }
    for (size_t i = 0; i < BATCH; i++) {
        s.messages[i] = message;
        s.lens[i] = sizeof message;
    }
    s.signatures = calloc(BATCH, pqov_signature_bytes(alg));
    pqov_status status = s.signatures == NULL ? PQOV_ERR_MEMORY : print_row(&s);
    fflush(stdout);
    free(s.signatures);
    pqov_signer_free(s.signer);
    pqov_verifier_free(s.verifier);
    keyfile_key_clear(&s.key);
    return status == PQOV_OK ? SUCCESS : COMPLAIN(pqov_alg_name(alg), "%s", pqov_strerror(status));
}

result run_speed(const options *given) {
    printf("Median microseconds a call, on a %d-byte message, with backend %s\n", MESSAGE_BYTES,
           pqov_backend());
#if defined(__GNUC__) && !defined(__OPTIMIZE__)
    puts("warning: built without optimisation, so these times are many times too long");
#endif
    printf("%-19s %10s %10s %10s %11s %15s\n", "algorithm", "keygen", "sign", "verify", "batch-sign",
           "prepared-verify");
    const pqov_alg *alg = NULL;
    for (size_t i = 0; (alg = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        if ((given->alg == NULL || given->alg == alg) && time_algorithm(alg) != SUCCESS) {
            return TROUBLE;
        }
    }
    return SUCCESS;
}
