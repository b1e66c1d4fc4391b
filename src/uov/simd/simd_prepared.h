/* Vector kernels for prepared keys.
 *
 * A prepared matrix is cut into slabs, each SLAB_BYTES wide, and stored slab by slab: every row that reaches
 * the slab, with zeros below the diagonal. So a product reads one aligned stream and sums in registers. The
 * slabs end where the rows do, which leaves the partly empty one on the left, where it has the fewest rows.
 *
 * Splitting the nibbles in advance would double the matrix. That gains a tenth while it fits the second-level
 * cache, and loses more when it does not. */
#include "entries.h"
#include "uov/parts/prepared_kernels.h"

#include "field/transpose.h"

#include <string.h>

#define WIDTH_FOR(entry_bytes) ROUND_UP((size_t)UOV_N *(entry_bytes), SLAB_BYTES)
#define WIDTH_OF(kind)                                                                                       \
    UOV_BY_ENTRY(kind, WIDTH_FOR(UOV_COMPRESSED_BYTES), WIDTH_FOR(UOV_CHECK_BYTES),                          \
                 WIDTH_FOR(UOV_ENTRY_BYTES))
#define MARGIN_OF(kind) (WIDTH_OF(kind) - UOV_N * UOV_ENTRY_BYTES_OF(kind))

/* The rows that have an entry before this byte of the width, and then a few that may be zero there. */
static size_t rows_before(uov_matrix_kind kind, size_t byte) {
    const size_t end = MAX_OF(byte, MARGIN_OF(kind)) - MARGIN_OF(kind);
    const size_t columns = UOV_BY_ENTRY(kind, DIV_UP(end, UOV_COMPRESSED_BYTES), DIV_UP(end, UOV_CHECK_BYTES),
                                        DIV_UP(end, UOV_ENTRY_BYTES));
    return ROUND_UP(MIN_OF(columns, UOV_ROWS_OF(kind)), SLAB_ROW_STEP);
}

/* Those of the slab that starts at this byte. */
static size_t slab_rows(uov_matrix_kind kind, size_t at) {
    return rows_before(kind, at + SLAB_BYTES);
}

size_t uov_prepared_bytes(uov_matrix_kind kind) {
    size_t rows = 0;
    for (size_t at = 0; at < WIDTH_OF(kind); at += SLAB_BYTES) {
        rows += slab_rows(kind, at);
    }
    return rows * SLAB_BYTES;
}

void uov_prepare_row(uint8_t *matrix, uov_matrix_kind kind, size_t i, const uint8_t *row) {
    const int is_last = i + 1 == UOV_ROWS_OF(kind);
    row -= MARGIN_OF(kind);
    for (size_t at = 0, rows; at < WIDTH_OF(kind); at += SLAB_BYTES, matrix += rows * SLAB_BYTES) {
        rows = slab_rows(kind, at);
        if (i < rows) {
            UNROLL
            for (size_t k = 0; k < SLAB_BYTES; k += VEC_BYTES) {
                vec_store(matrix + i * SLAB_BYTES + k, vec_load(row + at + k));
            }
            if (is_last) {
                memset(matrix + (i + 1) * SLAB_BYTES, 0, (rows - i - 1) * SLAB_BYTES);
            }
        }
    }
}

/* One copy for all the kernels of prepared keys, which keeps a verifier small. */
static NO_INLINE void prepare_factors(gf_factor *factors, const uint8_t *x, size_t count) {
    gf_prepare_all(factors, x, count);
}

/* Factors for the elements of x, and more for the rows of zeros. */
INLINE void prepare_row_factors(gf_factor *factors, const uint8_t *x, size_t count) {
    prepare_factors(factors, x, count);
    memset(factors + count, 0, (SLAB_ROW_STEP - 1) * sizeof *factors);
}

/* Unless step is 0, each vector of the slab has zeros in so many more of the last rows than the next one has,
 * and those are skipped. */
