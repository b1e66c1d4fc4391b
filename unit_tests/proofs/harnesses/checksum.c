/* The checksum of a block of every length, and for WP the loop over any number of blocks. */
#include "contracts/checksum.h"
#include "any.h"

extern const checksum_key any_key;

void prove_block(void) {
    for (size_t len = 0; len <= sizeof any_key.words; len++) {
        uint8_t *bytes = filled(len);
        (void)checksum_of_block(&any_key, bytes, len);
        free(bytes);
    }
    Frama_C_show_each_end();
}

uint64_t (*const used)(uint64_t, const checksum_key *, const uint8_t *, size_t) = checksum_add;
