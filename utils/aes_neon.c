/* Bitsliced AES-CTR with NEON, for AArch64 cores without AES instructions. See aes_vector_loop.h. */
#include "aes_routine.h"

#ifdef AES_WITH_NEON
#include "cpu.h"

#include <arm_neon.h>

typedef uint8x16_t slice;

INLINE slice slice_load(const uint8_t *bytes) {
    return vld1q_u8(bytes);
}

INLINE void slice_store(uint8_t *bytes, slice x) {
    vst1q_u8(bytes, x);
}

INLINE slice slice_lookup(slice x, slice index) {
    return vqtbl1q_u8(x, index);
}

INLINE slice slice_test(slice x, uint8_t bit) {
    return vtstq_u8(x, vdupq_n_u8(bit));
}

INLINE slice slice_turn(slice x, unsigned rows, unsigned columns) {
    if (columns == 2) {
        x = vreinterpretq_u8_u16(vrev32q_u16(vreinterpretq_u16_u8(x)));
    }
    return rows == 1 ? vextq_u8(x, x, 4) : vextq_u8(x, x, 8);
}

INLINE void transpose(slice s[8]) {
    UNROLL
    for (size_t i = 0; i < 8; i += 2) {
        const slice low = s[i];
        s[i] = vbslq_u8(vdupq_n_u8(0x55), low, vaddq_u8(s[i + 1], s[i + 1]));
        s[i + 1] = vbslq_u8(vdupq_n_u8(0x55), vshrq_n_u8(low, 1), s[i + 1]);
    }
    UNROLL
    for (size_t pair = 0; pair < 4; pair++) {
        const size_t i = pair + (pair & 2);
        const slice low = s[i];
        s[i] = vbslq_u8(vdupq_n_u8(0x33), low, vshlq_n_u8(s[i + 2], 2));
        s[i + 2] = vbslq_u8(vdupq_n_u8(0x33), vshrq_n_u8(low, 2), s[i + 2]);
    }
    UNROLL
    for (size_t i = 0; i < 4; i++) {
        const slice low = s[i];
        s[i] = vsliq_n_u8(low, s[i + 4], 4);
        s[i + 4] = vsriq_n_u8(s[i + 4], low, 4);
    }
}

#define EACH_ROUND UNROLL
#include "aes_vector_loop.h"

const aes_routine aes_neon = {"neon-bitsliced", CPU_NEON, routine_init, routine_blocks, NULL, 0};

#endif
