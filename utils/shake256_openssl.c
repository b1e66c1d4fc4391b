/* SHAKE256 from OpenSSL's libcrypto. */
#include "shake256.h"

#ifdef PQOV_SHAKE_OPENSSL
#include "ct.h"

#include <openssl/evp.h>
#include <string.h>

void shake256_init(shake256 *state) {
    state->context = EVP_MD_CTX_new();
    if (state->context != NULL && EVP_DigestInit_ex(state->context, EVP_shake256(), NULL) != 1) {
        shake256_release(state);
    }
}

void shake256_copy(shake256 *copy, const shake256 *state) {
    copy->context = state->context != NULL ? EVP_MD_CTX_new() : NULL;
    if (copy->context != NULL && EVP_MD_CTX_copy_ex(copy->context, state->context) != 1) {
        shake256_release(copy);
    }
}

void shake256_absorb(shake256 *state, const uint8_t *bytes, size_t len) {
    if (state->context != NULL && len > 0 && EVP_DigestUpdate(state->context, bytes, len) != 1) {
        shake256_release(state);
    }
}

int shake256_finish(shake256 *state, uint8_t *out, size_t len) {
    const int done =
        state->context != NULL && (len == 0 || EVP_DigestFinalXOF(state->context, out, len) == 1);
    shake256_release(state);
    if (!done && len > 0) {
        memset(out, 0, len);
    }
    return done ? 0 : -1;
}

int shake256_finish_equal(shake256 *a, shake256 *b) {
    uint8_t digests[2][64];
    int failed = shake256_finish(a, digests[0], sizeof digests[0]);
    failed |= shake256_finish(b, digests[1], sizeof digests[1]);
    return !failed && ct_equal_declassified(digests[0], digests[1], sizeof digests[0]);
}

/* OpenSSL wipes the sponge as it frees it. */
void shake256_release(shake256 *state) {
    EVP_MD_CTX_free(state->context);
    state->context = NULL;
}

const char *shake256_routine(void) {
    return "openssl";
}

#endif
