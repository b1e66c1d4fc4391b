/* Reads the secret key on standard input, then writes it and reads it back in every encoding and form, with
 * each allocation failing in turn. */
#include "check.h"
#include "freed_blocks.h"
#include "keyfile.h"

static keyfile_status round_trip(const keyfile_key *key, keyfile_encoding encoding, keyfile_form form) {
    keyfile_context context = {.alg = key->alg};
    keyfile_bytes file;
    keyfile_key read = {0};
    keyfile_status status = keyfile_write(&context, &file, key, KEYFILE_SECRET, encoding, form);
    if (status == KEYFILE_OK) {
        status = keyfile_read(&context, &read, KEYFILE_SECRET, file.data, file.len);
    }
    keyfile_key_clear(&read);
    keyfile_bytes_clear(&file);
    return status;
}

int main(void) {
    static uint8_t file[1 << 20];
    keyfile_context context = {0};
    keyfile_key key;
    CHECK(keyfile_read(&context, &key, KEYFILE_SECRET, file, fread(file, 1, sizeof file, stdin)) ==
          KEYFILE_OK);
    for (keyfile_encoding encoding = KEYFILE_PEM; encoding <= KEYFILE_HEX; encoding++) {
        for (keyfile_form form = KEYFILE_OQS; form <= KEYFILE_BOUNCY_CASTLE; form++) {
            CHECK(round_trip(&key, encoding, form) == KEYFILE_OK);
            long failures = 0;
            for (long n = 0, reached = 1; reached; n++) {
                allocations_until_failure = n;
                failures += round_trip(&key, encoding, form) != KEYFILE_OK;
                reached = allocations_until_failure < 0;
                allocations_until_failure = -1;
            }
            CHECK(failures >= 3);
        }
    }
    keyfile_key_clear(&key);
    return 0;
}
