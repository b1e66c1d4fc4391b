/* What an isa.h says of gf_gfni.h. */
#define GF_ARITHMETIC "gfni/gf_gfni.h"
#define GF_FACTOR_BYTES (GF_Q == 16 ? 8 : 1)
#define GF_BLOCK_BYTES 8
#define GF_BLOCK_DEPTH 2
#define SOLVER_RUN 1

/* A product is as cheap as a sum. So a sweep waits for the key, which comes soonest in few rows at a time. */
#define SWEEP_EQUAL_ROWS 1
#define SWEEP_ROWS (VEC_BYTES == 64 ? 2 : 4)
