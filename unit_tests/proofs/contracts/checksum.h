/* The checksums of signers and tokens. */
#ifndef PROOFS_CHECKSUM_H
#define PROOFS_CHECKSUM_H

#include "contracts/bytes.h"
#include "lib/checksum.h"

#define IS_KEY(key) (READABLE(&(key)->words[0], 256) && READABLE(&(key)->multiplier, 1))

/*@ requires IS_KEY(key) && len <= 1024 && INPUT(bytes, len);
    assigns \result \from \nothing; */
INLINE uint64_t checksum_of_block(const checksum_key *key, const uint8_t *bytes, size_t len);

/*@ requires IS_KEY(key) && len <= 0x1000000 && INPUT(bytes, len);
    assigns \result \from \nothing; */
static inline uint64_t checksum_add(uint64_t sum, const checksum_key *key, const uint8_t *bytes, size_t len);

#endif
