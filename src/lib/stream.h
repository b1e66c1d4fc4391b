/* A message, as the hash state that has absorbed it. One-shot calls keep theirs on the stack. */
#ifndef PQOV_STREAM_H
#define PQOV_STREAM_H

#include "arguments.h"

struct pqov_stream {
    shake256 hash;
};

/* On success the caller releases stream->hash. */
static inline pqov_status stream_of(pqov_stream *stream, const uint8_t *msg, size_t msg_len) {
    REQUIRE(check_message(msg, msg_len));
    shake256_init(&stream->hash);
    shake256_absorb(&stream->hash, msg, msg_len);
    return PQOV_OK;
}

#endif
