/* What an isa.h says of gf_gfni.h. */
#define GF_ARITHMETIC "gfni/gf_gfni.h"
#define GF_FACTOR_BYTES (GF_Q == 16 ? 8 : 1)
#define GF_BLOCK_BYTES 8
#define GF_BLOCK_DEPTH 2
#define SOLVER_RUN 1

/* A product is as cheap as a sum, and fetching ahead costs a sixth when a signer's key is in a cache. */
#define SWEEP_EQUAL_ROWS 1
#define SIGN_FETCHES_AHEAD 0
