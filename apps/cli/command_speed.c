/* The speed command: median times of the one-shot functions. */
#include "cli.h"

#include <stdlib.h>

#define SECONDS_EACH 0.1
enum { MIN_RUNS = 3, MAX_RUNS = 1001, MESSAGE_BYTES = 32 };
typedef enum { KEYGEN, SIGN, VERIFY, OPERATIONS } operation;

static pqov_status perform(operation which, const keyfile_key *key, uint8_t *signature) {
    static const uint8_t message[MESSAGE_BYTES] = {0};
    const pqov_alg *alg = key->alg;
    size_t pk_len = pqov_public_key_bytes(alg), sk_len = pqov_secret_key_bytes(alg);
    size_t sig_len = pqov_signature_bytes(alg);
    return which == KEYGEN ? pqov_keypair(alg, key->pk, pk_len, key->sk, sk_len)
           : which == SIGN ? pqov_sign(alg, signature, sig_len, message, sizeof message, key->sk, sk_len)
                           : pqov_verify(alg, signature, sig_len, message, sizeof message, key->pk, pk_len);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static pqov_status measure(double *median, operation which, const keyfile_key *key, uint8_t *signature) {
    double times[MAX_RUNS], total = 0;
    size_t runs = 0;
    pqov_status status = PQOV_OK;
    while (status == PQOV_OK && runs < MAX_RUNS && (runs < MIN_RUNS || total < SECONDS_EACH)) {
        double start = seconds_now();
        status = perform(which, key, signature);
        total += times[runs++] = seconds_now() - start;
    }
    qsort(times, runs, sizeof *times, by_value);
    *median = times[runs / 2];
    return status;
}

static result time_algorithm(const pqov_alg *alg) {
    keyfile_context context = {0};
    keyfile_key key;
    if (keyfile_generate(&context, &key, alg, NULL) != KEYFILE_OK) {
        return COMPLAIN(pqov_alg_name(alg), "%s", context.reason);
    }
    uint8_t *signature = malloc(pqov_signature_bytes(alg));
    pqov_status status = signature == NULL ? PQOV_ERR_MEMORY : PQOV_OK;
    double seconds[OPERATIONS] = {0};
    for (operation which = KEYGEN; which < OPERATIONS && status == PQOV_OK; which++) {
        status = measure(&seconds[which], which, &key, signature);
    }
    free(signature);
    keyfile_key_clear(&key);
    if (status != PQOV_OK) {
        return COMPLAIN(pqov_alg_name(alg), "%s", pqov_strerror(status));
    }
    printf("%-19s %10.1f %10.1f %10.1f\n", pqov_alg_name(alg), seconds[KEYGEN] * 1e6, seconds[SIGN] * 1e6,
           seconds[VERIFY] * 1e6);
    fflush(stdout);
    return SUCCESS;
}

result run_speed(const options *given) {
    printf("Median microseconds a call, on a %d-byte message, with backend %s\n", MESSAGE_BYTES,
           pqov_backend());
#if defined(__GNUC__) && !defined(__OPTIMIZE__)
    puts("warning: built without optimisation, so these times are many times too long");
#endif
    printf("%-19s %10s %10s %10s\n", "algorithm", "keygen", "sign", "verify");
    const pqov_alg *alg = NULL;
    for (size_t i = 0; (alg = pqov_alg_at(i)) != NULL; i++) {
        if ((given->alg == NULL || given->alg == alg) && time_algorithm(alg) != SUCCESS) {
            return TROUBLE;
        }
    }
    return SUCCESS;
}
