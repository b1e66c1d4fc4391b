/* The least time that an operation could take, from rates measured on this CPU. */
#include "floors.h"

#include "aes_ctr.h"
#include "built_sets.h"
#include "os.h"
#include "rounds.h"
#include "shake256.h"
#include "vector_code.h"

#include <stdlib.h>
#include <string.h>

#define SHAKE_RATE 136
#define KECCAK_CALLS 20
#define RATE_JOBS 9
#define MOST_OTHER_JOBS 16

typedef struct {
    const rate_loops *loops;
    uint8_t *bytes;
    size_t len;
    double products;
} probe;

static _Alignas(CACHE_LINE) uint8_t buffer[RATE_BUFFER_BYTES];

/* Each round fetches so far ahead, or not at all, and the quickest round counts. */
static int run_read(void *context, size_t number) {
    probe *p = context;
    p->loops->read(p->bytes, p->len, number / MOST_CALLS % 5 * 512);
    return 0;
}

static int run_vector_products(void *context, size_t number) {
    probe *p = context;
    (void)number;
    p->products = p->loops->vector_products(buffer);
    return 0;
}

static int run_matrix_products(void *context, size_t number) {
    probe *p = context;
    (void)number;
    p->products = p->loops->matrix_products(buffer);
    return 0;
}

static int run_permutations(void *context, size_t number) {
    probe *p = context;
    (void)number;
    p->products = p->loops->permutations(buffer);
    return 0;
}

static int run_aes(void *stream, size_t number) {
    aes_ctr_blocks(stream, buffer, number % 64 * 1024, sizeof buffer / AES_BLOCK_BYTES);
    return 0;
}

static int run_keccak(void *context, size_t number) {
    shake256 hash;
    (void)context;
    (void)number;
    shake256_init(&hash);
    return shake256_finish(&hash, buffer, KECCAK_CALLS * SHAKE_RATE);
}

static int run_randomness(void *context, size_t number) {
    (void)context;
    (void)number;
    return os_random(buffer, PQOV_SALT_BYTES);
}

static size_t public_entries(size_t set) {
    return UOV_TRIANGLE(built_sets[set].v + built_sets[set].m);
}

rates time_jobs_and_rates(job *others, size_t count, size_t set) {
    const rate_loops *loops = rate_loops_of(set);
    if (loops == NULL) {
        time_jobs(others, count);
        return (rates){0};
    }
    const pqov_alg *alg = pqov_alg_at(set * VARIANTS);
    probe pk = {loops, allocate(pqov_public_key_bytes(alg)), pqov_public_key_bytes(alg), 0};
    probe sk = {loops, pk.bytes, pqov_secret_key_bytes(alg), 0};
    probe compressed = {loops, pk.bytes, MIN_OF(pk.len, public_entries(set) * UOV_COMPRESSED_BYTES), 0};
    aes_ctr stream;
    memset(pk.bytes, 1, pk.len); /* or every page would be the system's one page of zeros */
    aes_ctr_init(&stream, buffer);

    job jobs[RATE_JOBS + MOST_OTHER_JOBS] = {{run_read, &sk, 0},
                                             {run_read, &pk, 0},
                                             {run_aes, &stream, 0},
                                             {run_vector_products, &sk, 0},
                                             {run_matrix_products, &pk, 0},
                                             {run_keccak, NULL, 0},
                                             {run_randomness, NULL, 0},
                                             {run_read, &compressed, 0},
                                             {run_permutations, &compressed, 0}};
    require(count <= MOST_OTHER_JOBS, "listing the jobs");
    for (size_t i = 0; i < count; i++) {
        jobs[RATE_JOBS + i] = others[i];
    }
    time_jobs(jobs, RATE_JOBS + count);
    for (size_t i = 0; i < count; i++) {
        others[i] = jobs[RATE_JOBS + i];
    }
    require(aes_ctr_finish(&stream) == 0, "AES");
    free(pk.bytes);
    return (rates){(double)sk.len / jobs[0].ticks,
                   (double)pk.len / jobs[1].ticks,
                   (double)compressed.len / jobs[7].ticks,
                   sizeof buffer / jobs[2].ticks,
                   sk.products / jobs[3].ticks,
                   pk.products / jobs[4].ticks,
                   jobs[5].ticks / KECCAK_CALLS,
                   jobs[6].ticks,
                   jobs[8].ticks / compressed.products};
}

