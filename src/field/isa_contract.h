/* What an instruction set must supply. Its folder has an isa.h, which defines the macros of the first part
 * and any of the second that it wants otherwise, and then includes this file. Nothing here needs the
 * instructions themselves, so any file may see it. A scheme defines GF_Q first.
 *
 *   ISA_COMPILES   defined if the compiler's target can have the instruction set
 *   ISA_NEEDS      the features of utils/cpu.h without which none of its code may run
 *   ISA_TARGET     what a function's target attribute must name to use it, unless the target always can
 *   VEC_BYTES      the width of a vector: 16, 32 or 64. Without it, the kernels work on machine words.
 *   VEC_HEADER     the header that defines the type vec and VEC_FUNCTIONS, which are listed below */
#ifndef PQOV_ISA_CONTRACT_H
#define PQOV_ISA_CONTRACT_H

#include "compiler.h"
#include "gf.h"

#if !defined(ISA_NEEDS) || !defined(PQOV_BACKEND_NAME) || defined(VEC_BYTES) != defined(VEC_HEADER)
#error "An isa.h includes pqov_backend_name.h and defines ISA_NEEDS, and VEC_BYTES goes with VEC_HEADER."
#endif

/* The functions between these two may use the instruction set, whatever the compiler's flags. */
#ifdef ISA_TARGET
#define BEGIN_ISA BEGIN_TARGET(ISA_TARGET)
#define END_ISA END_TARGET
#else
#define BEGIN_ISA
#define END_ISA
#endif

#if defined(VEC_BYTES) && VEC_BYTES == 64
#define ISA_HAS_512_BITS 1
#else
#define ISA_HAS_512_BITS 0
#endif

#ifdef VEC_BYTES
_Static_assert(VEC_BYTES == 16 || VEC_BYTES == 32 || VEC_BYTES == 64, "a vector is one, two or four lanes");

/* The second part. The defaults suit 16 registers and multiplication by look-ups, and were timed with AVX2.
 */

/* The header that defines GF_FUNCTIONS. This one needs only VEC_FUNCTIONS. */
#ifndef GF_ARITHMETIC
#define GF_ARITHMETIC "field/gf_lookup_rows.h"
#endif

/* The size of a prepared element. For look-ups it is a table for each nibble of a product. */
#ifndef GF_FACTOR_BYTES
#define GF_FACTOR_BYTES (GF_Q == 16 ? 16 : 32)
#endif

/* The size of a prepared block, and its rows. A look-up takes one nibble, and so has one row. */
#ifndef GF_BLOCK_BYTES
#define GF_BLOCK_BYTES 16
#define GF_BLOCK_DEPTH 1
#endif

/* Whether one instruction rotates 64-bit words. Otherwise Keccak moves whole bytes by a look-up. */
#ifndef VEC_ROTATES
#define VEC_ROTATES 0
#endif

/* Whether one instruction shifts a word and adds it to another, which makes a rotation two. */
#ifndef VEC_SHIFTS_AND_ADDS
#define VEC_SHIFTS_AND_ADDS 0
#endif

/* Whether VEC_HEADER has a quicker vec_swap_nibbles than the one in gf_common.h. */
#ifndef VEC_SWAPS_NIBBLES
#define VEC_SWAPS_NIBBLES 0
#endif

/* How many sums of products stay in registers. The other seven hold a scalar, an operand and a mask. */
#ifndef COMBINATION_VECTORS
#define COMBINATION_VECTORS 9
#endif

/* The rows that one pass adds to a long sum. Their scalars take two registers each. */
#ifndef SWEEP_ROWS
#define SWEEP_ROWS 6
#endif

/* The rows with equal public scalars that are added before one product, or 1 to do without. GF(256) has too
 * few equal scalars. */
#ifndef SWEEP_EQUAL_ROWS
#define SWEEP_EQUAL_ROWS (GF_Q == 16 ? 8 : 1)
#endif

/* Whether a sweep asks for the next rows. Several short rows at a time defeat the hardware's prefetchers. */
#ifndef SIGN_FETCHES_AHEAD
#define SIGN_FETCHES_AHEAD 1
#endif

/* The same when verifying, where the key is more often not in a cache. */
#ifndef VERIFY_FETCHES_AHEAD
#define VERIFY_FETCHES_AHEAD 1
#endif

