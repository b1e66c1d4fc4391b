/* The timed calls on one set of UOV. Signing is the library's core, with its solver exchanged. */
#include "paper.h"
#include "pqov.h"
#include "uov/kernels.h"

#define MOST_SIDE ROUND_UP(UOV_M, 4)
#include "simd/solver.h"

#include "blocks.h"

static unsigned depth;

/* An m that does not divide gets more rows and columns, of the identity. */
static uint32_t chosen_solver(uint8_t *x, uov_system *system, uov_sign_work *work) {
    static column L[MOST_SIDE];
    static column y;
    static factored tree;
    column solution;
    if (depth == 0) {
        return uov_solve(x, system, work);
    }
    memcpy(y, system->y, UOV_M);
    for (size_t j = 0; j < MOST_SIDE; j++) {
        if (j < UOV_M) {
            memcpy(L[j], system->L + j * UOV_M, UOV_M);
        } else {
            L[j][j] = 1;
        }
    }
    const int solved =
        solve(solution, (uint8_t *)L, sizeof L[0], y, ROUND_UP(UOV_M, 1U << depth), depth, tree);
    memcpy(x, solution, UOV_M);
    return solved ? UINT32_MAX : 0;
}

#undef uov_solve
#define uov_solve chosen_solver
#include "uov/sign.h"

static uint8_t pk[UOV_EXPANDED_PK_BYTES];
static uint8_t sk[UOV_EXPANDED_SK_BYTES];
static uint8_t signatures[REPEATS][UOV_SIGNATURE_BYTES];
static const pqov_alg *alg;
static pqov_signer *signer;

static int run_once(int measure, uint8_t message) {
    uint8_t *sig = signatures[message];
    if (measure == VERIFICATION) {
        return pqov_verify(alg, sig, UOV_SIGNATURE_BYTES, &message, 1, pk, sizeof pk);
    }
    if (measure == ONLINE) {
        return pqov_signer_tokens_left(signer) == 0 ||
               pqov_signer_sign(signer, sig, UOV_SIGNATURE_BYTES, &message, 1);
    }
    shake256 hash;
    shake256_init(&hash);
    shake256_absorb(&hash, &message, 1);
    depth = (unsigned)(measure - ELIMINATION);
    return (int)uov_sign(UOV_CLASSIC, sig, &hash, pk, sk); /* any salt serves */
}

static int run(int measure, size_t side) {
    static const uint8_t seed[UOV_SK_SEED_BYTES] = {1};
    int failed = 0;
    (void)side;
    if (measure == KEY_GENERATION) {
        return pqov_keypair_from_seed(alg, pk, sizeof pk, sk, sizeof sk, seed, sizeof seed);
    }
    if (measure == OFFLINE) {
        return pqov_signer_precompute(signer, REPEATS);
    }
    for (uint8_t message = 0; message < REPEATS; message++) {
        failed |= run_once(measure, message);
    }
    return failed;
}

static void set_up(void) {
    alg = pqov_alg_by_name(ALGORITHM);
    require(run(KEY_GENERATION, 0) == 0 && pqov_signer_new(&signer, alg, sk, sizeof sk, 0) == PQOV_OK &&
                pqov_signer_precompute(signer, (size_t)REPEATS * MOST_TIMED_CALLS) == PQOV_OK,
            "making a key and tokens");
    for (int measure = ELIMINATION; measure < MEASURES; measure++) {
        require(run(measure, 0) == 0 && run(VERIFICATION, 0) == 0, "verifying each kind of signature");
    }
}

const contestant CONTESTANT = {set_up, run};
