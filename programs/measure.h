/* Times key generation, signing and verification through the NIST API. Include it before any system header.
 */
#ifndef PQOV_MEASURE_H
#define PQOV_MEASURE_H

#include "timer.h"

#include "banner.h"

#include <string.h>

#define MEASURED_KEYPAIRS 25
#define MEASURED_SIGNATURES 500
#define MEASURED_MESSAGE_BYTES 32

typedef struct {
    const char *operation, *function;
    unsigned count;
    double average;
    uint64_t first_quartile, median, third_quartile;
} measurement;

static uint8_t measured_pk[CRYPTO_PUBLICKEYBYTES];
static uint8_t measured_sk[CRYPTO_SECRETKEYBYTES];
static uint8_t measured_messages[MEASURED_SIGNATURES][MEASURED_MESSAGE_BYTES];
static uint8_t measured_signed[MEASURED_SIGNATURES][MEASURED_MESSAGE_BYTES + CRYPTO_BYTES];

static int run_keypair(unsigned i) {
    (void)i;
    return crypto_sign_keypair(measured_pk, measured_sk);
}

static int run_sign(unsigned i) {
    nist_length len = 0;
    return crypto_sign(measured_signed[i], &len, measured_messages[i], MEASURED_MESSAGE_BYTES, measured_sk);
}

static int run_verify(unsigned i) {
    uint8_t opened[sizeof measured_signed[i]];
    nist_length len = 0;
    return crypto_sign_open(opened, &len, measured_signed[i], sizeof opened, measured_pk);
}

static int compare_ticks(const void *a, const void *b) {
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static uint64_t time_or_exit(const char *operation, int (*run)(unsigned), unsigned i) {
    const uint64_t start = timer_ticks();
    const int status = run(i);
    const uint64_t ticks = timer_ticks() - start;
    if (status != 0) {
        fprintf(stderr, "%s failed\n", operation);
        exit(EXIT_FAILURE);
    }
    return ticks;
}

static measurement measure(const char *operation, const char *function, int (*run)(unsigned),
                           unsigned count) {
    static uint64_t ticks[MAX_OF(MEASURED_KEYPAIRS, MEASURED_SIGNATURES)];
    time_or_exit(operation, run, 0); /* not counted: it pays for page faults and first-use checks */
    double sum = 0;
    for (unsigned i = 0; i < count; i++) {
        ticks[i] = time_or_exit(operation, run, i);
        sum += (double)ticks[i];
    }
    qsort(ticks, count, sizeof ticks[0], compare_ticks);
    return (measurement){
        operation, function, count, sum / count, ticks[count / 4], ticks[count / 2], ticks[3 * count / 4]};
}

/* Prints the heading, then hands each operation's figures to report. Returns the program's exit status. */
static int measure_all(void (*report)(measurement)) {
    print_banner_or_exit();
    fputs(TIMER_WARNING, stdout);
    printf("public key %lu bytes, secret key %lu bytes, signature %lu bytes\n",
           (unsigned long)CRYPTO_PUBLICKEYBYTES, (unsigned long)CRYPTO_SECRETKEYBYTES,
           (unsigned long)CRYPTO_BYTES);
    printf("times in %s, with a different %d-byte message for each call\n", timer_name(),
           MEASURED_MESSAGE_BYTES);
    for (unsigned i = 0; i < MEASURED_SIGNATURES; i++) {
        memcpy(measured_messages[i], &i, sizeof i);
    }
    report(measure("keygen", "crypto_sign_keypair", run_keypair, MEASURED_KEYPAIRS));
    report(measure("sign", "crypto_sign", run_sign, MEASURED_SIGNATURES));
    report(measure("verify", "crypto_sign_open", run_verify, MEASURED_SIGNATURES));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("cannot write the results");
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

#endif
