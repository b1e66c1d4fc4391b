/* Bitsliced AES-CTR with WebAssembly's SIMD128, which has no AES instructions. See aes_vector_loop.h. */
#include "aes_routine.h"

#ifdef AES_WITH_WASM
#include <wasm_simd128.h>

typedef uint8_t slice __attribute__((vector_size(16)));

INLINE slice slice_load(const uint8_t *bytes) {
    return (slice)wasm_v128_load(bytes);
}

INLINE void slice_store(uint8_t *bytes, slice x) {
    wasm_v128_store(bytes, (v128_t)x);
}

INLINE slice slice_lookup(slice x, slice index) {
    return (slice)wasm_i8x16_swizzle((v128_t)x, (v128_t)index);
}

INLINE slice slice_test(slice x, uint8_t bit) {
    return (slice)((x & bit) == bit);
}

INLINE slice slice_turn(slice x, unsigned rows, unsigned columns) {
    const v128_t v = (v128_t)x;
    if (columns == 2) {
        return (slice)(rows == 1 ? wasm_i16x8_shuffle(v, v, 3, 2, 5, 4, 7, 6, 1, 0)
                                 : wasm_i16x8_shuffle(v, v, 5, 4, 7, 6, 1, 0, 3, 2));
    }
    return (slice)(rows == 1 ? wasm_i32x4_shuffle(v, v, 1, 2, 3, 0) : wasm_i32x4_shuffle(v, v, 2, 3, 0, 1));
}

/* Words are shifted, since an engine for x86 has no shift of bytes. */
INLINE void transpose(slice s[8]) {
    UNROLL
    for (unsigned bit = 1; bit < 8; bit *= 2) {
        const uint8_t low = (uint8_t)(0xff / ((1U << bit) + 1));
        UNROLL
        for (unsigned i = 0; i < 8; i++) {
            if ((i & bit) == 0) {
                const slice difference = ((slice)wasm_u64x2_shr((v128_t)s[i], bit) ^ s[i + bit]) & low;
                s[i] ^= (slice)wasm_i64x2_shl((v128_t)difference, bit);
                s[i + bit] ^= difference;
            }
        }
    }
}

/* A module is downloaded, so its size counts. */
#define EACH_ROUND _Pragma("clang loop unroll(disable)")
#include "aes_vector_loop.h"

const aes_routine aes_wasm = {"wasm-bitsliced", 0, routine_init, routine_blocks, NULL, 0};

#endif