INLINE void sum_slab_with_steps(uint8_t *out, const uint8_t *slab, const gf_factor *factors, size_t rows,
                                size_t step) {
    const gf_factor *const first_factor = factors;
    const size_t stretches = step == 0 ? 1 : SLAB_VECTORS;
    gf_sum sum[SLAB_VECTORS];
    UNROLL
    for (size_t w = 0; w < SLAB_VECTORS; w++) {
        sum[w] = gf_sum_of(vec_splat(0));
    }
    UNROLL
    for (size_t first = 0; first < stretches; first++) {
        const gf_factor *end = first_factor + rows - MIN_OF(rows, (SLAB_VECTORS - 1 - first) * step);
        for (; factors < end; factors++, slab += SLAB_BYTES) {
            const gf_scalar scalar = gf_load(factors);
            fetch_soon(slab, SLAB_FETCH_AHEAD, SLAB_FETCH_AHEAD ? SLAB_BYTES : 0);
            UNROLL
            for (size_t w = 0; w < SLAB_VECTORS; w++) {
                if (w >= first) {
                    sum[w] = gf_sum_add(sum[w], gf_split(vec_pin(vec_load(slab + w * VEC_BYTES))), scalar);
                }
            }
        }
    }
    UNROLL
    for (size_t w = 0; w < SLAB_VECTORS; w++) {
        vec_store(out + w * VEC_BYTES, gf_sum_value(sum[w]));
    }
}

static NO_INLINE void sum_slab(uint8_t *out, const uint8_t *slab, const gf_factor *factors, size_t rows) {
    sum_slab_with_steps(out, slab, factors, rows, 0);
}

/* Its entries are so short that a quarter of a check matrix can be zeros below the diagonal. */
static NO_INLINE void sum_check_slab(uint8_t *out, const uint8_t *slab, const gf_factor *factors,
                                     size_t rows) {
    sum_slab_with_steps(out, slab, factors, rows, VEC_BYTES / UOV_CHECK_BYTES);
}

/* Writes x^T matrix at sum, from the factors of x, and returns where its first entry is. */
INLINE const uint8_t *sum_slabs(uint8_t *sum, const uint8_t *matrix, uov_matrix_kind kind,
                                const gf_factor *factors) {
    for (size_t at = 0; at < WIDTH_OF(kind); at += SLAB_BYTES) {
        const size_t rows = slab_rows(kind, at);
        (kind == UOV_CHECK_MATRIX ? sum_check_slab : sum_slab)(sum + at, matrix, factors, rows);
        matrix += rows * SLAB_BYTES;
    }
    return sum + MARGIN_OF(kind);
}

/* The sum of each bucket's vector at this offset, times the bucket's number. */
INLINE vec weigh_buckets(const slab_buckets *buckets, size_t at) {
    vec folded[16];
    vec sum = vec_splat(0);
    UNROLL
    for (size_t value = 0; value < 16; value++) {
        folded[value] = vec_load(buckets->by_value[value % SLAB_BUCKETS] + at);
    }
    UNROLL
    for (size_t bit = 8; bit > 0; bit /= 2) {
        sum = bit == 8 ? sum : gf_apply(gf_map_of(MAP_NIBBLES_TIMES_X), sum);
        UNROLL
        for (size_t value = 0; value < bit; value++) {
            sum = vec_xor(sum, folded[bit + value]);
            folded[value] = vec_xor(folded[value], folded[bit + value]);
        }
    }
    return sum;
}

/* A public scalar of GF(16) can choose a bucket to add its row to, and only the buckets are multiplied. They
 * are not emptied between slabs: what they weighed before is taken off again. */
static NO_INLINE void bucket_slab_var(uint8_t *out, const uint8_t *slab, const uint8_t *s, size_t rows,
                                      slab_buckets *buckets) {
    for (const uint8_t *end = s + rows / 2; s < end; s++) {
        UNROLL
        for (unsigned nibble = 0; nibble < 2; nibble++, slab += SLAB_BYTES) {
            uint8_t *bucket = buckets->by_value[*s >> 4 * nibble & (SLAB_BUCKETS - 1)];
            UNROLL
            for (size_t at = 0; at < SLAB_BYTES; at += VEC_BYTES) {
                vec_store(bucket + at, vec_xor(vec_load(bucket + at), vec_load(slab + at)));
            }
        }
    }
    for (size_t at = 0; at < SLAB_BYTES; at += VEC_BYTES) {
        const vec weight = weigh_buckets(buckets, at);
        vec_store(out + at, vec_xor(weight, vec_load(buckets->weighed + at)));
        vec_store(buckets->weighed + at, weight);
    }
}

INLINE const uint8_t *bucket_slabs_var(uint8_t *sum, const uint8_t *matrix, const uint8_t *s,
                                       slab_buckets *buckets) {
    memset(buckets, 0, sizeof *buckets);
    for (size_t at = 0; at < WIDTH_OF(UOV_COMPRESSED_MATRIX); at += SLAB_BYTES) {
        const size_t rows = slab_rows(UOV_COMPRESSED_MATRIX, at);
        bucket_slab_var(sum + at, matrix, s, rows, buckets);
        matrix += rows * SLAB_BYTES;
    }
    return sum + MARGIN_OF(UOV_COMPRESSED_MATRIX);
}

