/* What each AES-CTR routine provides, which ones a build has, and the key schedule that they share. */
#ifndef PQOV_AES_ROUTINE_H
#define PQOV_AES_ROUTINE_H

#include "aes_ctr.h"
#include "little_endian.h"

#define aes_routines PQOV_SYMBOL(aes_routines)
#define aes_sub_word PQOV_SYMBOL(aes_sub_word)
#define aes_openssl PQOV_SYMBOL(aes_openssl)
#define aes_hook PQOV_SYMBOL(aes_hook)
#define aes_tables PQOV_SYMBOL(aes_tables)
#define aes_vaes PQOV_SYMBOL(aes_vaes)
#define aes_vaes512 PQOV_SYMBOL(aes_vaes512)
#define aes_aesni PQOV_SYMBOL(aes_aesni)
#define aes_armv8 PQOV_SYMBOL(aes_armv8)
#define aes_neon PQOV_SYMBOL(aes_neon)
#define aes_wasm PQOV_SYMBOL(aes_wasm)
#define aes_bitsliced PQOV_SYMBOL(aes_bitsliced)

#ifdef _4ROUND_AES_
#define AES_ROUNDS 4
#else
#define AES_ROUNDS 10
#endif

#if defined(PQOV_AES_OPENSSL) && (defined(_4ROUND_AES_) || defined(PQOV_AES_BITSLICED))
#error "PQOV_AES_OPENSSL goes with neither _4ROUND_AES_ nor PQOV_AES_BITSLICED"
#endif

#if !defined(PQOV_AES_OPENSSL) && !defined(PQOV_AES_TABLES) && !defined(PQOV_AES_BITSLICED) &&               \
    defined(GNU_C) && defined(__x86_64__)
#define AES_WITH_X86
#endif

#if !defined(PQOV_AES_OPENSSL) && !defined(PQOV_AES_TABLES) && defined(GNU_C) && defined(__AARCH64EL__) &&   \
    defined(__ARM_NEON)
#define AES_WITH_NEON
#ifndef PQOV_AES_BITSLICED
#define AES_WITH_ARMV8
#endif
#endif

#if !defined(PQOV_AES_OPENSSL) && !defined(PQOV_AES_TABLES) && defined(__wasm_simd128__)
#define AES_WITH_WASM
#endif

typedef struct aes_routine {
    const char *name;
    unsigned cpu_features;
    void (*init)(aes_ctr *stream, const uint8_t key[AES_KEY_BYTES]);
    void (*blocks)(aes_ctr *stream, uint8_t *out, size_t first, size_t count);
    void (*release)(aes_ctr *stream); /* NULL if there is nothing to release */
    int has_512_bits;                 /* such a routine is chosen only beside a backend that has them too */
} aes_routine;

extern const aes_routine aes_openssl, aes_vaes512, aes_vaes, aes_aesni, aes_armv8, aes_neon, aes_wasm,
    aes_tables, aes_hook, aes_bitsliced;

/* This build's routines, fastest first, and then NULL. The last one runs on any CPU. */
extern const aes_routine *const aes_routines[];

/* The S-box on each byte of a word, in portable code. */
uint32_t aes_sub_word(uint32_t word);

/* The AES-128 key schedule, from aes_sub_word or a faster equivalent. */
INLINE void aes_expand_key(uint8_t round_keys[(AES_ROUNDS + 1) * AES_BLOCK_BYTES],
                           const uint8_t key[AES_KEY_BYTES], uint32_t (*substitute)(uint32_t)) {
    static const uint8_t rcon[10] = {1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36};
    uint32_t words[4];
    UNROLL
    for (size_t i = 0; i < 4; i++) {
        words[i] = (uint32_t)little_endian_load(key + 4 * i, 4);
    }
    memcpy(round_keys, key, AES_KEY_BYTES);
    for (size_t round = 1; round <= AES_ROUNDS; round++) {
        uint32_t previous = substitute(words[3] >> 8 | words[3] << 24) ^ rcon[round - 1];
        UNROLL
        for (size_t i = 0; i < 4; i++) {
            previous = words[i] ^= previous;
            little_endian_store(round_keys + round * AES_BLOCK_BYTES + 4 * i, previous, 4);
        }
    }
}

#endif
