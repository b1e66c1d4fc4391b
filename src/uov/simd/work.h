/* The workspaces of the vector kernels, and the sizes of their tiles, strips and slabs.
 *
 * The core allocates and wipes these without knowing what is in them. They are sized by the constants of
 * field/isa_contract.h, and the file that uses each explains its layout. */
#ifndef UOV_SIMD_WORK_H
#define UOV_SIMD_WORK_H

#include "uov/parts/matrix.h"

/* An entry fills a vector, or half of one that has masks, GF(16) is unpacked in whole vectors, and the solver
 * numbers its rows in seven bits. Below 40 equations, the tiles can outgrow pqov.h's limit on the heap. Other
 * sets are left to another backend. */
#define UOV_BACKEND_SERVES                                                                                   \
    (UOV_M / UOV_PER_BYTE >= VEC_LEAST_BYTES && UOV_M >= 40 && UOV_M <= 128 &&                               \
     (UOV_Q == 256 || (UOV_M % (2 * VEC_LEAST_BYTES) == 0 && UOV_V % 32 == 0)))

/* Signing and verifying. */

#define SWEEP_MAX MAX_OF(SWEEP_ROWS, SWEEP_EQUAL_ROWS)

typedef struct {
    uov_row_buffer row[SWEEP_MAX];
} uov_stream_rows;

typedef struct {
    _Alignas(CACHE_LINE) uint8_t sum[PADDED(UOV_V_ROW_BYTES)];
    gf_factor factors[UOV_V];
} product_work;

typedef struct {
    _Alignas(CACHE_LINE) uint8_t groups[SOLVER_BYTES(UOV_M, UOV_M + 1)];
    uint8_t pivot_rows[UOV_M];
} solve_work;

typedef struct {
    uint8_t columns[UOV_M_ROW_BYTES];
    uint8_t pivot_rows[UOV_M];
} uov_inverse;

typedef struct {
    _Alignas(CACHE_LINE) uint8_t groups[SOLVER_BYTES(UOV_M, 2 * UOV_M)];
} uov_invert_work;

typedef struct {
    _Alignas(CACHE_LINE) uint8_t group[SOLVER_BYTES(UOV_M, 1)];
    gf_factor factors[UOV_M];
    uint8_t y[PADDED(UOV_ENTRY_BYTES)];
} uov_apply_inverse_work;

typedef struct {
    gf_factor factors[UOV_M];
} uov_oil_work;

typedef union {
    product_work product;
    solve_work solve;
} uov_sign_work;

/* How many sums of entries fit in registers at once. */
#define COMBINATIONS MIN_OF(4, COMBINATION_VECTORS / VECTORS(UOV_ENTRY_BYTES))

typedef struct {
    product_work product;
    gf_factor oil[COMBINATIONS * UOV_V];
    uint8_t u[UOV_V_ROW_BYTES];
} uov_seed_work;

typedef struct {
    _Alignas(CACHE_LINE) uint8_t sum[PADDED(UOV_V_ROW_BYTES)];
    _Alignas(CACHE_LINE) gf_factor factors[UOV_N];
} uov_evaluate_work;

/* Key generation. */

/* Beside the look-up tables, a tile of the widest vectors would take a small set past pqov.h's limit on the
 * heap. */
#define TILE_VECTORS                                                                                         \
    (VEC_BYTES == 64 && GF_BLOCK_DEPTH == 1 && UOV_Q == 256 && UOV_M < 64 ? 1 : MOST_TILE_VECTORS)

/* A strip is a few entries side by side: the fewest that fill at least 192 bytes of vectors to 98%. */
#define STRIP_FITS(g)                                                                                        \
    ((g)*UOV_ENTRY_BYTES >= 192 && PADDED((g)*UOV_ENTRY_BYTES) * 49 <= (g)*UOV_ENTRY_BYTES * 50)
enum {
    STRIP_ENTRIES = STRIP_FITS(2)   ? 2
                    : STRIP_FITS(3) ? 3
                    : STRIP_FITS(4) ? 4
                    : STRIP_FITS(5) ? 5
                    : STRIP_FITS(6) ? 6
                    : STRIP_FITS(7) ? 7
                                    : 8
};
/* A strip's last tile may reach past its end. */
#define STRIP_BYTES (PADDED(STRIP_ENTRIES * UOV_ENTRY_BYTES) + MAX_OF(TILE_VECTORS - 2, 0) * VEC_BYTES)

#define DATA_PLANES (UOV_Q == 16 ? 2 : 3)
#define OIL_PLANES (UOV_Q == 16 ? 1 : 3)
#define OIL_PAIRS DIV_UP(UOV_M, 2)
#define TILE_ROWS (TILE_STEPS * GF_BLOCK_DEPTH) /* of the strip, in one turn of the innermost loop */
#define STEPS_FOR(rows) (ROUND_UP(rows, TILE_ROWS) / GF_BLOCK_DEPTH)
#define TILE_BYTES ((size_t)TILE_VECTORS * VEC_BYTES)

