/* The seekable AES-128-CTR key stream that P1 and P2 come from. Key and stream are public.
 *
 * Block i is the encryption of i as a 128-bit big-endian number, with four rounds if _4ROUND_AES_ is
 * defined. The routine is OpenSSL's with PQOV_AES_OPENSSL. Otherwise it is the fastest built-in one that
 * the CPU has and that gives a known answer at first use; PQOV_AES_BITSLICED leaves out those that use AES
 * instructions, and PQOV_AES_TABLES takes the m4 backend's routine. The 512-bit one needs PQOV_AES_VAES512
 * or, in libpqov, PQOV_BACKEND=avx512. No option changes this header's types. */
#ifndef PQOV_AES_CTR_H
#define PQOV_AES_CTR_H

#include "compiler.h"
#include "namespace.h"

#include <stddef.h>
#include <stdint.h>

#define aes_ctr_init PQOV_SYMBOL(aes_ctr_init)
#define aes_ctr_blocks PQOV_SYMBOL(aes_ctr_blocks)
#define aes_ctr_bytes PQOV_SYMBOL(aes_ctr_bytes)
#define aes_ctr_finish PQOV_SYMBOL(aes_ctr_finish)
#define aes_ctr_routine PQOV_SYMBOL(aes_ctr_routine)
#define aes_ctr_allow_512_bits PQOV_SYMBOL(aes_ctr_allow_512_bits)

#define AES_KEY_BYTES 16
#define AES_BLOCK_BYTES 16
#define AES_MAX_ROUND_KEYS 11

/* The private state of the routines. It may be moved, but not shared between threads. */
typedef struct {
    union {
#if defined(__x86_64__) || defined(__aarch64__)
        struct {
            _Alignas(32) uint8_t states[256 * AES_BLOCK_BYTES];
            uint8_t round_keys[AES_MAX_ROUND_KEYS * AES_BLOCK_BYTES];
        } hardware;
#endif
#if defined(__aarch64__) || defined(__wasm__)
        struct {
            _Alignas(16) uint8_t states[32][128];
            uint8_t keys[AES_MAX_ROUND_KEYS][128];
            uint8_t run_difference[128];
            uint8_t spare_group[128];
            size_t run, spare_first;
        } vectors;
#endif
        size_t key_slices[AES_MAX_ROUND_KEYS][8];
        _Alignas(4) uint8_t round_keys[AES_MAX_ROUND_KEYS * AES_BLOCK_BYTES];
        void *openssl;
    } as;
    const struct aes_routine *routine;
    int failed;
} aes_ctr;

void aes_ctr_init(aes_ctr *stream, const uint8_t key[AES_KEY_BYTES]);

/* Writes exactly count blocks, from block number first on, at any alignment. first + count <= 2^24. */
void aes_ctr_blocks(aes_ctr *stream, uint8_t *out, size_t first, size_t count);

/* Writes exactly len bytes, from any byte offset on. */
void aes_ctr_bytes(aes_ctr *stream, uint8_t *out, size_t offset, size_t len);

/* Releases the stream. Returns 0, or -1 if any call on it failed, which only OpenSSL or a hook can. */
MUST_CHECK int aes_ctr_finish(aes_ctr *stream);

/* The routine in use: "openssl", "vaes512", "vaes", "aesni", "armv8", "neon-bitsliced", "wasm-bitsliced",
 * "tables" or "bitsliced". */
const char *aes_ctr_routine(void);

/* Lets that choice fall on VAES at 512 bits, if it has not been made yet. */
void aes_ctr_allow_512_bits(void);

#endif
