/* The timed calls on one set of Rainbow. */
#include "paper.h"
#include "simd/kernels.c" /* NOLINT(bugprone-suspicious-include): the two phases are not exported */

static uint8_t pk[CRYPTO_PUBLICKEYBYTES];
static rainbow_secret_key sk;
static uint8_t signatures[REPEATS][CRYPTO_BYTES];
static precomputed ready[REPEATS];
static generator random_source;

static int run_once(int measure, uint8_t message) {
    static sign_work work;
    uint8_t digest[HASH_BYTES];
    if (measure == OFFLINE) {
        return sign_offline(&ready[message], &sk, &random_source, 0, &work);
    }
    if (!hash(digest, &message, 1)) {
        return 0;
    }
    if (measure == ONLINE) {
        /* Only a benchmark may use a precomputed value again. */
        return sign_online(signatures[message], digest, &ready[message], &sk, &random_source, 0, &work);
    }
    return measure == VERIFICATION
               ? rainbow_verify(signatures[message], digest, pk)
               : rainbow_sign(signatures[message], digest, (uint8_t *)&sk, (unsigned)(measure - ELIMINATION));
}

static int run(int measure, size_t side) {
    static const uint8_t seed[SEED_BYTES] = {1};
    (void)side;
    int done = measure != KEY_GENERATION || rainbow_keypair(pk, (uint8_t *)&sk, seed);
    for (uint8_t message = 0; measure != KEY_GENERATION && message < REPEATS; message++) {
        done &= run_once(measure, message);
    }
    return !done;
}

static void set_up(void) {
    require(run(KEY_GENERATION, 0) == 0 && start_generator(&random_source, pk, SEED_BYTES), "making a key");
    for (int measure = ELIMINATION; measure < MEASURES; measure++) {
        require(run(measure, 0) == 0 && run(VERIFICATION, 0) == 0, "verifying each kind of signature");
    }
}

const contestant CONTESTANT = {set_up, run};
