/* The calls of incremental_functions.h, for one file to include. That file defines pqov_incremental, with an
 * array of witnesses, a type core_findings with the members value, t and fingerprint, and these:
 *
 *   core_start      once the witnesses have the signature
 *   core_take_key   gives a piece of the key to one witness, each in turn; returns whether it could
 *   core_evaluate   does what is left of the public map; returns whether it could
 *   core_examine    fills in one witness's findings, and checks that the evaluation was complete
 *
 * Each call hands its arguments to the first witness as they come, and to the second from copies that it made
 * beforehand. The verdict is the sum of their two opinions, so no single instruction computes an acceptance.
 */
#include "ct.h"

#include <string.h>

_Static_assert(PQOV_FINGERPRINT_BYTES == CRYPTO_FINGERPRINTBYTES &&
                   sizeof(pqov_incremental) <= sizeof(crypto_sign_verifier),
               "the header has room for the verifier");

#define FIRST_SHARE 0x1d8b74c6U
#define AGREES(w) (!HARDENED ? CRYPTO_ACCEPTED : (w) == 0 ? FIRST_SHARE : CRYPTO_ACCEPTED - FIRST_SHARE)
#define DISAGREES (CRYPTO_REFUSED / PQOV_WITNESSES)
#define SAW_GLITCH 1U

/* One call's arguments, for the second witness. */
typedef volatile struct {
    pqov_incremental *verifier;
    const uint8_t *bytes;
    size_t len;
} spare_arguments;

typedef void witness_step(pqov_incremental *verifier, const uint8_t *bytes, size_t len, size_t w);

INLINE void for_each_witness(witness_step *step, void *verifier, const uint8_t *bytes, size_t len) {
#ifdef PQOV_HARDENED
    spare_arguments spare;
    spare.verifier = verifier;
    spare.bytes = bytes;
    spare.len = len;
    step(verifier, bytes, len, 0);
    step(spare.verifier, spare.bytes, spare.len, 1);
#else
    step(verifier, bytes, len, 0);
#endif
}

static STEP void open_witness(pqov_witness *witness, const uint8_t *sig, size_t siglen,
                              const uint8_t *fingerprint) {
    memset(witness, 0, sizeof *witness);
    if (sig != NULL && siglen == CRYPTO_BYTES) {
        ct_snapshot(witness->signature, sig, CRYPTO_BYTES);
        shake256_init(&witness->message);
        if (fingerprint != NULL) {
            memcpy(witness->fingerprint, fingerprint, PQOV_FINGERPRINT_BYTES);
            witness->checks_fingerprint = 1;
        }
        witness->open = 1;
    }
}

static void start_core(pqov_incremental *verifier) {
    memset(&verifier->core, 0, sizeof verifier->core);
    core_start(verifier);
}

void crypto_sign_verify_init(crypto_sign_verifier *verifier, const unsigned char *sig, size_t siglen,
                             const unsigned char *fingerprint) {
#ifdef PQOV_HARDENED
    const uint8_t *volatile spare_sig = sig;
    const volatile size_t spare_len = siglen;
    const uint8_t *volatile spare_fingerprint = fingerprint;
#endif
    pqov_incremental *state = (pqov_incremental *)verifier;
    if (state == NULL) {
        return;
    }
    open_witness(&state->witnesses[0], sig, siglen, fingerprint);
#ifdef PQOV_HARDENED
    open_witness(&state->witnesses[1], spare_sig, spare_len, spare_fingerprint);
#endif
    start_core(state);
}

/* Whether to go on. A call that is not sound closes the witness. */
static int stays_open(pqov_incremental *verifier, size_t w, int sound) {
    if (verifier != NULL && !sound) {
        verifier->witnesses[w].open = 0;
    }
    return verifier != NULL && verifier->witnesses[w].open;
}

static STEP void take_message(pqov_incremental *verifier, const uint8_t *piece, size_t len, size_t w) {
    if (stays_open(verifier, w, piece != NULL || len == 0)) {
        shake256_absorb(&verifier->witnesses[w].message, piece, len);
        verifier->witnesses[w].message_bytes += len;
    }
}

