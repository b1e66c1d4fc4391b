/* AES-128-CTR from OpenSSL's libcrypto. */
#include "aes_routine.h"

#ifdef PQOV_AES_OPENSSL
#include <openssl/evp.h>

static void routine_init(aes_ctr *stream, const uint8_t key[AES_KEY_BYTES]) {
    stream->as.openssl = EVP_CIPHER_CTX_new();
    stream->failed = stream->as.openssl == NULL ||
                     EVP_EncryptInit_ex(stream->as.openssl, EVP_aes_128_ctr(), NULL, key, NULL) != 1;
}

/* After a failure the stream is all zeros, so that no caller reads unwritten memory. */
static void routine_blocks(aes_ctr *stream, uint8_t *out, size_t first, size_t count) {
    const uint8_t counter[AES_BLOCK_BYTES] = {
        [13] = (uint8_t)(first >> 16), (uint8_t)(first >> 8), (uint8_t)first};
    const int len = (int)(count * AES_BLOCK_BYTES);
    int written = 0;
    memset(out, 0, (size_t)len);
    if (!stream->failed && len > 0) {
        stream->failed = EVP_EncryptInit_ex(stream->as.openssl, NULL, NULL, NULL, counter) != 1 ||
                         EVP_EncryptUpdate(stream->as.openssl, out, &written, out, len) != 1 ||
                         written != len;
    }
}

static void release(aes_ctr *stream) {
    EVP_CIPHER_CTX_free(stream->as.openssl);
    stream->as.openssl = NULL;
}

const aes_routine aes_openssl = {"openssl", 0, routine_init, routine_blocks, release, 0};

#endif
