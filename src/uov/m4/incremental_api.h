/* Verification of a message and a public key that each arrive in pieces of any size. PROJ=m4 only.
 *
 * Call init, then message and key as often as needed and in any order, then final. A mistake in any call
 * makes final fail, so its result is the only one to check. Nothing is kept of the callers' buffers, and
 * with a fingerprint each of their bytes is read once. */
#ifndef UOV_INCREMENTAL_H
#define UOV_INCREMENTAL_H

#include "shake256.h"
#include "uov/api.h"
#include "uov/kernels.h"

#define CRYPTO_FINGERPRINTBYTES 32

#define crypto_sign_verify_init PQOV_NAMESPACE(verify_init)
#define crypto_sign_verify_message PQOV_NAMESPACE(verify_message)
#define crypto_sign_verify_key PQOV_NAMESPACE(verify_key)
#define crypto_sign_verify_final PQOV_NAMESPACE(verify_final)

/* Its members are private. It holds no pointers, and may be copied or abandoned at any time. */
typedef struct {
    uov_evaluate_work evaluation;
    shake256 message, key;
    size_t key_bytes;                 /* so far */
    uint8_t partial[UOV_ENTRY_BYTES]; /* the start of an entry or of pk_seed */
    size_t partial_bytes;
    uint8_t salt[UOV_SALT_BYTES];
    uint8_t fingerprint[CRYPTO_FINGERPRINTBYTES];
    uint8_t checks_fingerprint, open;
} crypto_sign_verifier;

#ifdef __cplusplus
extern "C" {
#endif

/* fingerprint is the first 32 bytes of SHAKE256 over the trusted public key. With NULL the key is not
 * checked, and whoever can choose its bytes can sign. */
void crypto_sign_verify_init(crypto_sign_verifier *verifier, const unsigned char *sig, size_t siglen,
                             const unsigned char *fingerprint);

/* A piece may be NULL if len is 0. */
void crypto_sign_verify_message(crypto_sign_verifier *verifier, const unsigned char *piece, size_t len);
void crypto_sign_verify_key(crypto_sign_verifier *verifier, const unsigned char *piece, size_t len);

/* Returns 0 if the key had exactly CRYPTO_PUBLICKEYBYTES bytes and the given fingerprint, and the signature
 * is valid under it. Otherwise, and in every later call until the next init, returns -1. */
MUST_CHECK int crypto_sign_verify_final(crypto_sign_verifier *verifier);

#ifdef __cplusplus
}
#endif

#endif
