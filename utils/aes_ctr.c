/* The AES-CTR key stream: chooses a routine at first use, and cuts its blocks to byte ranges. */
#include "aes_ctr.h"

#include "aes_routine.h"

#include <string.h>

#ifdef PQOV_AES_HOOK
#define chosen(scratch) (&aes_hook)
#elif defined(PQOV_FIRMWARE)
#define chosen(scratch) (&aes_tables)
#else
#include "cpu.h"
#include "os.h"

const aes_routine *const aes_routines[] = {
#if defined(AES_WITH_X86) && !defined(PQOV_WITHOUT_avx512)
    &aes_vaes512,
#endif
#ifdef AES_WITH_X86
    &aes_vaes,    &aes_aesni,
#endif
#ifdef AES_WITH_ARMV8
    &aes_armv8,
#endif
#ifdef AES_WITH_NEON
    &aes_neon,
#endif
#ifdef PQOV_AES_OPENSSL
    &aes_openssl,
#elif defined(AES_WITH_WASM)
    &aes_wasm,
#elif defined(PQOV_AES_TABLES)
    &aes_tables,
#else
    &aes_bitsliced,
#endif
    NULL};

/* The checked blocks take in a carry through all three counter bytes, a pass of the widest loop, and every
 * kind of tail. The answer is their hash as computed below, under the key 00 01 .. 0f. */
#define CHECK_FIRST 0x01fffd
#define CHECK_BLOCKS 26
#define CHECK_ANSWER (AES_ROUNDS == 4 ? 0x66f2fa1887afcbf5U : 0x98223243090793f3U)

static int gives_known_answer(const aes_routine *routine, aes_ctr *scratch) {
    static const uint8_t key[AES_KEY_BYTES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    uint8_t blocks[CHECK_BLOCKS * AES_BLOCK_BYTES];
    routine->init(scratch, key);
    routine->blocks(scratch, blocks, CHECK_FIRST, CHECK_BLOCKS);
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof blocks; i += 8) {
        hash = (hash ^ hash >> 32 ^ little_endian_load(blocks + i, 8)) * 0x9e3779b97f4a7c15U;
    }
    return hash == CHECK_ANSWER;
}

/* A single instance asks when it is built. */
#ifdef PQOV_AES_VAES512
static atomic_int wide_is_allowed = 1;
#else
static atomic_int wide_is_allowed;
#endif

void aes_ctr_allow_512_bits(void) {
    wide_is_allowed = 1;
}

/* A CPU's word is not enough: qemu 7.2 advertises VAES and gets the upper half of each vector wrong. */
static int works(const aes_routine *routine, aes_ctr *scratch) {
    return (!routine->has_512_bits || wide_is_allowed) && cpu_has(routine->cpu_features) &&
           gives_known_answer(routine, scratch);
}

static NO_INLINE unsigned first_working(void *scratch) {
    unsigned i = 0;
    while (aes_routines[i + 1] != NULL && !works(aes_routines[i], scratch)) {
        i++;
    }
    return i;
}

static const aes_routine *chosen(aes_ctr *scratch) {
    if (aes_routines[1] == NULL) {
        return aes_routines[0];
    }
    static os_decision number;
    return aes_routines[os_once(&number, first_working, scratch)];
}

const char *aes_ctr_routine(void) {
    aes_ctr scratch;
    return chosen(&scratch)->name;
}
#endif

void aes_ctr_init(aes_ctr *stream, const uint8_t key[AES_KEY_BYTES]) {
    stream->routine = chosen(stream);
    stream->failed = 0;
    stream->routine->init(stream, key);
}

void aes_ctr_blocks(aes_ctr *stream, uint8_t *out, size_t first, size_t count) {
    stream->routine->blocks(stream, out, first, count);
}

/* The range lies within one block. */
static void part_of_block(aes_ctr *stream, uint8_t *out, size_t offset, size_t len) {
    if (len > 0) {
        uint8_t block[AES_BLOCK_BYTES];
        aes_ctr_blocks(stream, block, offset / AES_BLOCK_BYTES, 1);
        memcpy(out, block + offset % AES_BLOCK_BYTES, len);
    }
}

void aes_ctr_bytes(aes_ctr *stream, uint8_t *out, size_t offset, size_t len) {
    const size_t head = MIN_OF(len, (0 - offset) % AES_BLOCK_BYTES);
    const size_t tail = (len - head) % AES_BLOCK_BYTES;
    part_of_block(stream, out, offset, head);
    aes_ctr_blocks(stream, out + head, (offset + head) / AES_BLOCK_BYTES, (len - head) / AES_BLOCK_BYTES);
    part_of_block(stream, out + len - tail, offset + len - tail, tail);
}

int aes_ctr_finish(aes_ctr *stream) {
    if (stream->routine->release != NULL) {
        stream->routine->release(stream);
    }
    return stream->failed ? -1 : 0;
}
