/* soundness_test SET VERIFIERS counts the forgeries that compressed verifiers accept. Linked with
 * shake256_finish wrapped, so that a valid signature can be made to miss its target by any difference.
 *
 * Prints the attempts and successes of forgeries that are wrong at random; in one of the equations that C
 * passes on as it is, given as the first byte; and in one of the others. */
#include "built_sets.h"
#include "fixture.h"
#include "shake256.h"

static uint8_t difference[128];
static size_t target_bytes;
static uint64_t state = 1;

int __real_pqov_internal_shake256_finish(shake256 *hash, uint8_t *out, size_t len);

int __wrap_pqov_internal_shake256_finish(shake256 *hash, uint8_t *out, size_t len) {
    const int failed = __real_pqov_internal_shake256_finish(hash, out, len);
    for (size_t i = 0; len == target_bytes && i < len; i++) {
        out[i] ^= difference[i];
    }
    return failed;
}

int __wrap_pqov_internal_os_random(uint8_t *out, size_t len) {
    check_fill(&state, out, len);
    return 0;
}

enum { AT_RANDOM, IN_FIRST_BYTE, IN_ONE_OTHER, KINDS };
static size_t attempts[KINDS], successes[KINDS];

static void attempt(const pqov_verifier *verifier, const fixture *f, size_t kind) {
    attempts[kind]++;
    successes[kind] += pqov_verifier_verify(verifier, f->sig, f->sig_len, f->msg, sizeof f->msg) == PQOV_OK;
    memset(difference, 0, sizeof difference);
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    fixture f = fixture_new(pqov_alg_by_name(argv[1]), 2);
    const set_dimensions set = dimensions_of(f.alg);
    const size_t per_byte = set.q == 16 ? 2 : 1;
    target_bytes = set.entry_bytes;
    for (size_t left = strtoul(argv[2], NULL, 10); left > 0; left--) {
        pqov_verifier *verifier;
        CHECK_OK(pqov_verifier_new(&verifier, f.alg, f.pk, f.pk_len, PQOV_VERIFIER_COMPRESS));
        CHECK_OK(pqov_verifier_verify(verifier, f.sig, f.sig_len, f.msg, sizeof f.msg));
        for (size_t k = 0; k < set.m; k++) {
            const size_t element = 1 + check_random(&state) % (set.q - 1);
            difference[k / per_byte] = (uint8_t)(element << k % per_byte * 4);
            attempt(verifier, &f, k < per_byte ? IN_FIRST_BYTE : IN_ONE_OTHER);
            check_fill(&state, difference, target_bytes);
            attempt(verifier, &f, AT_RANDOM);
        }
        pqov_verifier_free(verifier);
    }
    for (size_t kind = 0; kind < KINDS; kind++) {
        printf("%zu %zu\n", attempts[kind], successes[kind]);
    }
    fixture_free(&f);
    print_routines();
    return 0;
}
