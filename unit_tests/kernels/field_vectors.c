/* Every product, table and reciprocal of field/gf_vec.h, for all operands in every byte of a vector.
 * Compiled with GF_Q, and with a backend's folder and flags. */
#include "isa.h"

#include "field/gf_vec.h"
#include "field_definition.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define EACH(name, count) for (unsigned name = 0; name < (count); name++)

static uint8_t bytes[256][VEC_BYTES];
static uint8_t products[GF_Q][256], pair_products[16][256];

static const uint8_t *bytes_of(vec a) {
    static uint8_t stored[VEC_BYTES];
    vec_store(stored, a);
    return stored;
}

/* Each of the 16 factors that are prepared at once takes every value, from both halves of a lane of pairs. */
static void test_rows(unsigned turn) {
    gf_factor factors[2 * LANE_BYTES];
    uint8_t scalars[2 * LANE_BYTES];
    EACH(i, sizeof scalars) {
        scalars[i] = byte_at(i, turn);
    }
    gf_prepare_all(factors, scalars, COUNT_OF(factors));
    EACH(k, COUNT_OF(factors)) {
        const uint8_t *by_scalar = products[GF_Q == 16 ? scalars[k / 2] >> k % 2 * 4 & 15 : scalars[k]];
        const gf_scalar scalar = gf_load(&factors[k]);
        EACH(a, 256) {
            const uint8_t *start = bytes[turn];
            const uint8_t *other = bytes[a * 5 % 256];
            const gf_sum one = gf_sum_add(gf_sum_of(vec_load(start)), gf_split(vec_load(bytes[a])), scalar);
            const uint8_t *got = bytes_of(gf_sum_value(one));
            unsigned wrong = 0;
            EACH(i, VEC_BYTES) {
                wrong |= got[i] ^ start[i] ^ by_scalar[bytes[a][i]];
            }
            got = bytes_of(gf_sum_value(gf_sum_add(one, gf_split(vec_load(other)), scalar)));
            EACH(i, VEC_BYTES) {
                wrong |= got[i] ^ start[i] ^ by_scalar[bytes[a][i] ^ other[i]];
            }
            CHECK(wrong == 0);
        }
    }
}

/* Each of 16 blocks takes every value: the turn's low byte decides row 0, and its high byte row 1. */
static void test_blocks(unsigned turn) {
    gf_block blocks[LANE_BYTES];
    uint8_t pairs[2 * LANE_BYTES];
    EACH(i, sizeof pairs) {
        pairs[i] = byte_at(i, turn >> i % GF_BLOCK_DEPTH * 8);
    }
    gf_prepare_blocks(blocks, pairs);
    EACH(k, LANE_BYTES) {
        const uint8_t *rows = pairs + (size_t)k * GF_BLOCK_DEPTH;
        const vec block = gf_load_block(&blocks[k]);
        uint8_t low[16];
        uint8_t high[16] = {0};
        EACH(e, 16) {
            low[e] = pair_products[e][rows[0]];
            high[e] = GF_BLOCK_DEPTH == 2 ? pair_products[e][rows[1]] : 0;
        }
        uint8_t expected[256];
        EACH(byte, 256) {
            expected[byte] = low[byte & 15] ^ high[byte >> 4];
        }
        unsigned wrong = 0;
        EACH(a, 256) {
            const vec both = vec_load(bytes[a]);
            const uint8_t *got =
                bytes_of(gf_mul_block(GF_BLOCK_DEPTH == 2 ? both : vec_low_nibbles(both), block));
            EACH(i, VEC_BYTES) {
                wrong |= got[i] ^ expected[bytes[a][i]];
            }
        }
        CHECK(wrong == 0);
    }
}

static vec solver_product(unsigned a, solver_scalar scalar) {
    const vec elements = vec_and(vec_load(bytes[a]), vec_splat(GF_Q - 1));
    return gf_from_solver(gf_solver_mul(gf_solver_split(gf_to_solver(elements)), scalar));
}

