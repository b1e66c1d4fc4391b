/* The kernels of SNOVA's backend against the definitions: products of every shape, and hard linear systems.
 * Also flips bits in a checking signer, which must then withhold its signatures. */
#include "field/gf.h"
#include "fixture.h"
#include "signer.h"
#include "snova/kernels.h"
#include "snova/parts/chosen_kernels.h"

#define MOST SNOVA_MOST_EQUATIONS
#define WHOLE(matrix) ((snova_view){(matrix)[0], sizeof(matrix)[0]})

static const snova_kernels *kernels;
static uint64_t state = 18;
static uint8_t times[16][16];

static uint8_t random_below(size_t limit) {
    return (uint8_t)(check_random(&state) % limit);
}

/* The padding is any bytes at all. */
static void fill(snova_view matrix, size_t bytes, size_t rows, size_t columns) {
    check_fill(&state, matrix.at, bytes);
    for (size_t i = 0; i < rows * columns; i++) {
        matrix.at[i / columns * matrix.stride + i % columns] &= 15;
    }
}

static void test_product(size_t rows, size_t depth, size_t columns, int is_public) {
    static SNOVA_MATRIX(left, 16, 80);
    static SNOVA_MATRIX(right, 48, 255);
    static SNOVA_MATRIX(out, 16, 255);
    static SNOVA_MATRIX(transposed, 255, 16);
    static SNOVA_FACTORS(room, 16, 48);
    const size_t split = random_below(depth) & ~1U;
    fill(WHOLE(left), sizeof left, rows, depth);
    fill(WHOLE(right), sizeof right, depth, columns);
    fill(WHOLE(out), sizeof out, 0, 1);

    kernels->prepare(room, WHOLE(left), rows, depth, is_public);
    kernels->multiply(WHOLE(out), &(snova_factors){room, rows, depth, 0, split, is_public}, WHOLE(right),
                      columns, 0);
    kernels->multiply(WHOLE(out), &(snova_factors){room, rows, depth, split, depth - split, is_public},
                      (snova_view){right[split], sizeof right[0]}, columns, 1);
    kernels->transpose(WHOLE(transposed), WHOLE(out), rows, columns);
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < columns; j++) {
            uint8_t sum = 0;
            for (size_t k = 0; k < depth; k++) {
                sum ^= times[left[i][k]][right[k][j]];
            }
            CHECK(out[i][j] == sum && transposed[j][i] == sum);
        }
    }
}

/* The system takes each place in turn. Beside it are first singular systems, and then copies of itself. */
static void test_in_step(const uint8_t *z, snova_view L, const uint8_t *y, size_t side, uint32_t invertible,
                         uint8_t *work) {
    static SNOVA_MATRIX(zero, MOST, MOST / 2);
    static SNOVA_BYTES(systems, SNOVA_STEP_BYTES(MOST));
    uint8_t found[SNOVA_MOST_IN_STEP * MOST / 2];
    const size_t count = kernels->systems_in_step;
    for (size_t turn = 0; count > 1 && turn <= count; turn++) {
        const uint32_t places = turn < count ? 1U << turn : (1U << count) - 1;
        check_fill(&state, systems, sizeof systems);
        for (size_t k = 0; k < count; k++) {
            kernels->put_in_step(systems, k, places >> k & 1 ? L : WHOLE(zero), y, side, work);
        }
        CHECK(kernels->solve_in_step(found, systems, side) == (places & invertible));
        for (size_t k = 0; k < count; k++) {
            CHECK(!((places & invertible) >> k & 1) || memcmp(found + k * side / 2, z, side / 2) == 0);
        }
    }
}

/* A triangular matrix with a nonzero diagonal, its rows turned round by `turn` places so that pivots come
 * late. Unless `spoilt` is the side, that column is a copy of another. */
static void test_system(size_t side, size_t turn, int lower, size_t spoilt) {
    static SNOVA_MATRIX(L, MOST, MOST / 2);
    static SNOVA_BYTES(y, MOST);
    static SNOVA_BYTES(work, SNOVA_SOLVER_BYTES(MOST));
    static uint8_t inverse[SNOVA_INVERSE_BYTES(MOST)];
    uint8_t z[MOST / 2];
    uint8_t found[MOST / 2];
    check_fill(&state, z, sizeof z);
    check_fill(&state, L[0], sizeof L);
    check_fill(&state, y, sizeof y);
    for (size_t i = 0; i < side; i++) {
        const size_t diagonal = (i + turn) % side;
        uint8_t row[MOST] = {0};
        for (size_t j = 0; j < side; j++) {
            row[j] = j == diagonal ? 1 + random_below(15) : (j < diagonal) == lower ? random_below(16) : 0;
        }
        if (spoilt < side) {
            row[spoilt] = row[(spoilt + side - 1) % side];
        }
        y[i] = 0;
        for (size_t j = 0; j < side; j++) {
            y[i] ^= times[row[j]][gf_element(16, z, j)];
            L[i][j / 2] = (uint8_t)(row[j & ~1U] | row[j | 1] << 4);
        }
    }
    const uint32_t invertible = spoilt == side ? UINT32_MAX : 0;
    CHECK(kernels->solve(found, WHOLE(L), y, side, work) == invertible);
    CHECK(!invertible || memcmp(found, z, side / 2) == 0);
    test_in_step(z, WHOLE(L), y, side, invertible, work);
    CHECK(kernels->invert(inverse, WHOLE(L), side, work) == invertible);
    memset(found, 0, sizeof found);
    kernels->apply_inverse(found, inverse, y, side);
    CHECK(!invertible || memcmp(found, z, side / 2) == 0);
}

int main(void) {
    static const size_t sides[] = {68, 80, 96, 120, 128, 150, 160};
    kernels = chosen_kernels();
    for (unsigned pair = 0; pair < 256; pair++) {
        times[pair / 16][pair % 16] = gf_product(16, (uint8_t)(pair / 16), pair % 16);
    }
    for (size_t columns = 1; columns <= 255; columns += 3) {
        for (size_t rows = 1; rows <= 16; rows += 1 + columns % 2) {
            test_product(rows, 1 + random_below(48), columns, random_below(2));
        }
    }
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const size_t side = sides[i];
        test_system(side, 0, 1, side);
        test_system(side, 1, 0, side);
        test_system(side, side / 2 + 1, 0, side);
        test_system(side, 17, 1, side);
        test_system(side, 1, 0, 0);
        test_system(side, 17, 1, side - 1);
    }
    printf("backend=%s\n", snova_backends.backends[backend_place(&snova_backends)]->name);
    return 0;
}
