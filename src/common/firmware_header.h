/* The text of pqov_firmware.h. `make firmware` puts the algorithm's name and sizes before it. */
#ifndef PQOV_FIRMWARE_HEADER_H
#define PQOV_FIRMWARE_HEADER_H

#include <stddef.h>
#include <stdint.h>

/* Its contents are private. It may be copied or abandoned at any time. */
typedef union {
    uint64_t alignment;
    unsigned char bytes[CRYPTO_VERIFIERBYTES];
} crypto_sign_verifier;

#include "incremental_functions.h"

#ifndef PQOV_VERIFY_ONLY
#include "nist_functions.h"
#endif

#ifdef __cplusplus
extern "C" {
#endif

#ifndef PQOV_VERIFY_ONLY
/* Returns 0 if a stored secret key is what its seed gives, and -1 if it has been damaged. Signing twice
 * cannot notice that, since both signatures are then wrong in the same way. Takes about as long as making a
 * key. */
CRYPTO_MUST_CHECK int crypto_sign_check_key(const unsigned char *sk);

/* You supply this: a cryptographic generator, which returns 0 on success. */
int randombytes(unsigned char *out, unsigned long long len);
#endif

#ifdef PQOV_AES_HOOK
/* You supply this: count blocks of AES-128 in counter mode. Block i is the encryption of the number first +
 * i, as 16 big-endian bytes. The key and the blocks are public, and out and key may have any alignment.
 * Returns 0 on success. After any other result, the call that needed the blocks fails. */
int pqov_aes_hook(unsigned char *out, const unsigned char key[16], uint32_t first, size_t count);
#endif

#ifdef PQOV_KECCAK_HOOK
/* You supply this: the permutation Keccak-f[1600] of FIPS 202, in place. Lane (x, y) is lanes[x + 5 * y]. The
 * state is secret in signing and in key generation, so leave no copy of it. Returns 0 on success. After any
 * other result, the call that needed the permutation fails. */
int pqov_keccak_hook(uint64_t lanes[25]);
#endif

#ifdef __cplusplus
}
#endif

#endif