void crypto_sign_verify_message(crypto_sign_verifier *verifier, const unsigned char *piece, size_t len) {
    for_each_witness(take_message, verifier, piece, len);
}

static STEP void take_key(pqov_incremental *verifier, const uint8_t *piece, size_t len, size_t w) {
    if (!stays_open(verifier, w, piece != NULL || len == 0) || len == 0) {
        return;
    }
    pqov_witness *witness = &verifier->witnesses[w];
    const size_t before = witness->key_bytes;
    if (len <= CRYPTO_PUBLICKEYBYTES - before && core_take_key(verifier, piece, len, w)) {
        witness->key_bytes = before + len;
    } else {
        witness->open = 0;
    }
}

void crypto_sign_verify_key(crypto_sign_verifier *verifier, const unsigned char *piece, size_t len) {
    for_each_witness(take_key, verifier, piece, len);
}

static STEP uint32_t opinion_of(pqov_incremental *verifier, size_t w) {
    pqov_witness *witness = &verifier->witnesses[w];
    core_findings found = {0};
    if (!stays_open(verifier, w, witness->key_bytes == CRYPTO_PUBLICKEYBYTES)) {
        return DISAGREES;
    }
    witness->open = 0;
    const core_outcome outcome = core_examine(&found, verifier, w);
    if (outcome != CORE_DONE) {
        witness->failed = outcome == CORE_FAILED;
        return SAW_GLITCH;
    }
    const int is_trusted = !witness->checks_fingerprint ||
                           memcmp(found.fingerprint, witness->fingerprint, PQOV_FINGERPRINT_BYTES) == 0;
    return is_trusted && !ct_mask_differ(found.value, found.t, sizeof found.t) ? AGREES(w) : DISAGREES;
}

static STEP uint32_t conclude(pqov_incremental *verifier) {
    if (verifier == NULL) {
        return CRYPTO_REFUSED;
    }
    if (stays_open(verifier, 0, verifier->witnesses[0].key_bytes == CRYPTO_PUBLICKEYBYTES) &&
        !core_evaluate(verifier)) {
        memset(verifier->witnesses, 0, sizeof verifier->witnesses); /* which closes them */
    }
    const uint32_t verdict =
        opinion_of(verifier, 0) + (HARDENED ? opinion_of(verifier, PQOV_WITNESSES - 1) : 0);
    return verifier->witnesses[0].failed || verifier->witnesses[PQOV_WITNESSES - 1].failed ? CRYPTO_REFUSED
                                                                                           : verdict;
}

static STEP void confirm(pqov_incremental *verifier, const uint8_t *fingerprint, size_t message_len,
                         size_t w) {
    if (stays_open(verifier, w, 1)) {
        const pqov_witness *witness = &verifier->witnesses[w];
        const int is_same = fingerprint == CRYPTO_NO_FINGERPRINT /* NOLINT(performance-no-int-to-ptr) */
                                ? !witness->checks_fingerprint
                                : fingerprint != NULL && witness->checks_fingerprint &&
                                      memcmp(fingerprint, witness->fingerprint, PQOV_FINGERPRINT_BYTES) == 0;
        stays_open(verifier, w, is_same && witness->message_bytes == message_len);
    }
}

uint32_t crypto_sign_verify_verdict(crypto_sign_verifier *verifier, const unsigned char *fingerprint,
                                    size_t message_len) {
    for_each_witness(confirm, verifier, fingerprint, message_len);
    return conclude((pqov_incremental *)verifier);
}

static STEP int status_of_verdict(uint32_t verdict) {
    return verdict == CRYPTO_ACCEPTED ? 0 : -1;
}

/* Both are in the registers of arguments, and so of the result, before the last instruction. */
static STEP int worse_of(int status, int other) {
    return status | other;
}

INLINE int final_status(const volatile uint32_t *verdict) {
    return worse_of(status_of_verdict(*verdict), status_of_verdict(*verdict));
}

int crypto_sign_verify_final(crypto_sign_verifier *verifier) {
    const volatile uint32_t verdict = conclude((pqov_incremental *)verifier);
    return final_status(&verdict);
}