/* A tile of a matrix product is so many vectors wide... */
#ifndef MOST_TILE_VECTORS
#define MOST_TILE_VECTORS 3
#endif

/* ...and is multiplied by so many pairs of columns at once. Nine sums leave room for the tile and a block. */
#ifndef TILE_PAIRS
#define TILE_PAIRS 3
#endif

/* The products that are added to a sum at once: 2 if an instruction can XOR three vectors. */
#ifndef TILE_STEPS
#define TILE_STEPS 1
#endif

/* The width of a slab of a prepared key, in whole tiles. A wider one has more zeros below the diagonal, and a
 * narrower one loads each scalar more often. */
#ifndef SLAB_VECTORS
#define SLAB_VECTORS 6
#endif

/* How many bytes ahead a pass over a slab asks for the key, or 0. */
#ifndef SLAB_FETCH_AHEAD
#define SLAB_FETCH_AHEAD 2048
#endif

/* The solver makes the scalars of so many vectors before it uses any. Over GF(256) their tables take long to
 * make, and need registers of their own. */
#ifndef SOLVER_RUN
#define SOLVER_RUN (GF_Q == 256 ? 16 : 1)
#endif

#define LANE_BYTES 16
#define VEC_LANES (VEC_BYTES / LANE_BYTES)
/* The fewest bytes that a loop can work on. Wider vectors have masks. */
#define VEC_LEAST_BYTES MIN_OF(VEC_BYTES, 32)
#define VECTORS(bytes) DIV_UP((size_t)(bytes), VEC_BYTES)
#define PADDED(bytes) ROUND_UP((size_t)(bytes), VEC_BYTES)

/* An element prepared for multiplying vectors. */
typedef struct {
    uint8_t bytes[GF_FACTOR_BYTES];
} gf_factor;

/* A GF_BLOCK_DEPTH by 2 matrix over GF(16), prepared likewise. */
typedef struct {
    uint8_t bytes[GF_BLOCK_BYTES];
} gf_block;

/* Room for this many columns of a system in the layout of elimination.h. */
#define SOLVER_BYTES(rows, columns)                                                                          \
    (ROUND_UP(DIV_UP(columns, GF_PER_BYTE), VEC_LANES) * ROUND_UP(rows, LANE_BYTES))

/* The functions that VEC_HEADER must define. gf_vec.h has the compiler check each. A vector is one or more
 * lanes of 16 bytes, no address need be aligned, and none of these may take a time that depends on its
 * operands. */
/* clang-format off */
#define VEC_FUNCTIONS(each) \
    each(vec, vec_load, const uint8_t *) \
    each(void, vec_store, uint8_t *, vec) \
    /* The same 16 bytes into every lane, and the first lane into memory. */ \
    each(vec, vec_load_lane, const uint8_t *) \
    each(void, vec_store_lane, uint8_t *, vec) \
    /* Lane k from or to bytes + k stride. The load reads only the first count lanes, at least one. */ \
    /* gf_common.h supplies these two for one lane. */ \
    each(vec, vec_load_lanes, const uint8_t *bytes, size_t stride, size_t count) \
    each(void, vec_store_lanes, uint8_t *bytes, size_t stride, vec) \
    /* Zeros for the first skip bytes. gf_common.h supplies it up to 32 bytes; above, those are not read. */ \
    each(vec, vec_load_after, const uint8_t *, size_t skip) \
    each(vec, vec_splat, uint8_t) \
    /* Bytes 0 to 7 of every lane from low and the others from high, least significant first. */ \
    each(vec, vec_lane_of, uint64_t high, uint64_t low) \
    /* Byte by byte, without signs. A comparison gives all ones or zero. */ \
    each(vec, vec_xor, vec, vec) \
    each(vec, vec_and, vec, vec) \
    each(vec, vec_or, vec, vec) \
    each(vec, vec_add, vec, vec) \
    each(vec, vec_min, vec, vec) \
    each(vec, vec_equal, vec, vec) \
    /* All ones in the bytes whose bit 7 is set. */ \
    each(vec, vec_top_bits, vec) \
    /* a where the mask is all ones, and b where it is zero. */ \
    each(vec, vec_select, vec mask, vec a, vec b) \
    /* A nibble of each byte as a number below 16; and such numbers moved into the high nibbles. */ \
    each(vec, vec_low_nibbles, vec) \
    each(vec, vec_high_nibbles, vec) \
    each(vec, vec_raise_nibbles, vec) \
    /* Transposes each 2 by 2 block of nibbles: a gets both low ones, and b both high ones. */ \
    /* gf_common.h supplies it, unless VEC_SWAPS_NIBBLES is set. */ \
    each(void, vec_swap_nibbles, vec *a, vec *b) \
    /* Within each lane, table[index] for an index below 16, and zero for one from 128 on. */ \
    each(vec, vec_lookup, vec table, vec index) \
    /* Within each lane, the first (0) or second (1) halves of both, interleaved in units of so many bits. */ \
    each(vec, vec_zip8, vec, vec, int half) \
    each(vec, vec_zip16, vec, vec, int half) \
    each(vec, vec_zip32, vec, vec, int half) \
    each(vec, vec_zip64, vec, vec, int half) \
    /* The even lanes of first, and any odd ones of second. */ \
    each(vec, vec_lanes, vec first, vec second) \
    /* The same for halves of 32 bytes, and the second half moved down. gf_common.h supplies them below 64. */ \
    each(vec, vec_halves, vec first, vec second) \
    each(vec, vec_second_half, vec) \
    /* The smallest byte of lane 0, in every byte. */ \
    each(vec, vec_smallest, vec) \
    /* Makes the compiler hold a value in a register here, and not load it again or spill a long sum. */ \
    each(vec, vec_pin, vec)

