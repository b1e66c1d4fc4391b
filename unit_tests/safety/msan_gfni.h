/* Included before the GFNI backend under MemorySanitizer, which reports any secret that enters an affine
 * instruction or inline assembly. Here the instructions still run, and their results are secret if any
 * operand is. */
#ifndef PQOV_MSAN_GFNI_H
#define PQOV_MSAN_GFNI_H

#include <immintrin.h>
#include <sanitizer/msan_interface.h>
#include <string.h>

__attribute__((no_sanitize("memory"), noinline, unused)) static __m256i
affine_unseen(__m256i a, __m256i matrices, int inverts) {
    return inverts ? _mm256_gf2p8affineinv_epi64_epi8(a, matrices, 0)
                   : _mm256_gf2p8affine_epi64_epi8(a, matrices, 0);
}

__attribute__((noinline, unused)) static __m256i affine_followed(__m256i a, __m256i matrices, int inverts) {
    __m256i operands = _mm256_xor_si256(a, matrices);
    __m256i result = affine_unseen(a, matrices, inverts);
    if (__msan_test_shadow(&operands, sizeof operands) >= 0) {
        __msan_poison(&result, sizeof result);
    }
    return result;
}

#undef _mm256_gf2p8affine_epi64_epi8
#undef _mm256_gf2p8affineinv_epi64_epi8
#define _mm256_gf2p8affine_epi64_epi8(a, matrices, constant)                                                 \
    _mm256_xor_si256(affine_followed(a, matrices, 0), _mm256_set1_epi8(constant))
#define _mm256_gf2p8affineinv_epi64_epi8(a, matrices, constant)                                              \
    _mm256_xor_si256(affine_followed(a, matrices, 1), _mm256_set1_epi8(constant))

/* The backend's only assembly is empty, and steers the optimiser. */
#define __asm__(...)

#endif
