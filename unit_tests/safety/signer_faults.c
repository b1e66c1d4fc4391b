/* signer_faults SET... flips single bits of O, P1 and S. PQOV_SIGNER_VERIFY must withhold exactly the
 * signatures that the flip spoils, which is all but those where it meets a zero. */
#include "api_calls.h"
#include "repeatable_random.h"

#define MESSAGES 4

/* With a token for odd numbers. */
static pqov_status sign_once(const call_arguments *a, pqov_signer *signer, uint64_t number) {
    random_state = number;
    CHECK(number % 2 == 0 || pqov_signer_precompute(signer, 1) == PQOV_OK);
    memset(a->bytes[NEW_SIG], 0, a->len[NEW_SIG]);
    return pqov_signer_sign(signer, ARG(NEW_SIG), ARG(MSG));
}

static size_t withheld_after_flip(const call_arguments *a, size_t bit) {
    pqov_signer *plain;
    pqov_signer *checking;
    size_t withheld = 0;
    a->bytes[SK][bit / 8] ^= (uint8_t)(1 << bit % 8);
    CHECK_OK(pqov_signer_new(&plain, a->alg, ARG(SK), 0));
    CHECK_OK(pqov_signer_new(&checking, a->alg, ARG(SK), PQOV_SIGNER_VERIFY));
    a->bytes[SK][bit / 8] ^= (uint8_t)(1 << bit % 8);

    for (uint64_t number = bit; number < bit + MESSAGES; number++) {
        CHECK_OK(sign_once(a, plain, number));
        const int spoilt = pqov_verify(a->alg, ARG(NEW_SIG), ARG(MSG), ARG(PK)) != PQOV_OK;
        CHECK(sign_once(a, checking, number) == (spoilt ? PQOV_ERR_FAULT : PQOV_OK));
        CHECK(spoilt ? all_bytes_are(ARG(NEW_SIG), 0)
                     : pqov_verify(a->alg, ARG(NEW_SIG), ARG(MSG), ARG(PK)) == PQOV_OK);
        withheld += (size_t)spoilt;
    }
    pqov_signer_free(checking);
    pqov_signer_free(plain);
    return withheld;
}

int main(int argc, char **argv) {
    uint64_t state = 6;
    CHECK(argc > 1);
    for (int name = 1; name < argc; name++) {
        const call_arguments a = arguments_empty(pqov_alg_by_name(argv[name]));
        const set_dimensions set = dimensions_of(a.alg);
        const size_t entries_of_O_P1_S[] = {set.v, UOV_TRIANGLE(set.v), set.v * set.m};
        size_t first = (size_t)8 * PQOV_SEED_BYTES;
        arguments_fill(&a, 6);
        for (size_t part = 0; part < 3; part++) {
            const size_t bits = 8 * entries_of_O_P1_S[part] * set.entry_bytes;
            const size_t flips[] = {0, bits - 1, check_random(&state) % bits, check_random(&state) % bits};
            for (size_t i = 0; i < COUNT_OF(flips); i++) {
                CHECK(withheld_after_flip(&a, first + flips[i]) > 0);
            }
            first += bits;
        }
        CHECK(first == 8 * a.len[SK]);
        arguments_free(&a);
    }
    print_routines();
    return 0;
}
