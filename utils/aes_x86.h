/* The vector operations of aes_hardware_loop.h on x86-64, for VEC_BLOCKS of 1 (AES-NI), 2 or 4 (VAES). */
#ifndef PQOV_AES_X86_H
#define PQOV_AES_X86_H

#include "compiler.h"

#include <immintrin.h>
#include <stddef.h>
#include <stdint.h>

#if VEC_BLOCKS == 4
#ifndef TARGET
#define TARGET __attribute__((target("avx512f,avx512bw,aes,vaes")))
#endif
typedef __m512i vec;
#define wide_load _mm512_loadu_si512
#define wide_store _mm512_storeu_si512
#define wide_load_rest(bytes, len) _mm512_maskz_loadu_epi8(((uint64_t)1 << (len)) - 1, bytes)
#define wide_store_rest(bytes, x, len) _mm512_mask_storeu_epi8(bytes, ((uint64_t)1 << (len)) - 1, x)
#define wide_xor _mm512_xor_si512
#define vec_round(x, before, after) _mm512_aesenc_epi128(x, after)
#define vec_last_round(x, before, after) _mm512_aesenclast_epi128(x, after)
#define vec_from_block _mm512_broadcast_i32x4
#define VEC_BLOCK_NUMBERS _mm512_set_epi32(3 << 24, 0, 0, 0, 2 << 24, 0, 0, 0, 1 << 24, 0, 0, 0, 0, 0, 0, 0)
#elif VEC_BLOCKS == 2
#define TARGET __attribute__((target("avx2,aes,vaes")))
typedef __m256i vec;
#define wide_load(bytes) _mm256_loadu_si256((const vec *)(bytes))
#define wide_store(bytes, x) _mm256_storeu_si256((vec *)(bytes), x)
#define wide_load_rest(bytes, len) vec_repeat(bytes)
#define wide_store_rest(bytes, x, len) _mm_storeu_si128((__m128i *)(bytes), _mm256_castsi256_si128(x))
#define wide_xor _mm256_xor_si256
#define vec_round(x, before, after) _mm256_aesenc_epi128(x, after)
#define vec_last_round(x, before, after) _mm256_aesenclast_epi128(x, after)
#define vec_from_block _mm256_broadcastsi128_si256
#define VEC_BLOCK_NUMBERS _mm256_set_epi32(1 << 24, 0, 0, 0, 0, 0, 0, 0)
#else
#define TARGET __attribute__((target("aes")))
typedef __m128i vec;
#define wide_load(bytes) _mm_loadu_si128((const vec *)(bytes))
#define wide_store(bytes, x) _mm_storeu_si128((vec *)(bytes), x)
#define wide_xor _mm_xor_si128
#define vec_round(x, before, after) _mm_aesenc_si128(x, after)
#define vec_last_round(x, before, after) _mm_aesenclast_si128(x, after)
#define vec_from_block(x) (x)
#define VEC_BLOCK_NUMBERS _mm_setzero_si128()
#endif

#define vec_repeat(bytes) vec_from_block(_mm_loadu_si128((const __m128i *)(bytes)))
#define vec_enter wide_xor
#define vec_leave(x, key) (x)

TARGET INLINE vec vec_counters(size_t number) {
    const __m128i block = _mm_set_epi32((int)__builtin_bswap32((uint32_t)number), 0, 0, 0);
    return wide_xor(vec_from_block(block), VEC_BLOCK_NUMBERS);
}

/* With four equal columns, ShiftRows changes nothing. */
TARGET static inline uint32_t sub_word(uint32_t word) {
    return (uint32_t)_mm_cvtsi128_si32(_mm_aesenclast_si128(_mm_set1_epi32((int)word), _mm_setzero_si128()));
}

#endif
