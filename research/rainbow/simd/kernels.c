/* Rainbow on any vector backend: a lane is a vector. */
#include "params.h"

#define MOST_SIDE O2
#include "field/transpose.h"
#include "solver.h"

/* As plain words, so that C's operators work on every instruction set's vectors. */
typedef uint64_t lane __attribute__((vector_size(VEC_BYTES)));
typedef gf_map byte_map;

#define lane_load(bytes) ((lane)vec_pin(vec_load(bytes)))
#define lane_store(bytes, value) vec_store(bytes, (vec)(value))
#define lane_mask(bit) ((lane)vec_splat((uint8_t)ct_barrier(0 - (size_t)(bit))))
#define map_of gf_map_of
#define map_apply(map, value) ((lane)gf_apply(map, (vec)(value)))

/* 16 by 16 bytes. */
static void transpose_tile(uint8_t *out, size_t out_stride, const uint8_t *in, size_t in_stride) {
    vec columns[LANE_BYTES];
    vec_load_columns(columns, in, in_stride, 1);
    UNROLL
    for (size_t j = 0; j < LANE_BYTES; j++) {
        vec_store_lane(out + j * out_stride, columns[j]);
    }
}

#include "keygen.h"
#include "sign.h"
