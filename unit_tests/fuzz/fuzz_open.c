/* Fuzzes crypto_sign_open: only the signed message as it was made opens, and a refusal writes nothing. */
#include "api.h"
#include "fuzzing.h"
#include "randombytes.h"

int randombytes(unsigned char *out, unsigned long long len) {
    static uint64_t state;
    check_fill(&state, out, (size_t)len);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t msg[150] = "a message that is longer than one block of the hash";
    static uint8_t pk[CRYPTO_PUBLICKEYBYTES];
    static uint8_t sk[CRYPTO_SECRETKEYBYTES];
    static uint8_t sound_sm[sizeof msg + CRYPTO_BYTES];
    static unsigned long long sound_len;
    if (sound_len == 0) {
        CHECK(crypto_sign_keypair(pk, sk) == 0 &&
              crypto_sign(sound_sm, &sound_len, msg, sizeof msg, sk) == 0);
    }
    fuzz_input input = {data, size};
    size_t len = sizeof sound_sm;
    uint8_t *sm = take_changed(&input, sound_sm, &len);
    const int sound = is_same(sm, len, sound_sm, sizeof sound_sm);

    const size_t room = len > CRYPTO_BYTES ? len - CRYPTO_BYTES : 1;
    uint8_t *apart = memset(check_alloc(room), 0x5a, room);
    uint8_t *opened = take_byte(&input) % 2 ? sm : apart;
    unsigned long long opened_len = 1;
    CHECK(crypto_sign_open(opened, &opened_len, sm, len, pk) == (sound ? 0 : -1));
    CHECK(sound ? is_same(opened, (size_t)opened_len, msg, sizeof msg)
                : opened_len == 0 && all_bytes_are(apart, room, 0x5a));
    free(apart);
    free(sm);
    return 0;
}
