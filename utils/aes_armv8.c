/* AES-CTR with the AES instructions of ARMv8. */
#include "aes_routine.h"

#ifdef AES_WITH_ARMV8
#include "cpu.h"

#include <arm_neon.h>

#if defined(__ARM_FEATURE_AES) || defined(__ARM_FEATURE_CRYPTO)
#define TARGET
#elif defined(__clang__)
#define TARGET __attribute__((target("aes")))
#else
#define TARGET __attribute__((target("+aes")))
#endif

#define VEC_BLOCKS 1
#define WIDE 8
typedef uint8x16_t vec;
#define wide_load vld1q_u8
#define vec_repeat vld1q_u8
#define wide_store vst1q_u8
#define wide_xor veorq_u8
#define vec_enter(x, key) (x)
#define vec_leave veorq_u8

/* Assembly, because clang 14 hides the intrinsics from a target attribute, and because cores fuse these two
 * instructions only when they are neighbours. */
TARGET INLINE vec vec_round(vec x, vec before, vec after) {
    (void)after;
    __asm__("aese %0.16b, %1.16b\n\taesmc %0.16b, %0.16b" : "+w"(x) : "w"(before));
    return x;
}

TARGET INLINE vec vec_last_round(vec x, vec before, vec after) {
    __asm__("aese %0.16b, %1.16b" : "+w"(x) : "w"(before));
    return veorq_u8(x, after);
}

TARGET INLINE vec vec_counters(size_t number) {
    return vreinterpretq_u8_u64(vcombine_u64(vcreate_u64(0), vcreate_u64(__builtin_bswap64(number))));
}

/* With four equal columns, ShiftRows changes nothing. */
TARGET static inline uint32_t sub_word(uint32_t word) {
    const vec columns = vreinterpretq_u8_u32(vdupq_n_u32(word));
    return vgetq_lane_u32(vreinterpretq_u32_u8(vec_last_round(columns, vdupq_n_u8(0), vdupq_n_u8(0))), 0);
}

#include "aes_hardware_loop.h"

const aes_routine aes_armv8 = {"armv8", CPU_NEON | CPU_ARM_AES, routine_init, routine_blocks, NULL, 0};

#endif
