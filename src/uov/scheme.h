/* What every parameter set has in common: variants, results and a few sizes. */
#ifndef UOV_SCHEME_H
#define UOV_SCHEME_H

#include "namespace.h"

#include <stddef.h>

typedef enum { UOV_CLASSIC, UOV_PKC, UOV_PKC_SKC } uov_variant;

typedef enum {
    UOV_OK,
    UOV_INVALID,  /* the signature is wrong */
    UOV_SINGULAR, /* all 256 linear systems were */
    UOV_FAULT,    /* a signer's signature failed its check */
    UOV_NO_MEMORY /* for a workspace, or inside OpenSSL */
} uov_result;

#define UOV_SK_SEED_BYTES 32
#define UOV_PK_SEED_BYTES 16
#define UOV_SALT_BYTES 16
#define UOV_COMPRESSED_BYTES 16 /* of an entry in a compressed verifier */
#define UOV_CHECK_BYTES 4       /* of an entry in a signer's check of its own signatures */

/* The most vectors that share one pass over a prepared key. */
#define UOV_BATCH 32
#define UOV_ATTEMPTS 256 /* at a linear system, for one signature */

#define UOV_PACKED(q, elements) ((size_t)(elements) / ((q) == 16 ? 2 : 1))
#define UOV_TRIANGLE(side) ((size_t)(side) * ((side) + 1) / 2)

/* The symbol of one instance. The second step lets the arguments be macros. */
#define UOV_SYMBOL_OF(q, n, m, backend, name) UOV_SYMBOL_JOINED(q, n, m, backend, name)
#define UOV_SYMBOL_JOINED(q, n, m, backend, name) PQOV_SYMBOL(ov##q##_##n##_##m##_##backend##_##name)

#endif
