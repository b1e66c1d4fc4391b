/* ov.h on a CPU that lacks a feature, and with an AES routine that fails, as OpenSSL's can. */
#define _DEFAULT_SOURCE
#include "aes_ctr.h"
#include "check.h"
#include "ov.h"

#include <setjmp.h>
#include <signal.h>
#include <string.h>

static int cpu_lacks, aes_fails;
static sigjmp_buf stopped;
static pk_t pk, expanded;
static sk_t sk;
static cpk_t cpk;

int randombytes(unsigned char *out, nist_length len) {
    memset(out, 1, (size_t)len);
    return 0;
}

int __real_pqov_internal_cpu_has(unsigned features);
int __real_pqov_internal_aes_ctr_finish(aes_ctr *stream);

int __wrap_pqov_internal_cpu_has(unsigned features) {
    return !cpu_lacks && __real_pqov_internal_cpu_has(features);
}

int __wrap_pqov_internal_aes_ctr_finish(aes_ctr *stream) {
    const int status = __real_pqov_internal_aes_ctr_finish(stream);
    return aes_fails ? -1 : status;
}

static void on_stop(int number) {
    siglongjmp(stopped, number);
}

static int map_stops(int compact) {
    static const uint8_t w[_PUB_N_BYTE] = {1};
    uint8_t z[_PUB_M_BYTE];
    if (sigsetjmp(stopped, 1) != 0) {
        return 1;
    }
    if (compact) {
        ov_publicmap_pkc(z, &cpk, w);
    } else {
        ov_publicmap(z, pk.pk, w);
    }
    return 0;
}

int main(void) {
    static const uint8_t seed[LEN_SKSEED];
    static const pk_t zeros;
    const struct sigaction action = {.sa_handler = on_stop};
    CHECK(sigaction(SIGILL, &action, NULL) == 0 && sigaction(SIGTRAP, &action, NULL) == 0);
    CHECK(generate_keypair_pkc(&cpk, &sk, seed) == 0 && expand_pk(&pk, &cpk) == 0);
    CHECK(!map_stops(0) && !map_stops(1));

    cpu_lacks = 1;
    CHECK(expand_pk(&expanded, &cpk) == -1 && expand_sk(&sk, seed) == -1);
    CHECK(map_stops(0) && map_stops(1));
    cpu_lacks = 0;

    aes_fails = 1;
    expanded = pk;
    CHECK(expand_pk(&expanded, &cpk) == -1 && memcmp(&expanded, &zeros, sizeof zeros) == 0);
    CHECK(!map_stops(0) && map_stops(1));
    return 0;
}
