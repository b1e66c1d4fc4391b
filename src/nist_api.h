/* The NIST signature API. Each call returns 0 for success and -1 for failure. Sizes are in api.h. */
#ifndef UOV_NIST_API_H
#define UOV_NIST_API_H

#include "namespace.h"

#ifdef SUPERCOP
#include "crypto_sign.h"
#define crypto_sign_signature UOV_SYMBOL(detached_signature)
#define crypto_sign_verify UOV_SYMBOL(detached_verify)
#endif
#define nist_backend UOV_SYMBOL(nist_backend)
#define nist_missing_cpu_feature UOV_SYMBOL(nist_missing_cpu_feature)

#ifdef __cplusplus
extern "C" {
#endif

/* Fails if pk and sk overlap. */
int crypto_sign_keypair(unsigned char *pk, unsigned char *sk);

/* sm becomes m followed by the signature, and may overlap m. */
int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m, unsigned long long mlen,
                const unsigned char *sk);

/* Writes m only once the signature has been accepted, so m may overlap sm or pk. Unless m is sm, the
 * message is then hashed again, and zeroed with a failure if it is no longer the one that was accepted. */
int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk);

int crypto_sign_signature(unsigned char *sig, unsigned long long *siglen, const unsigned char *m,
                          unsigned long long mlen, const unsigned char *sk);

int crypto_sign_verify(const unsigned char *sig, unsigned long long siglen, const unsigned char *m,
                       unsigned long long mlen, const unsigned char *pk);

/* Not part of NIST's API: the backend's name, and a CPU feature that it needs and does not have, or NULL.
 * Without that feature every call above fails. */
const char *nist_backend(void);
const char *nist_missing_cpu_feature(void);

#ifdef __cplusplus
}
#endif

#endif
