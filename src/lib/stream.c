/* Messages that arrive in pieces. */
#include "stream.h"

#include <stdlib.h>

pqov_status pqov_stream_init(pqov_stream **out) {
    REQUIRE(check_given(out));
    *out = malloc(sizeof **out);
    return *out == NULL ? PQOV_ERR_MEMORY : stream_of(*out, NULL, 0);
}

pqov_status pqov_stream_update(pqov_stream *stream, const uint8_t *piece, size_t piece_len) {
    REQUIRE(check_given(stream));
    REQUIRE(check_message(piece, piece_len));
    shake256_absorb(&stream->hash, piece, piece_len);
    return PQOV_OK;
}

pqov_status pqov_stream_copy(pqov_stream **out, const pqov_stream *stream) {
    REQUIRE(check_given(out));
    *out = NULL;
    REQUIRE(check_given(stream));
    REQUIRE(pqov_stream_init(out));
    shake256_copy(&(*out)->hash, &stream->hash);
    return PQOV_OK;
}

void pqov_stream_free(pqov_stream *stream) {
    if (stream != NULL) {
        shake256_release(&stream->hash);
        free(stream);
    }
}
