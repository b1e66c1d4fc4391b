/* Included before the GFNI backend, to give it its three instructions in AVX2. SIMDe's versions branch and
 * index on their operands; these do not, so Memcheck and MemorySanitizer can follow secrets through them. */
#ifndef PQOV_SOFT_GFNI_H
#define PQOV_SOFT_GFNI_H

#include "cpu.h"

#include <immintrin.h>

/* Opaque to the code around it, as an instruction is. */
#define INSTRUCTION __attribute__((noinline, const, unused)) static __m256i

static inline __m256i soft_where_top_bit(__m256i test, __m256i a) {
    return _mm256_and_si256(a, _mm256_cmpgt_epi8(_mm256_setzero_si256(), test));
}

INSTRUCTION soft_multiply(__m256i a, __m256i b) {
    __m256i sum = _mm256_setzero_si256();
    for (int bit = 7; bit >= 0; bit--, b = _mm256_add_epi8(b, b)) {
        sum = _mm256_add_epi8(sum, sum) ^ soft_where_top_bit(sum, _mm256_set1_epi8(0x1b));
        sum ^= soft_where_top_bit(b, a);
    }
    return sum;
}

/* Bit 7 - i of a byte is its parity under byte i of the matrix in the same 64 bits. */
INSTRUCTION soft_affine(__m256i a, __m256i matrices) {
    const long long eights = 0x0808080808080808;
    __m256i result = _mm256_setzero_si256();
    for (char i = 0; i < 8; i++) {
        const __m256i row = _mm256_setr_epi64x(0, eights, 0, eights) | _mm256_set1_epi8(i);
        __m256i bits = a & _mm256_shuffle_epi8(matrices, row);
        bits ^= _mm256_srli_epi16(bits, 4);
        bits ^= _mm256_srli_epi16(bits, 2);
        bits ^= _mm256_srli_epi16(bits, 1);
        result = _mm256_add_epi8(result, result) | (bits & _mm256_set1_epi8(1));
    }
    return result;
}

/* The 254th power. */
INSTRUCTION soft_inverse(__m256i a) {
    __m256i power = a;
    for (int i = 0; i < 6; i++) {
        power = soft_multiply(soft_multiply(power, power), a);
    }
    return soft_multiply(power, power);
}

#undef _mm256_gf2p8mul_epi8
#undef _mm256_gf2p8affine_epi64_epi8
#undef _mm256_gf2p8affineinv_epi64_epi8
#define _mm256_gf2p8mul_epi8 soft_multiply
#define _mm256_gf2p8affine_epi64_epi8(a, matrices, constant)                                                 \
    (soft_affine(a, matrices) ^ _mm256_set1_epi8(constant))
#define _mm256_gf2p8affineinv_epi64_epi8(a, matrices, constant)                                              \
    _mm256_gf2p8affine_epi64_epi8(soft_inverse(a), matrices, constant)

#define CPU_GFNI CPU_AVX2

/* MemorySanitizer reports a secret that enters assembly. The backend's is empty, and steers the optimiser. */
#ifdef PQOV_CHECK_MSAN
#define __asm__(...)
#endif

#endif
