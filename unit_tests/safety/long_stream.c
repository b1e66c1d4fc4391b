/* A message above 4 GiB, signed as a stream and verified in one piece. */
#define _DEFAULT_SOURCE
#include "fixture.h"
#include "stream.h"

#include <sys/mman.h>

#define MESSAGE_BYTES (((size_t)1 << 32) + 12345)
#define PIECE_BYTES ((size_t)1000003)

/* SHAKE256 of that many zeros, as Python's hashlib gives it. */
static const uint8_t digest[16] = {0x05, 0x5e, 0x36, 0x3c, 0xf4, 0x22, 0xa9, 0xe5,
                                   0x83, 0xeb, 0xd0, 0x52, 0x59, 0xa8, 0x22, 0xd0};

int main(void) {
    fixture f = fixture_new(pqov_alg_by_name("uov-Is-pkc-skc"), 7);
    uint8_t *zeros = mmap(NULL, MESSAGE_BYTES, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    pqov_stream *stream;
    CHECK(zeros != MAP_FAILED);
    CHECK_OK(pqov_stream_init(&stream));
    for (size_t at = 0; at < MESSAGE_BYTES; at += PIECE_BYTES) {
        CHECK_OK(pqov_stream_update(stream, zeros, MIN_OF(PIECE_BYTES, MESSAGE_BYTES - at)));
    }
    CHECK_OK(pqov_sign_final(f.alg, f.sig, f.sig_len, stream, f.sk, f.sk_len));
    CHECK_OK(pqov_verify(f.alg, f.sig, f.sig_len, zeros, MESSAGE_BYTES, f.pk, f.pk_len));

    uint8_t found[sizeof digest];
    CHECK(shake256_finish(&stream->hash, found, sizeof found) == 0 &&
          memcmp(found, digest, sizeof found) == 0);
    pqov_stream_free(stream);
    fixture_free(&f);
    return 0;
}
