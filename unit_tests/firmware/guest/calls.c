/* Makes one call of pqov_firmware.h, as the exchange asks. Also stands in for the hooks, with the library's
 * portable code, if the firmware has them. */
#include "exchange.h"

#define PIECE_BYTES 509

static int fails_now(void) {
    return ++exchange.calls == exchange.failing_call;
}

#ifdef WITH_HOOKS
void stand_in_aes(unsigned char *out, const unsigned char *key, uint32_t first, size_t count);
void stand_in_keccak(uint64_t *lanes);

/* A failure comes with the right bytes, so only the result can tell. */
int pqov_aes_hook(unsigned char *out, const unsigned char key[16], uint32_t first, size_t count) {
    stand_in_aes(out, key, first, count);
    return fails_now();
}

int pqov_keccak_hook(uint64_t lanes[25]) {
    stand_in_keccak(lanes);
    return -fails_now();
}
#endif

static __attribute__((noinline)) int in_pieces(void) {
    crypto_sign_verifier verifier;
    crypto_sign_verify_init(&verifier, exchange.signature, CRYPTO_BYTES, exchange.fingerprint);
    crypto_sign_verify_message(&verifier, exchange.message, exchange.message_len);
    for (size_t at = 0; at < CRYPTO_PUBLICKEYBYTES; at += PIECE_BYTES) {
        const size_t left = CRYPTO_PUBLICKEYBYTES - at;
        crypto_sign_verify_key(&verifier, exchange.pk + at, left < PIECE_BYTES ? left : PIECE_BYTES);
    }
    return (int)crypto_sign_verify_verdict(&verifier, exchange.fingerprint, exchange.message_len);
}

#ifdef VERIFY_ONLY
int guest_main(void) {
    return in_pieces();
}
#else
int randombytes(unsigned char *out, unsigned long long len) {
    for (size_t i = 0; i < len; i++) {
        out[i] = exchange.random[i];
    }
    return fails_now();
}

/* By itself, so that a flipped bit in one of guest_main's saved registers cannot misplace it. */
static __attribute__((noinline)) void note_length(unsigned long long len) {
    exchange.output_len = (uint32_t)len;
}

#define TRAILER_BYTES 4

/* Signs all but a trailer, as an application might. A glitched call that takes this function's arguments for
 * its own finds plausible ones. */
__attribute__((noinline)) int sign_packet(uint8_t *out, unsigned long long *out_len, const uint8_t *packet,
                                          unsigned long long len, const uint8_t *sk) {
    const volatile int status = (exchange.operation == SIGN ? crypto_sign_signature : crypto_sign)(
        out, out_len, packet, len - TRAILER_BYTES, sk);
    return status;
}

int guest_main(void) {
    guest_exchange *const e = &exchange;
    const uint32_t operation = e->operation;
    unsigned long long len = 0;
    int status = 0;
    if (operation == KEYPAIR) {
        status = crypto_sign_keypair(e->pk, e->sk);
    } else if (operation == SIGN) {
        status = sign_packet(e->signature, &len, e->message, e->message_len + TRAILER_BYTES, e->sk);
    } else if (operation == VERIFY) {
        status = crypto_sign_verify(e->signature, CRYPTO_BYTES, e->message, e->message_len, e->pk);
    } else if (operation == IN_PIECES) {
        status = in_pieces();
    } else if (operation == CHECK_KEY) {
        status = crypto_sign_check_key(e->sk);
    } else if (operation == SIGN_ATTACHED) {
        status = sign_packet(e->signed_message, &len, e->message, e->message_len + TRAILER_BYTES, e->sk);
#ifdef WITH_HOOKS
    } else if (operation == SIGN_IN_PLACE) {
        status = crypto_sign(e->message, &len, e->message, e->message_len, e->sk);
#endif
    } else {
        status = crypto_sign_open(e->message, &len, e->signed_message, CRYPTO_BYTES + e->message_len, e->pk);
    }
    note_length(len);
    return status;
}
#endif
