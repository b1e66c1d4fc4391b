/* Verification of a message and a public key that each arrive in pieces of any size.
 *
 * Call init, then message and key as often as needed and in any order, then verdict or final. A mistake in
 * any call makes the last one fail, so its result is the only one to check. Nothing is kept of the callers'
 * buffers. With a fingerprint, the pieces may lie in memory that others can write: the key that is used is
 * the key that was hashed. */
#ifndef PQOV_INCREMENTAL_FUNCTIONS_H
#define PQOV_INCREMENTAL_FUNCTIONS_H

#include <stddef.h>
#include <stdint.h>

#define CRYPTO_FINGERPRINTBYTES 32

/* Verdicts. Any other value is a refusal too, and means that the verifier has noticed a glitch. */
#define CRYPTO_ACCEPTED 0x6c3ea591U
#define CRYPTO_REFUSED 0x93c15a6eU

/* For the verdict on a key that has no fingerprint. It is not NULL, which a glitch can make of any pointer.
 */
#define CRYPTO_NO_FINGERPRINT ((const unsigned char *)0x4b3a9d65)

#ifdef __GNUC__
#define CRYPTO_MUST_CHECK __attribute__((warn_unused_result))
#else
#define CRYPTO_MUST_CHECK
#endif

#ifndef PQOV_FIRMWARE
#define crypto_sign_verify_init PQOV_NAMESPACE(verify_init)
#define crypto_sign_verify_message PQOV_NAMESPACE(verify_message)
#define crypto_sign_verify_key PQOV_NAMESPACE(verify_key)
#define crypto_sign_verify_verdict PQOV_NAMESPACE(verify_verdict)
#define crypto_sign_verify_final PQOV_NAMESPACE(verify_final)
#endif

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

/* Returns CRYPTO_ACCEPTED if the key had exactly CRYPTO_PUBLICKEYBYTES bytes and the given fingerprint, and
 * the signature is valid under it. Every later call refuses, until the next init.
 *
 *   fingerprint   a second copy of the 32 bytes that init was given, or CRYPTO_NO_FINGERPRINT after NULL
 *   message_len   the length that the whole message should have had
 *
 * These two repeat what the verifier knows, so that it notices if a glitch has dropped or changed one of your
 * earlier calls. In hardened firmware, one skipped instruction cannot turn a refusal into CRYPTO_ACCEPTED. */
CRYPTO_MUST_CHECK uint32_t crypto_sign_verify_verdict(crypto_sign_verifier *verifier,
                                                      const unsigned char *fingerprint, size_t message_len);

/* The same with 0 for an acceptance and -1 for a refusal. One skipped instruction can turn -1 into 0. */
CRYPTO_MUST_CHECK int crypto_sign_verify_final(crypto_sign_verifier *verifier);

#ifdef __cplusplus
}
#endif

#endif
