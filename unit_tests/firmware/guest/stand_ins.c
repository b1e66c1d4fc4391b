/* AES and Keccak for the hooks, where a device would have hardware. */
#include <string.h>

/* Or their loads would be calls, and count as the firmware's instructions. */
#undef memcpy
#define memcpy __builtin_memcpy

/* NOLINTBEGIN(bugprone-suspicious-include): for their static functions */
#include "m4/m4_aes.c"
#include "m4/m4_keccak.c"
/* NOLINTEND(bugprone-suspicious-include) */

void stand_in_aes(unsigned char *out, const unsigned char *key, uint32_t first, size_t count) {
    aes_ctr stream;
    routine_init(&stream, key);
    routine_blocks(&stream, out, first, count);
}

void stand_in_keccak(uint64_t *lanes) {
    permute_in_words(lanes);
}
