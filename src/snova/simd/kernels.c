/* SNOVA's vector kernels, written once for every instruction set that field/isa_contract.h describes. */
#define GF_Q 16
#include "field/self_test.h"
#include "products.h"
#include "solver.h"
#include "stream.h"

_Static_assert(!SNOVA_SMALL, "vectors need the padding that PQOV_NO_HEAP does without");

static int streams_as_scalar_code(void) {
    const uint8_t pk_seed[16] = {0};
    uint8_t blocks[2][KECCAK_STATES * SHAKE128_BLOCK_BYTES];
    snova_stream(blocks[0], pk_seed, 0, KECCAK_STATES);
    stream_one_by_one(blocks[1], pk_seed, 0, KECCAK_STATES);
    return memcmp(blocks[0], blocks[1], sizeof blocks[0]) == 0;
}

static MAYBE_UNUSED int snova_self_test(void) {
    return gf_self_test() && streams_as_scalar_code();
}

const snova_kernels SNOVA_KERNELS_OF(PQOV_BACKEND_ID) = {
    .needs = ISA_NEEDS,
    .keccak_states = KECCAK_STATES,
    .permute_states = keccak_permute_vectors,
    .stream = snova_stream,
    .unblock = snova_unblock,
    .transpose = snova_transpose,
    .prepare = snova_prepare,
    .multiply = snova_multiply,
    .multiply_each = snova_multiply_each,
    .solve = snova_solve,
    .invert = snova_invert,
    .apply_inverse = snova_apply_inverse,
#if VEC_LANES > 1
    .systems_in_step = VEC_LANES,
    .put_in_step = snova_put_in_step,
    .solve_in_step = snova_solve_in_step,
#endif
};
