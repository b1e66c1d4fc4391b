/* Signs on a painted stack. If the wipe goes deeper than any frame, the deepest bytes in use are zeros. */
#include "api.h"

enum { PAINTED = 1 << 16, PAINT = 0xa5, BELOW_THE_WIPE = 256, CHECKED = 2048 };

static NO_INLINE int paint_or_check(int checks) {
    uint8_t frame[PAINTED];
    volatile uint8_t *volatile stack = frame;
    size_t at = 0;
    for (; at < PAINTED && (!checks || stack[at] == PAINT); at++) { /* NOLINT: it reads what others left */
        stack[at] = PAINT;
    }
    int left = 0;
    for (size_t i = at + BELOW_THE_WIPE; checks && i < at + CHECKED; i++) {
        left |= i >= PAINTED || stack[i] != 0;
    }
    return left;
}

int main(void) {
    static uint8_t pk[CRYPTO_PUBLICKEYBYTES];
    static uint8_t sk[CRYPTO_SECRETKEYBYTES];
    nist_length len;
    /* The first call loads OpenSSL's algorithms. */
    return crypto_sign_keypair(pk, sk) || paint_or_check(0) || crypto_sign_keypair(pk, sk) ||
           paint_or_check(1) || paint_or_check(0) || crypto_sign_signature(pk, &len, NULL, 0, sk) ||
           paint_or_check(1);
}