/* What oil_product.h needs for tiles of so many rows, and so many pairs of columns. */
#define TILE_ROOM(rows, pairs)                                                                               \
    struct {                                                                                                 \
        _Alignas(CACHE_LINE) uint8_t panel[DATA_PLANES * STEPS_FOR(rows)][TILE_BYTES];                       \
        uint8_t sums[DATA_PLANES * (pairs)][TILE_BYTES];                                                     \
        gf_block blocks[OIL_PLANES * (pairs)*STEPS_FOR(rows)];                                               \
    }

typedef struct {
    _Alignas(CACHE_LINE) uint8_t strip[ROUND_UP(UOV_V, TILE_ROWS)][STRIP_BYTES];
    uint8_t product[2 * OIL_PAIRS][STRIP_BYTES];
    TILE_ROOM(UOV_V, OIL_PAIRS) tiles;
} uov_derive_secret_work;

typedef struct {
    uov_derive_secret_work strips;
    uov_row_buffer row;
    uint8_t T[UOV_P2_BYTES];
} uov_derive_public_work;

/* Prepared keys. */

_Static_assert(SLAB_VECTORS % TILE_VECTORS == 0, "a batch multiplies a slab in whole tiles");
#define SLAB_BYTES ((size_t)SLAB_VECTORS * VEC_BYTES)
/* A slab's rows are a multiple of this: buckets take two at a time, and batches those of a tile's turn. */
#define SLAB_ROW_STEP ROUND_UP(TILE_ROWS, 2)
#define UOV_ROW_MARGIN SLAB_BYTES
/* Adding whole rows with equal scalars is quicker than any pass over slabs. */
#define UOV_VERIFIER_KEEPS_ORDER (SWEEP_EQUAL_ROWS > 1)

typedef struct {
    _Alignas(CACHE_LINE) uint8_t sum[ROUND_UP(UOV_N * UOV_ENTRY_BYTES, SLAB_BYTES)];
    gf_factor factors[UOV_N + SLAB_ROW_STEP - 1];
} uov_prepared_work;

#define SLAB_BUCKETS (SWEEP_EQUAL_ROWS > 1 ? 16 : 1)

typedef struct {
    _Alignas(CACHE_LINE) uint8_t by_value[SLAB_BUCKETS][SLAB_BYTES];
    uint8_t weighed[SLAB_BYTES];
} slab_buckets;

typedef struct {
    slab_buckets buckets;
    uint8_t sum[ROUND_UP((size_t)UOV_N * UOV_COMPRESSED_BYTES, SLAB_BYTES)];
    gf_factor factors[UOV_N + SLAB_ROW_STEP - 1];
} uov_compressed_work;

#define UOV_SHRINK_STEP VEC_BYTES

typedef struct {
    /* For each byte of an entry and each byte of its image, room for a gf_map. */
    _Alignas(CACHE_LINE) uint8_t maps[UOV_ENTRY_BYTES][UOV_CHECK_BYTES][2 * VEC_BYTES];
} uov_shrink_work;

/* Batches. */

#define UOV_KECCAK_STATES (VEC_BYTES / 8)
#define UOV_SYSTEMS_IN_STEP VEC_LANES

typedef struct {
    _Alignas(CACHE_LINE) uint8_t groups[UOV_SYSTEMS_IN_STEP * SOLVER_BYTES(UOV_M, UOV_M + 1)];
    uint8_t pivot_rows[UOV_SYSTEMS_IN_STEP * UOV_M];
} uov_step_work;

/* A row of n entries takes an odd number of cache lines, so that a tile's rows do not all compete for one set
 * of the cache. */
#define BATCH_ROW_BYTES(entry_bytes)                                                                         \
    (ROUND_UP(ROUND_UP((size_t)UOV_N * (entry_bytes), SLAB_BYTES), 2 * CACHE_LINE) + CACHE_LINE)

typedef struct {
    TILE_ROOM(UOV_N, UOV_BATCH / 2) tiles;
    gf_factor factors[UOV_N];
    _Alignas(
        CACHE_LINE) uint8_t slab[UOV_VERIFIER_KEEPS_ORDER ? ROUND_UP(UOV_N, SLAB_ROW_STEP) : 1][SLAB_BYTES];
    _Alignas(CACHE_LINE) uint8_t rows[UOV_BATCH * BATCH_ROW_BYTES(UOV_ENTRY_BYTES)];
} uov_batch_work;

#define UOV_BATCH_WORK_BYTES(count, entry_bytes)                                                             \
    (offsetof(uov_batch_work, rows) + ROUND_UP(count, 2) * BATCH_ROW_BYTES(entry_bytes))

/* The columns of O are a batch too, when they complete a check matrix. */

#define CHECK_SQUARE_BYTES ROUND_UP((size_t)UOV_M *UOV_CHECK_BYTES, TILE_BYTES)

typedef struct {
    TILE_ROOM(UOV_V, OIL_PAIRS) tiles;
    _Alignas(CACHE_LINE) uint8_t rows[2 * OIL_PAIRS][BATCH_ROW_BYTES(UOV_CHECK_BYTES)];
    uint8_t transposed[ROUND_UP(UOV_V, TILE_ROWS)][CHECK_SQUARE_BYTES];
    uint8_t square[2 * OIL_PAIRS][CHECK_SQUARE_BYTES];
    uint8_t row[UOV_ROW_MARGIN + UOV_N * UOV_CHECK_BYTES];
} uov_derive_check_work;

#endif
