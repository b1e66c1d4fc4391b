/* SNOVA's portable kernels, and the proofs of those that have contracts. */
#include "any.h"
#include "snova/ref/kernels.c"

#include "contracts/keccak.h"
#include "contracts/snova_kernels.h"

ANY_BYTES(any_strip, STRIP_BYTES);
ANY_BYTES(any_pk_seed, SNOVA_PK_SEED_BYTES);
ANY_BYTES(any_L, EQUATIONS *L_STRIDE);
ANY_BYTES(any_y, EQUATIONS);

void prove_strips(void) {
    for (size_t len = 1; len <= STRIP_BYTES; len++) {
        const size_t padded = ROUND_UP(len, sizeof(word));
        void *masks = allocated(padded * BITS);
        uint8_t *row = filled(len), *sums = filled(padded);
        set_masks(masks, row, len);
        add_pair(sums, masks, (uint8_t)any_number, len);
        free(masks);
        free(row);
        free(sums);
    }
    Frama_C_show_each_end();
}

void prove_stream(void) {
    for (size_t count = 0; count <= MOST_BLOCKS; count++) {
        stream_one_by_one(allocated(count * SHAKE128_BLOCK_BYTES), any_pk_seed, any_number, count);
    }
    Frama_C_show_each_end();
}

void prove_solver(void) {
    const snova_view L = {(uint8_t *)any_L, L_STRIDE};
    (void)snova_solve(filled(EQUATIONS / 2), L, any_y, EQUATIONS, filled(WORK_BYTES));
    if (!SNOVA_SMALL) {
        (void)snova_invert(filled(INVERSE_BYTES), L, EQUATIONS, filled(WORK_BYTES));
    }
    Frama_C_show_each_end();
}
