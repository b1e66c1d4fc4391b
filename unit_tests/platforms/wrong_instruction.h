/* Included ahead of one backend in a test build, to imitate a CPU that gets one instruction wrong. */
#include <immintrin.h>
#if defined(WRONG_gfni)
/* Complemented, as one emulator has it. */
#define _mm256_gf2p8mul_epi8(a, b) _mm256_xor_si256(_mm256_gf2p8mul_epi8(a, b), _mm256_set1_epi8(-1))
#elif defined(WRONG_avx2)
/* Right in the lower half only. */
#define _mm256_shuffle_epi8(a, b) _mm256_permute4x64_epi64(_mm256_shuffle_epi8(a, b), 0x44)
#else
#define _mm_shuffle_epi8(a, b) _mm_shuffle_epi32(_mm_shuffle_epi8(a, b), 0x44)
#endif