/* From vinegar^T P1 and L, side by side. */
static NO_INLINE void finish_system(uov_system *system, const uint8_t *sum, const gf_factor *vinegar) {
    memset(system->y, 0, UOV_ENTRY_BYTES);
    add_combination(system->y, sum, vinegar, UOV_V, UOV_ENTRY_BYTES);
    memcpy(system->L, sum + UOV_V_ROW_BYTES, UOV_M_ROW_BYTES);
}

void uov_system_from_prepared(uov_system *system, const uint8_t *vinegar, const uint8_t *matrix,
                              uov_prepared_work *work) {
    prepare_row_factors(work->factors, vinegar, UOV_V);
    finish_system(system, sum_slabs(work->sum, matrix, UOV_SECRET_MATRIX, work->factors), work->factors);
}

void uov_evaluate_prepared_var(uint8_t value[UOV_ENTRY_BYTES], const uint8_t *s, const uint8_t *matrix,
                               uov_prepared_work *work) {
    prepare_row_factors(work->factors, s, UOV_N);
    const uint8_t *entries = sum_slabs(work->sum, matrix, UOV_PUBLIC_MATRIX, work->factors);
    memset(value, 0, UOV_ENTRY_BYTES);
    add_combination(value, entries, work->factors, UOV_N, UOV_ENTRY_BYTES);
}

/* A combination of the entries of a compressed matrix. */
INLINE gf_sum add_lanes(gf_sum sum, const uint8_t *entries, const gf_factor *factors, size_t count) {
    _Static_assert(UOV_COMPRESSED_BYTES == LANE_BYTES, "an entry is a lane");
    for (size_t j = 0; j < count; j++) {
        sum = gf_sum_add(sum, gf_split(vec_load_lane(entries + j * LANE_BYTES)), gf_load(factors + j));
    }
    return sum;
}

/* From s^T times a compressed matrix, and the factors of s, which it overwrites. */
static NO_INLINE void finish_compressed(uint8_t value[UOV_COMPRESSED_BYTES], const uint8_t *entries,
                                        gf_factor *factors, const uint8_t *t, const uint8_t *C) {
    const gf_sum C_P = add_lanes(gf_sum_of(vec_splat(0)), entries, factors, UOV_N);
    prepare_factors(factors, t, UOV_M);
    vec_store_lane(value, gf_sum_value(add_lanes(C_P, C, factors, UOV_M)));
}

void uov_evaluate_compressed_var(uint8_t value[UOV_COMPRESSED_BYTES], const uint8_t *s, const uint8_t *matrix,
                                 const uint8_t *t, const uint8_t *C, uov_compressed_work *work) {
    prepare_row_factors(work->factors, s, UOV_N);
    const uint8_t *entries = SLAB_BUCKETS > 1
                                 ? bucket_slabs_var(work->sum, matrix, s, &work->buckets)
                                 : sum_slabs(work->sum, matrix, UOV_COMPRESSED_MATRIX, work->factors);
    finish_compressed(value, entries, work->factors, t, C);
}

void uov_start_shrinking(uov_shrink_work *work, const uov_check_images *images) {
    _Static_assert(sizeof(gf_map) <= sizeof work->maps[0][0], "a map must fit");
    for (size_t k = 0; k < UOV_ENTRY_BYTES; k++) {
        for (size_t r = 0; r < UOV_CHECK_BYTES; r++) {
            uint64_t of_bits = 0;
            for (size_t bit = 0; bit < 8; bit++) {
                of_bits |= (uint64_t)images->of_bit[k][bit][r] << 8 * bit;
            }
            *(gf_map *)work->maps[k][r] = gf_map_of(of_bits);
        }
    }
}

/* Adds what count bytes of each entry, from byte first on, contribute to each byte of its image. */
INLINE void add_images(vec sum[UOV_CHECK_BYTES], const uint8_t *entries, size_t first, size_t count,
                       const uov_shrink_work *work) {
    vec bytes[LANE_BYTES];
    vec_load_columns(bytes, entries + first, UOV_ENTRY_BYTES, VEC_LANES);
    for (size_t k = 0; k < count; k++) {
        UNROLL
        for (size_t r = 0; r < UOV_CHECK_BYTES; r++) {
            sum[r] = vec_pin(vec_xor(sum[r], gf_apply(*(const gf_map *)work->maps[first + k][r], bytes[k])));
        }
    }
}

