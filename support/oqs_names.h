/* What liboqs calls libpqov's algorithms. */
#ifndef PQOV_OQS_NAMES_H
#define PQOV_OQS_NAMES_H

#include "pqov.h"

#include <oqs/oqs.h>
#include <stdio.h>
#include <string.h>

/* Its implementation of the algorithm, or NULL: it has round 2 only. uov-Ip-r2-classic is OV-Ip. */
static inline OQS_SIG *oqs_new(const pqov_alg *alg) {
    const char *set = pqov_alg_name(alg) + strlen("uov-");
    const char *variant = pqov_alg_variant(alg);
    const int classic = strcmp(variant, "classic") == 0;
    char name[32];
    snprintf(name, sizeof name, "OV-%.*s%s%s", (int)strcspn(set, "-"), set, classic ? "" : "-",
             classic ? "" : variant);
    return strncmp(set + strcspn(set, "-"), "-r3", 3) == 0 ? NULL : OQS_SIG_new(name);
}

#endif
