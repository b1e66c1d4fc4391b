/* SNOVA's incremental verifier, for PROJ=m4. common/incremental_functions.h describes the calls. */
#ifndef SNOVA_INCREMENTAL_H
#define SNOVA_INCREMENTAL_H

#include "snova/api.h"

#include "common/witness.h"

/* Its members are private. It may be copied or abandoned at any time. */
typedef struct {
    pqov_witness witnesses[PQOV_WITNESSES];
    struct {
        uint8_t pk[CRYPTO_PUBLICKEYBYTES];
        uint8_t value[SNOVA_O * SNOVA_L * SNOVA_R];
        uint8_t is_complete; /* the value */
    } core;
} pqov_incremental;

#ifndef PQOV_FIRMWARE
typedef pqov_incremental crypto_sign_verifier;
#endif

#include "common/incremental_functions.h"

#endif
