/* SNOVA's vector kernels, for the instruction set whose isa.h comes first. */
#ifndef ISA_NAME
#define GF_Q 16
#include "isa.h"
#include "pqov_backend_name.h"
#endif

#include "field/self_test.h"
#include "keccak_vectors.h"
#include "products.h"
#include "solver.h"

_Static_assert(!SNOVA_SMALL, "vectors need the padding that PQOV_NO_HEAP does without");

static int streams_as_scalar_code(void) {
    const uint8_t pk_seed[16] = {0};
    uint8_t blocks[2][STATES * SHAKE128_BLOCK_BYTES];
    stream(blocks[0], pk_seed, 0, STATES);
    stream_one_by_one(blocks[1], pk_seed, 0, STATES);
    return memcmp(blocks[0], blocks[1], sizeof blocks[0]) == 0;
}

static int self_test(void) {
    return gf_self_test() && streams_as_scalar_code();
}

const snova_kernels SNOVA_KERNELS_OF(PQOV_BACKEND_ID) = {
    .needs = ISA_NEEDS,
    .self_test = self_test,
    .stream = stream,
    .unblock = unblock,
    .transpose = transpose,
    .prepare = prepare,
    .multiply = multiply,
    .multiply_each = multiply_each,
    .solve = solve,
    .invert = invert,
    .apply_inverse = apply_inverse,
};
