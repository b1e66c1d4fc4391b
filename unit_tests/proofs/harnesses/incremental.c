/* The incremental verifier: for Eva its first and last calls and the key stream, and for WP the pieces. */
#include "any.h"
#include "model/libc.h"

#include "contracts/incremental.h"

#include "uov/m4/incremental.c"
#include "uov/m4/m4_verify.c"

ANY_BYTES(any_signature, CRYPTO_BYTES);
ANY_BYTES(any_fingerprint, CRYPTO_FINGERPRINTBYTES);
ANY_BYTES(any_pk_seed, UOV_PK_SEED_BYTES);
ANY_BYTES(any_row, UOV_N *UOV_ENTRY_BYTES);
ANY_BYTES(any_scalars, UOV_N);

void prove_runs(void) {
    padded_entry(*buckets)[16] = (void *)filled(ELEMENT_NIBBLES * sizeof *buckets);
    for (size_t count = 0; count <= UOV_N; count++) {
        add_run_var(buckets, SLICE(any_row, count * UOV_ENTRY_BYTES, 0), SLICE(any_scalars, count, 0), count,
                    (uint8_t)any_number);
        add_run_var(buckets, SLICE(any_row, count * UOV_ENTRY_BYTES, 1), SLICE(any_scalars, count, 1), count,
                    (uint8_t)any_number);
    }
    Frama_C_show_each_end();
}

/*@ requires VERIFIER(verifier);
    assigns \nothing; */
void expect_verifier(crypto_sign_verifier *verifier);

static void start(const uint8_t *sig, size_t siglen) {
    crypto_sign_verifier verifier;
    crypto_sign_verify_init(&verifier, sig, siglen, either() ? any_fingerprint : NULL);
    expect_verifier(&verifier);
}

static int finish(crypto_sign_verifier *verifier) {
    const int status = crypto_sign_verify_final(verifier);
    expect_verifier(verifier);
    return status;
}

static void stream_in(void) {
    uov_evaluate_work *evaluation = (void *)filled(sizeof *evaluation);
    evaluation->row = evaluation->column = evaluation->taken = 0;
    (void)add_key_stream(evaluation, any_pk_seed);
}

void prove_first_and_last(void) {
    crypto_sign_verify_init(NULL, NULL, any_number, NULL);
    start(NULL, any_number);
    start(NOTHING, any_below(CRYPTO_BYTES));
    start(NOTHING, any_above(CRYPTO_BYTES));
    start(any_signature, CRYPTO_BYTES);
    stream_in();

    crypto_sign_verifier closed;
    memset(closed.witnesses, 0, sizeof closed.witnesses);
    (void)!crypto_sign_verify_final(NULL);
    (void)finish(&closed);
    crypto_sign_verifier *open = (void *)filled(sizeof *open);
    open->witnesses[0].open = (uint8_t)(1 + any_below(255));
    GO_ON_IF(open->witnesses[0].message.position < SHAKE_RATE && open->core.hashes[0].position < SHAKE_RATE);
    GO_ON_IF(finish(open) == 0);
    Frama_C_show_each_end();
}
