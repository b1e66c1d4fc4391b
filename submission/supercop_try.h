/* The implementation that supercop_try.c tries, and the two functions that SUPERCOP supplies to it. */
#ifndef PQOV_SUPERCOP_TRY_H
#define PQOV_SUPERCOP_TRY_H

#include <stddef.h>

typedef int transform(unsigned char *out, unsigned long long *out_len, const unsigned char *in,
                      unsigned long long in_len, const unsigned char *key);

typedef struct {
    size_t pk_bytes, sk_bytes, signature_bytes;
    int (*keypair)(unsigned char *pk, unsigned char *sk);
    transform *sign, *open;
} primitive;

extern const primitive tried;

void randombytes(unsigned char *out, unsigned long long len);
void crypto_declassify(void *bytes, unsigned long long len);

#endif
