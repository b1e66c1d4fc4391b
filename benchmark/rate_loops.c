/* Short loops that show the most that one vector backend can do in one field. Compiled for each instance. */
#include "uov/simd/entries.h"
#include "vector_code.h"

#include "field/keccak_vectors.h"

#define REPEATS 16
#define SUMS 4

/* Whether asking ahead helps depends on the cache that the bytes are in. */
INLINE void read_with(uint8_t *bytes, size_t len, size_t ahead) {
    vec sum[SUMS] = {vec_splat(0), vec_splat(0), vec_splat(0), vec_splat(0)};
    for (size_t at = -(uintptr_t)bytes % CACHE_LINE; at + SUMS * VEC_BYTES <= len; at += SUMS * VEC_BYTES) {
        fetch_soon(bytes + at, ahead, ahead == 0 ? 0 : SUMS * VEC_BYTES);
        UNROLL
        for (size_t w = 0; w < SUMS; w++) {
            sum[w] = vec_xor(sum[w], vec_load(bytes + at + w * VEC_BYTES));
        }
    }
    vec_store(bytes, vec_xor(vec_xor(sum[0], sum[1]), vec_xor(sum[2], sum[3])));
}

static void read_all(uint8_t *bytes, size_t len, size_t ahead) {
    if (ahead == 0) {
        read_with(bytes, len, 0);
    } else {
        read_with(bytes, len, ahead);
    }
}

/* Each vector meets one scalar. */
static double vector_products(uint8_t *buffer) {
    gf_scalar scalar = gf_load((const gf_factor *)buffer);
    gf_sum zero = gf_sum_of(vec_splat(0));
    gf_sum sum[SUMS] = {zero, zero, zero, zero};
    for (size_t repeat = 0; repeat < REPEATS; repeat++) {
        for (size_t at = 0; at < RATE_BUFFER_BYTES; at += SUMS * VEC_BYTES) {
            UNROLL
            for (size_t w = 0; w < SUMS; w++) {
                sum[w] = gf_sum_add(sum[w], gf_split(vec_pin(vec_load(buffer + at + w * VEC_BYTES))), scalar);
            }
        }
    }
    UNROLL
    for (size_t w = 0; w < SUMS; w++) {
        vec_store(buffer + w * VEC_BYTES, gf_sum_value(sum[w]));
    }
    return (double)REPEATS * RATE_BUFFER_BYTES * UOV_PER_BYTE;
}

/* Each vector meets blocks that stay in registers. GF(256) takes three products in GF(16). */
static double matrix_products(uint8_t *buffer) {
    vec block[SUMS];
    vec sum[2][SUMS];
    UNROLL
    for (size_t c = 0; c < SUMS; c++) {
        block[c] = sum[0][c] = sum[1][c] = gf_load_block((const gf_block *)buffer + c);
    }
    for (size_t repeat = 0; repeat < REPEATS; repeat++) {
        for (size_t at = 0; at < RATE_BUFFER_BYTES; at += 2 * VEC_BYTES) {
            UNROLL
            for (size_t w = 0; w < 2; w++) {
                vec data = vec_pin(vec_load(buffer + at + w * VEC_BYTES));
                UNROLL
                for (size_t c = 0; c < SUMS; c++) {
                    sum[w][c] = vec_pin(vec_xor(sum[w][c], gf_mul_block(data, block[c])));
                }
            }
        }
    }
    UNROLL
    for (size_t c = 0; c < SUMS; c++) {
        vec_store(buffer + c * VEC_BYTES, vec_xor(sum[0][c], sum[1][c]));
    }
    return (double)REPEATS * RATE_BUFFER_BYTES * SUMS * 2 * GF_BLOCK_DEPTH / OIL_PLANES;
}

static double permutations(uint8_t *buffer) {
    const size_t states = KECCAK_STATES;
    for (size_t repeat = 0; repeat < REPEATS; repeat++) {
        keccak_permute_vectors((uint64_t *)buffer);
    }
    return (double)(REPEATS * states);
}

const rate_loops UOV_INSTANCE(rate_loops) = {PQOV_BACKEND_NAME, ISA_NEEDS,       read_all,
                                             vector_products,   matrix_products, permutations};
