/* What every parameter set has in common: variants, results and a few sizes. */
#ifndef SNOVA_SCHEME_H
#define SNOVA_SCHEME_H

/* The variants differ only in the public stream. */
typedef enum { SNOVA_SHAKE, SNOVA_AES } snova_variant;

typedef enum {
    SNOVA_OK,
    SNOVA_INVALID,  /* the signature is wrong */
    SNOVA_BAD_KEY,  /* its binding is wrong, or all 254 linear systems were singular */
    SNOVA_FAULT,    /* a signer's signature failed its check */
    SNOVA_NO_MEMORY /* for a workspace, or inside OpenSSL */
} snova_result;

#define SNOVA_PK_SEED_BYTES 16
#define SNOVA_SK_SEED_BYTES 32
#define SNOVA_SEED_BYTES (SNOVA_PK_SEED_BYTES + SNOVA_SK_SEED_BYTES)
#define SNOVA_SALT_BYTES 16
#define SNOVA_KEY_HASH_BYTES 48

#endif
