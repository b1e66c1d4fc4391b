/* What the backend's compilation of Rainbow gives to nist.c. Each function returns whether it succeeded. */
#ifndef RAINBOW_H
#define RAINBOW_H

#include "api.h"

#define rainbow_needs RAINBOW_SYMBOL(needs)
#define rainbow_keypair RAINBOW_SYMBOL(keypair)
#define rainbow_sign RAINBOW_SYMBOL(sign)
#define rainbow_verify RAINBOW_SYMBOL(verify)

/* The CPU features without which none may be called. */
extern const unsigned rainbow_needs;

int rainbow_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *seed);

/* digest is H(M). depth is that of block inversion, or 0 for elimination, and never changes the signature. */
int rainbow_sign(uint8_t *signature, const uint8_t *digest, const uint8_t *sk, unsigned depth);

int rainbow_verify(const uint8_t *signature, const uint8_t *digest, const uint8_t *pk);

#endif
