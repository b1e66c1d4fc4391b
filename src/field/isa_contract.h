/* The sizes and types of the vector arithmetic. They need no vector instructions, so any file may see them.
 * An instruction set's isa.h defines the constants, and then includes this file. */
#ifndef PQOV_VEC_TYPES_H
#define PQOV_VEC_TYPES_H

#include "compiler.h"
#include "gf.h"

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

#endif
