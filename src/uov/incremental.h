/* UOV's incremental verifier, for PROJ=m4. common/incremental_functions.h describes the calls. */
#ifndef UOV_INCREMENTAL_H
#define UOV_INCREMENTAL_H

#include "uov/api.h"
#include "uov/kernels.h"

#include "common/witness.h"

/* A key, part of the way through. */
typedef struct {
    shake256 hashes[PQOV_WITNESSES];
    size_t bytes;                     /* so far */
    uint8_t partial[UOV_ENTRY_BYTES]; /* the start of an entry or of pk_seed */
    size_t partial_bytes;
    uint8_t failed;
#ifdef PQOV_HARDENED
    uintptr_t next; /* where the bytes that are evaluated next should come from */
    uint8_t strayed;
#endif
    uov_evaluate_work evaluation;
} uov_key_state;

/* Its members are private. It may be copied or abandoned at any time. */
typedef struct {
    pqov_witness witnesses[PQOV_WITNESSES];
    uov_key_state core;
} pqov_incremental;

#ifndef PQOV_FIRMWARE
typedef pqov_incremental crypto_sign_verifier;
#endif

#include "common/incremental_functions.h"

#endif
