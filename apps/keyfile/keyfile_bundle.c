/* Reads every public key of a file. */
#include "keyfile_parts.h"

#include <openssl/err.h>

typedef struct {
    keyfile_context *context;
    keyfile_key *keys;
    size_t *count, room;
} bundle;

static keyfile_status read_one(void *taker, const uint8_t *file, size_t len) {
    const bundle *self = taker;
    if (*self->count == self->room) {
        return FAIL(self->context, KEYFILE_REFUSED, "too many keys: above %zu in all", self->room);
    }
    keyfile_status status = keyfile_read(self->context, &self->keys[*self->count], KEYFILE_PUBLIC, file, len);
    *self->count += status == KEYFILE_OK;
    return status;
}

keyfile_status keyfile_read_bundle(keyfile_context *context, keyfile_key *out, size_t *count, size_t room,
                                   const uint8_t *file, size_t len) {
    size_t before = *count;
    bundle found = {context, out, count, room};
    keyfile_bytes text;
    keyfile_status status = keyfile_to_utf8(context, &text, file, len);
    if (status == KEYFILE_OK) {
        /* A certificate in DER may have PEM inside it. */
        ERR_set_mark();
        int is_der = keyfile_has_binary(&text) && keyfile_sequence_bytes(file, len) == len;
        ERR_pop_to_mark();
        status = keyfile_has_pem(&text) && !is_der ? keyfile_check_lines(context, &text, read_one, &found)
                                                   : read_one(&found, file, len);
    }
    keyfile_bytes_clear(&text);
    while (status != KEYFILE_OK && *count > before) {
        keyfile_key_clear(&out[--*count]);
    }
    return status;
}
