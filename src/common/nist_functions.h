/* The functions of the NIST signature API. Each returns 0 for success and -1 for failure. */
#ifndef PQOV_NIST_FUNCTIONS_H
#define PQOV_NIST_FUNCTIONS_H

#include "nist_length.h"

#ifndef PQOV_FIRMWARE
#include "namespace.h"
/* They have the names that PQOV_NAMESPACE gives them, if it is defined. */
#ifdef PQOV_NAMESPACE
#define PQOV_PREFIXED_API
#define crypto_sign_keypair PQOV_NAMESPACE(keypair)
#define crypto_sign PQOV_NAMESPACE(sign)
#define crypto_sign_open PQOV_NAMESPACE(open)
#define crypto_sign_signature PQOV_NAMESPACE(signature)
#define crypto_sign_verify PQOV_NAMESPACE(verify)
#define nist_backend PQOV_NAMESPACE(backend)
#define nist_missing_cpu_feature PQOV_NAMESPACE(missing_cpu_feature)
#else
#define PQOV_NAMESPACE(name) PQOV_SYMBOL(name)
#define nist_backend PQOV_SYMBOL(nist_backend)
#define nist_missing_cpu_feature PQOV_SYMBOL(nist_missing_cpu_feature)
#endif
#endif

#ifdef SUPERCOP
#include "crypto_sign.h"
#define crypto_sign_signature PQOV_SYMBOL(detached_signature)
#define crypto_sign_verify PQOV_SYMBOL(detached_verify)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Fails if pk and sk overlap. */
int crypto_sign_keypair(unsigned char *pk, unsigned char *sk);

/* sm becomes m followed by the signature, or for SNOVA the reverse, and may overlap m. */
int crypto_sign(unsigned char *sm, nist_length *smlen, const unsigned char *m, nist_length mlen,
                const unsigned char *sk);

/* Writes m only once the signature has been accepted, so m may overlap sm or pk. Unless m is its place in sm,
 * the message is then hashed again, and zeroed with a failure if it is no longer the one that was accepted.
 */
int crypto_sign_open(unsigned char *m, nist_length *mlen, const unsigned char *sm, nist_length smlen,
                     const unsigned char *pk);

int crypto_sign_signature(unsigned char *sig, nist_length *siglen, const unsigned char *m, nist_length mlen,
                          const unsigned char *sk);

int crypto_sign_verify(const unsigned char *sig, nist_length siglen, const unsigned char *m, nist_length mlen,
                       const unsigned char *pk);

#ifndef PQOV_FIRMWARE
/* Not part of NIST's API: the backend's name, and a CPU feature that it needs and does not have, or NULL.
 * Without that feature every call above fails. */
const char *nist_backend(void);
const char *nist_missing_cpu_feature(void);
#endif

#ifdef __cplusplus
}
#endif

#endif