/* With 64 bytes there are two more: the first 32 and the last 32 of len bytes, from 32 to 63. */
#define WIDE_VEC_FUNCTIONS(each) \
    each(vec, vec_load_ends, const uint8_t *, size_t len) \
    each(void, vec_store_ends, uint8_t *, vec, size_t len)

/* The functions that GF_ARITHMETIC must define, with the types that they name. */
#define GF_FUNCTIONS(each) \
    /* 16 factors, from the 16 elements that every lane holds; and one of them in registers. */ \
    each(void, gf_prepare, gf_factor *out, vec elements) \
    each(gf_scalar, gf_load, const gf_factor *) \
    /* Packed elements, made ready for any number of products. */ \
    each(gf_operand, gf_split, vec) \
    /* A vector plus any number of products, which may be reduced only at the end. */ \
    each(gf_sum, gf_sum_of, vec) \
    each(gf_sum, gf_sum_add, gf_sum, gf_operand, gf_scalar) \
    each(vec, gf_sum_value, gf_sum) \
    /* A linear map of each byte, from the images of bit 7 down to bit 0. */ \
    each(gf_map, gf_map_of, uint64_t images) \
    each(vec, gf_apply, gf_map, vec) \
    /* A block gives two or four products in GF(16) for each byte. A pair is two elements in a byte, and */ \
    /* each of the 16 blocks has GF_BLOCK_DEPTH pairs as its rows. The product is the low nibble times */ \
    /* row 0 plus the high nibble times row 1. Without a row 1, the high nibble must be zero. */ \
    each(void, gf_prepare_blocks, gf_block *out, const uint8_t *pairs) \
    each(vec, gf_load_block, const gf_block *) \
    each(vec, gf_mul_block, vec, vec block) \
    /* The solver needs a new scalar for every few products, and has a form of its own in which those are */ \
    /* cheap. Zero and one are the same in it. Over GF(16) a scalar is a pair, and an operand has one */ \
    /* element in a byte. */ \
    each(vec, gf_to_solver, vec) \
    each(vec, gf_from_solver, vec) \
    /* The scalar of a vector that fills each lane with one byte; and that of 1 / a[index]. */ \
    each(solver_scalar, gf_solver_scalar, vec) \
    each(solver_scalar, gf_solver_reciprocal, vec a, vec index) \
    each(solver_operand, gf_solver_split, vec) \
    each(vec, gf_solver_mul, solver_operand, solver_scalar) \
    /* Two vectors over GF(16), each with an element in a byte, are made ready and then multiplied byte by */ \
    /* byte. The products may be added up before they are turned back. */ \
    each(vec, gf_to_bytewise, vec) \
    each(vec, gf_bytewise_mul, vec, vec) \
    each(vec, gf_from_bytewise, vec)
/* clang-format on */

#endif

#endif
