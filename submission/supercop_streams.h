/* The repeatable streams behind SUPERCOP's checksums: test inputs, randomness, and the checksum itself. */
#ifndef PQOV_SUPERCOP_STREAMS_H
#define PQOV_SUPERCOP_STREAMS_H

#include <stddef.h>
#include <stdint.h>

#define CHECKSUM_BYTES 32

/* Salsa20 under a fixed key, with the next nonce on every call, even one for no bytes. */
void stream_draw(uint8_t *out, size_t len);
uint64_t stream_number(void);

/* One continuous stream of ChaCha20 that keeps replacing its own key. */
void stream_random(uint8_t *out, size_t len);

void checksum_absorb(const uint8_t *bytes, size_t len);
void checksum_read(uint8_t out[CHECKSUM_BYTES]);

#endif
