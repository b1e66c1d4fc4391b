/* Included ahead of every file in a test build, to imitate a CPU that gets one instruction wrong. */
#ifdef __AVX2__
#include <immintrin.h>
#ifdef WRONG_GFNI
/* Complemented, as one emulator has it. */
#define _mm256_gf2p8mul_epi8(a, b) _mm256_xor_si256(_mm256_gf2p8mul_epi8(a, b), _mm256_set1_epi8(-1))
#else
/* Right in the lower half only. */
#define _mm256_shuffle_epi8(a, b) _mm256_permute4x64_epi64(_mm256_shuffle_epi8(a, b), 0x44)
#endif
#endif
