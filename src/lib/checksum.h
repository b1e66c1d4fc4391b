/* A keyed checksum that tells whether secrets have changed in memory.
 *
 * Each block of 1 KiB is hashed with NH, the universal hash of UMAC (RFC 4418), and the blocks' hashes are
 * joined as a polynomial. Whatever a fault does to a block, its hash stays the same for at most one key in
 * 2^32. A plain sum or XOR would miss two flips of the same bit in different words. */
#ifndef PQOV_CHECKSUM_H
#define PQOV_CHECKSUM_H

#include "compiler.h"
#include "cpu.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Lengths are multiples of this. */
#define CHECKSUM_STEP 8

typedef struct {
    uint32_t words[256];
    uint64_t multiplier;
} checksum_key;

INLINE uint64_t checksum_of_block(const checksum_key *key, const uint8_t *bytes, size_t len) {
    const size_t pairs = len / (2 * sizeof(uint32_t));
    uint64_t sum = 0;
    for (size_t i = 0; i < pairs; i++) {
        uint32_t first, second;
        memcpy(&first, bytes + i * sizeof first, sizeof first);
        memcpy(&second, bytes + (pairs + i) * sizeof second, sizeof second);
        sum += (uint64_t)(uint32_t)(first + key->words[i]) * (uint32_t)(second + key->words[pairs + i]);
    }
    return sum;
}

/* Continues a checksum, which starts as zero, over len more bytes. */
INLINE uint64_t checksum_add(uint64_t sum, const checksum_key *key, const uint8_t *bytes, size_t len) {
    /*@ loop invariant at < len + 1024; loop assigns at, sum; */
    for (size_t at = 0; at < len; at += sizeof key->words) {
        sum = sum * (key->multiplier | 1) +
              checksum_of_block(key, bytes + at, MIN_OF(len - at, sizeof key->words));
    }
    return sum;
}

#if defined(__x86_64__) && defined(GNU_C)
__attribute__((target("avx2"))) static inline uint64_t
checksum_add_avx2(uint64_t sum, const checksum_key *key, const uint8_t *bytes, size_t len) {
    return checksum_add(sum, key, bytes, len);
}
#endif

/* The same with the widest vectors that it is compiled for and this CPU has. */
static inline uint64_t checksum_add_fastest(uint64_t sum, const checksum_key *key, const uint8_t *bytes,
                                            size_t len) {
#if defined(__x86_64__) && defined(GNU_C)
    if (cpu_has(CPU_AVX2)) {
        return checksum_add_avx2(sum, key, bytes, len);
    }
#endif
    return checksum_add(sum, key, bytes, len);
}

#endif
