/* AES-CTR from the integrator's hook, in the place of m4_aes.c. */
#include "aes_routine.h"

static void hook_init(aes_ctr *stream, const uint8_t key[AES_KEY_BYTES]) {
    memcpy(stream->as.round_keys, key, AES_KEY_BYTES);
}

static void hook_blocks(aes_ctr *stream, uint8_t *out, size_t first, size_t count) {
    if (count > 0 && !stream->failed &&
        pqov_aes_hook(out, stream->as.round_keys, (uint32_t)first, count) != 0) {
        stream->failed = 1;
    }
}

const aes_routine aes_hook = {"hook", 0, hook_init, hook_blocks, NULL, 0};