/* Each lane has another scalar, which over GF(16) is a pair. */
static void test_solver_products(unsigned turn) {
    uint8_t scalars[VEC_BYTES];
    EACH(i, VEC_BYTES) {
        scalars[i] = byte_at(i / LANE_BYTES, turn);
    }
    const solver_scalar scalar = gf_solver_scalar(gf_to_solver(vec_load(scalars)));
    EACH(a, 256) {
        const uint8_t *got = bytes_of(solver_product(a, scalar));
        EACH(i, VEC_BYTES) {
            CHECK(got[i] == products[bytes[a][i] % GF_Q][scalars[i]]);
        }
    }
}

/* The divisor comes from each place of a lane in turn. */
static void test_solver_quotients(unsigned turn) {
    const vec divisors = gf_to_solver(vec_and(vec_load(bytes[turn]), vec_splat(GF_Q - 1)));
    EACH(place, LANE_BYTES) {
        const solver_scalar reciprocal = gf_solver_reciprocal(divisors, vec_splat((uint8_t)place));
        EACH(a, 256) {
            const uint8_t *got = bytes_of(solver_product(a, reciprocal));
            EACH(i, VEC_BYTES) {
                const unsigned divisor = bytes[turn][i - i % LANE_BYTES + place] % GF_Q;
                CHECK(divisor == 0 || products[divisor][got[i]] == bytes[a][i] % GF_Q);
            }
        }
    }
}

/* The tile product takes GF(256) as GF(16)[b] / (b^2 + b + x^3), with x as 0x5c and b as 0xa2. */
static void test_maps(unsigned a) {
    const vec input = vec_load(bytes[a]);
    EACH(i, VEC_BYTES) {
        uint8_t image = 0;
        for (unsigned bit = 0, power = 1; bit < 4; bit++, power = times(256, power, 0x5c)) {
            image ^=
                (bytes[a][i] >> bit & 1) * power ^ (bytes[a][i] >> (4 + bit) & 1) * times(256, power, 0xa2);
        }
        const vec from_tower = gf_apply(gf_map_of(MAP_FROM_TOWER), input);
        CHECK(bytes_of(from_tower)[i] == image);
        CHECK(bytes_of(gf_apply(gf_map_of(MAP_TO_TOWER), from_tower))[i] == bytes[a][i]);
        CHECK(bytes_of(gf_apply(gf_map_of(MAP_NIBBLES_TIMES_X), input))[i] == pair_products[2][bytes[a][i]]);
        CHECK(bytes_of(gf_apply(gf_map_of(MAP_NIBBLES_TIMES_NU), input))[i] == pair_products[8][bytes[a][i]]);
    }
}

#if GF_Q == 16
#define SNOVA_SET_I_K
#include "snova/parts/terms.h"
#include "snova/simd/products.h"

/* What only SNOVA uses: products byte by byte, its list of tables, and its logarithms. */
static void test_snova(unsigned turn) {
    const vec pairs = vec_load(bytes[turn]);
    const vec product =
        gf_bytewise_mul(gf_to_bytewise(vec_low_nibbles(pairs)), gf_to_bytewise(vec_high_nibbles(pairs)));
    const uint8_t *got = bytes_of(gf_from_bytewise(product));
    EACH(i, VEC_BYTES) {
        CHECK(got[i] == times(16, bytes[turn][i] & 15, bytes[turn][i] >> 4));
    }
    EACH(e, 16) {
        CHECK(((const uint8_t *)all_tables[turn])[e] == pair_products[e][turn]);
    }
    CHECK(product_var(turn & 15, (uint8_t)(turn >> 4)) == times(16, turn & 15, turn >> 4));
}
#else
#define test_snova(turn) (void)0
#endif

int main(void) {
    EACH(a, 256) {
        EACH(i, VEC_BYTES) {
            bytes[a][i] = byte_at(i, a);
        }
        EACH(b, GF_Q) {
            products[b][a] = byte_times(GF_Q, a, b);
            pair_products[b % 16][a] = byte_times(16, a, b % 16);
        }
    }
    EACH(turn, 256) {
        test_rows(turn);
        test_solver_products(turn);
        test_solver_quotients(turn);
        test_maps(turn);
        test_snova(turn);
    }
    EACH(turn, 1U << 8 * GF_BLOCK_DEPTH) {
        test_blocks(turn);
    }
    printf("backend=%s arithmetic=%s\n", PQOV_BACKEND_NAME, GF_ARITHMETIC);
    return 0;
}