/* What an operation consists of. Sizes are in elements. */
typedef struct {
    double swept;    /* products of a key with a vector */
    double tiled;    /* products of a matrix with a matrix */
    double read;     /* of a stored key */
    double streamed; /* from AES */
    double permutations;
} work;

static work work_of(size_t set, operation which, variant encoding) {
    const double v = (double)built_sets[set].v;
    const double m = (double)built_sets[set].m;
    const double per_byte = built_sets[set].q == 16 ? 2 : 1;
    const double P1 = v * (v + 1) / 2 * m;
    const double P2 = v * m * m;
    const double P3 = m * (m + 1) / 2 * m;
    const double expansion = (v * m / per_byte + UOV_PK_SEED_BYTES) / SHAKE_RATE;
    const double elimination = m * m * m / 3;

    if (which == KEYGEN) {
        return (work){0, ((encoding == PKC_SKC ? 1 : 2) * P1 + P2) * m, 0, P1 + P2, expansion};
    }
    if (which == SIGN && encoding == PKC_SKC) {
        return (work){2 * P1 + P2, P2 + elimination, 0, P1 + P2, 2 + expansion};
    }
    if (which == SIGN) {
        return (work){P1 + P2, elimination, P1 + P2, 0, 2};
    }
    return (work){P1 + P2 + P3, 0, encoding == CLASSIC ? P1 + P2 + P3 : P3, encoding == CLASSIC ? 0 : P1 + P2,
                  1};
}

double field_products(size_t set, operation which, variant encoding) {
    work w = work_of(set, which, encoding);
    return w.swept + w.tiled;
}

static double elements_per_byte(size_t set) {
    return built_sets[set].q == 16 ? 2 : 1;
}

/* All but the hashing and the randomness. */
static double arithmetic_ticks(size_t set, const rates *r, operation which, work w, double read_rate) {
    /* A verifier skips rows whose scalar is zero, and may add rows instead of multiplying them. */
    const double share = (which != VERIFY ? 1 : 1 - 1 / (double)built_sets[set].q) / elements_per_byte(set);
    const double sweeping = which == VERIFY ? 0 : w.swept / r->vector_products;
    return MAX_OF(w.read * share / read_rate, sweeping) + w.tiled / r->matrix_products +
           w.streamed * share / r->aes;
}

/* A verifier's hash and its products do not wait for each other. */
static double with_hashing(operation which, double arithmetic, double hashing) {
    return which == VERIFY ? MAX_OF(arithmetic, hashing) : arithmetic + hashing;
}

double floor_ticks(size_t set, const rates *r, operation which, variant encoding) {
    const work w = work_of(set, which, encoding);
    return with_hashing(which, arithmetic_ticks(set, r, which, w, which == VERIFY ? r->read_pk : r->read_sk),
                        w.permutations * r->keccak) +
           (which == VERIFY ? 0 : r->randomness);
}

double prepared_floor_ticks(size_t set, const rates *r, prepared_use use) {
    const double for_each_byte = (double)public_entries(set) * elements_per_byte(set);
    work w = work_of(set, use.which, CLASSIC);
    if (use.is_compressed) {
        w.swept = for_each_byte * UOV_COMPRESSED_BYTES;
    } else if (use.which == SIGN) {
        w.swept += for_each_byte * UOV_CHECK_BYTES;
    }
    w.read = w.swept;
    if (use.in_batch) {
        w = (work){.tiled = w.tiled + w.swept, .permutations = w.permutations};
    }
    const double read_rate = use.is_compressed   ? r->read_compressed
                             : use.which == SIGN ? r->read_sk
                                                 : r->read_pk;
    /* Even a single signature has several hashes to make side by side. A batch shares its randomness. */
    const double keccak = use.in_batch || use.which == SIGN ? r->keccak_side_by_side : r->keccak;
    return with_hashing(use.which, arithmetic_ticks(set, r, use.which, w, read_rate),
                        w.permutations * keccak) +
           (use.which == SIGN && !use.in_batch ? r->randomness : 0);
}
