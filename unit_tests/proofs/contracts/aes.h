/* The two functions of a portable AES routine. For the file that includes that routine. */
#ifndef PROOFS_AES_H
#define PROOFS_AES_H

#include "stream.h"

/*@ requires \valid(stream) && INPUT(key, AES_KEY_BYTES);
    assigns *SCHEDULE(stream) \from \nothing;
    ensures KEYED(stream); */
static void routine_init(aes_ctr *stream, const uint8_t key[AES_KEY_BYTES]);

/*@ requires KEYED(stream) && first + count <= 0x1000000;
    requires OUTPUT(out, AES_BLOCK_BYTES * count) && \separated(stream, SPAN(out, AES_BLOCK_BYTES * count));
    assigns *SPAN(out, AES_BLOCK_BYTES * count) \from \nothing;
    ensures WRITTEN(out, AES_BLOCK_BYTES * count); */
static void routine_blocks(aes_ctr *stream, uint8_t *out, size_t first, size_t count);

#endif
