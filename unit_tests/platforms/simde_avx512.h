/* Included ahead of the AVX-512 code in a test build with -mavx2: SIMDe, and what SIMDe 0.7.4 lacks. */
#ifndef PQOV_SIMDE_AVX512_H
#define PQOV_SIMDE_AVX512_H

#include "compiler.h"
#include "cpu.h"

#include <immintrin.h>

#define PQOV_SIMDE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#include <simde/x86/gfni.h>

#undef BEGIN_TARGET
#undef END_TARGET
#define BEGIN_TARGET(features)
#define END_TARGET
#define TARGET __attribute__((target("aes")))

#define CPU_AVX512 CPU_AVX2
#define CPU_AVX512BW CPU_AVX2
#define CPU_GFNI CPU_AVX2
#define CPU_VAES CPU_AESNI

#define INSTRUCTION __attribute__((noinline, unused)) static

/* Like the instructions, these do not touch a byte that is masked off. */
INSTRUCTION simde__m512i masked_load(uint64_t mask, const volatile uint8_t *from) {
    uint8_t bytes[64] = {0};
    for (; mask != 0; mask &= mask - 1) {
        bytes[__builtin_ctzll(mask)] = from[__builtin_ctzll(mask)];
    }
    return simde_mm512_loadu_si512(bytes);
}

INSTRUCTION void masked_store(volatile uint8_t *to, uint64_t mask, simde__m512i a) {
    uint8_t bytes[64];
    simde_mm512_storeu_si512(bytes, a);
    for (; mask != 0; mask &= mask - 1) {
        to[__builtin_ctzll(mask)] = bytes[__builtin_ctzll(mask)];
    }
}

TARGET INSTRUCTION simde__m512i four_rounds(simde__m512i x, simde__m512i key, int last) {
    __m128i blocks[4];
    __m128i keys[4];
    simde_mm512_storeu_si512(blocks, x);
    simde_mm512_storeu_si512(keys, key);
    for (size_t i = 0; i < 4; i++) {
        blocks[i] = last ? _mm_aesenclast_si128(blocks[i], keys[i]) : _mm_aesenc_si128(blocks[i], keys[i]);
    }
    return simde_mm512_loadu_si512(blocks);
}

#undef _mm512_maskz_loadu_epi8
#undef _mm512_mask_storeu_epi8
#define _mm512_maskz_loadu_epi8 masked_load
#define _mm512_mask_storeu_epi8 masked_store
#define _mm512_aesenc_epi128(x, key) four_rounds(x, key, 0)
#define _mm512_aesenclast_epi128(x, key) four_rounds(x, key, 1)

#endif