/* The entries are transposed, so that a vector has the same byte of each and one map serves it all. */
void uov_shrink_entries(uint8_t *out, const uint8_t *entries, size_t count, const uov_shrink_work *work) {
    _Static_assert(UOV_CHECK_BYTES == 4, "two rounds of zips put the images together");
    for (size_t j = 0; j < count; j += UOV_SHRINK_STEP) {
        vec sum[UOV_CHECK_BYTES] = {vec_splat(0), vec_splat(0), vec_splat(0), vec_splat(0)};
        for (size_t first = 0; first < UOV_ENTRY_BYTES; first += LANE_BYTES) {
            add_images(sum, entries + j * UOV_ENTRY_BYTES, first, MIN_OF(LANE_BYTES, UOV_ENTRY_BYTES - first),
                       work);
        }
        UNROLL
        for (int k = 0; k < 4; k++) {
            vec_store_lanes(
                out + j * UOV_CHECK_BYTES + (size_t)k * LANE_BYTES, (size_t)LANE_BYTES * UOV_CHECK_BYTES,
                vec_zip16(vec_zip8(sum[0], sum[1], k & 2), vec_zip8(sum[2], sum[3], k & 2), k & 1));
        }
    }
}

enum { ELEMENT_BITS = 8 / UOV_PER_BYTE };

/* Adds each of count entries of a check matrix to sums[bit], if that bit of its element of x is set. Such an
 * entry is too short to repay preparing a factor. */
INLINE void add_by_bits(vec sums[ELEMENT_BITS], const uint8_t *entries, const uint8_t *x, size_t count) {
    static const uint8_t owners[LANE_BYTES][UOV_CHECK_BYTES] = {
        {0, 0, 0, 0},     {1, 1, 1, 1},     {2, 2, 2, 2},     {3, 3, 3, 3},
        {4, 4, 4, 4},     {5, 5, 5, 5},     {6, 6, 6, 6},     {7, 7, 7, 7},
        {8, 8, 8, 8},     {9, 9, 9, 9},     {10, 10, 10, 10}, {11, 11, 11, 11},
        {12, 12, 12, 12}, {13, 13, 13, 13}, {14, 14, 14, 14}, {15, 15, 15, 15}};
    for (size_t i = 0; i < count; i += LANE_BYTES) {
        /* The last elements overlap those before, which are then left out. */
        const size_t first = MIN_OF(i, count - LANE_BYTES);
        const vec overlap = vec_splat((uint8_t)(i - first));
        const vec is_new = vec_equal(vec_min(vec_lane_positions(), overlap), overlap);
        const vec elements = vec_and(gf_load_elements(x, first), is_new);
        UNROLL
        for (size_t at = 0; at < sizeof owners; at += VEC_BYTES) {
            const vec spread = vec_lookup(elements, vec_load((const uint8_t *)owners + at));
            const vec data = vec_load(entries + first * UOV_CHECK_BYTES + at);
            UNROLL
            for (unsigned bit = 0; bit < ELEMENT_BITS; bit++) {
                const vec one = vec_splat((uint8_t)(1 << bit));
                sums[bit] = vec_xor(sums[bit], vec_and(data, vec_equal(vec_and(spread, one), one)));
            }
        }
    }
}

/* From s^T times a check matrix. */
static NO_INLINE void finish_check(uint8_t value[UOV_CHECK_BYTES], const uint8_t *entries, const uint8_t *s,
                                   const uint8_t *t, const uint8_t *C) {
    vec sums[ELEMENT_BITS];
    UNROLL
    for (size_t bit = 0; bit < ELEMENT_BITS; bit++) {
        sums[bit] = vec_splat(0);
    }
    add_by_bits(sums, C, t, UOV_M);
    add_by_bits(sums, entries, s, UOV_N);
    const gf_map times_x = gf_map_of(UOV_Q == 16 ? MAP_NIBBLES_TIMES_X : 0x1b80402010080402);
    UNROLL
    for (size_t bit = ELEMENT_BITS - 1; bit > 0; bit--) {
        sums[bit - 1] = vec_xor(sums[bit - 1], gf_apply(times_x, sums[bit]));
    }
    uint32_t words[VEC_BYTES / UOV_CHECK_BYTES];
    vec_store((uint8_t *)words, sums[0]);
    for (size_t k = 1; k < COUNT_OF(words); k++) {
        words[0] ^= words[k];
    }
    memcpy(value, words, UOV_CHECK_BYTES);
}

void uov_evaluate_check(uint8_t value[UOV_CHECK_BYTES], const uint8_t *s, const uint8_t *matrix,
                        const uint8_t *t, const uint8_t *C, uov_prepared_work *work) {
    prepare_row_factors(work->factors, s, UOV_N);
    finish_check(value, sum_slabs(work->sum, matrix, UOV_CHECK_MATRIX, work->factors), s, t, C);
}
