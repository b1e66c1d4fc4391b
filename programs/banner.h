/* The line with which every single-instance program starts. */
#ifndef PQOV_BANNER_H
#define PQOV_BANNER_H

#include "aes_ctr.h"
#include "api.h"
#include "shake256.h"

#include <stdio.h>
#include <stdlib.h>

/* Says what this build runs, or says what the CPU lacks for it and exits with 1. */
static inline void print_banner_or_exit(void) {
#ifdef NIST_WARNING
    puts(NIST_WARNING);
#endif
    const char *missing = nist_missing_cpu_feature();
    if (missing != NULL) {
        fprintf(stderr, "This CPU lacks %s, which the %s build needs. Build with PROJ=ref instead.\n",
                missing, nist_backend());
        exit(EXIT_FAILURE);
    }
    printf("%s backend=%s aes=%s shake=%s\n", CRYPTO_ALGNAME, nist_backend(), aes_ctr_routine(),
           shake256_routine());
    fflush(stdout);
}

#endif
