/* retries ALGORITHM COUNT... signs with the first COUNT linear systems forced to be singular, and prints the
 * seed, message and signature of each run. With all that there are, 256 or for SNOVA 254, and with a key
 * whose S is zero, signing must fail. */
#include "api_calls.h"

static size_t forced, attempts, most_attempts, vinegar_bytes;

int __real_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len);

/* A vinegar of zero makes L zero. No other hash has a vinegar's length. */
int __wrap_pqov_internal_shake256_finish(shake256 *state, uint8_t *out, size_t len) {
    const int failed = __real_pqov_internal_shake256_finish(state, out, len);
    if (len == vinegar_bytes && attempts++ < forced) {
        memset(out, 0, len);
    }
    return failed;
}

static void print_hex(const uint8_t *bytes, size_t len) {
    putchar(' ');
    for (size_t i = 0; i < len; i++) {
        printf("%02x", bytes[i]);
    }
}

static void test_forced(const call_arguments *a, size_t count) {
    pqov_status status;
    forced = count;
    arguments_clear_outputs(a);
    /* Another salt, should the next system be singular by itself. */
    for (uint8_t salt = 0;; salt++) {
        CHECK(salt < 10);
        a->bytes[SALT][0] = salt;
        attempts = 0;
        status = call_hazmat_sign_with_salt(a);
        if (count == most_attempts || (status == PQOV_OK && attempts == count + 1)) {
            break;
        }
    }
    forced = 0;
    if (count == most_attempts) {
        CHECK(status == PQOV_ERR_SECRET_KEY && attempts == most_attempts && all_bytes_are(ARG(NEW_SIG), 0));
        return;
    }
    CHECK_OK(pqov_verify(a->alg, ARG(NEW_SIG), ARG(MSG), ARG(PK)));
    printf("signed %zu", count);
    print_hex(ARG(SEED));
    print_hex(ARG(MSG));
    print_hex(ARG(NEW_SIG));
    putchar('\n');
}

static void test_zero_S(const call_arguments *a) {
    const set_dimensions set = dimensions_of(a->alg);
    const size_t len = set.v * set.m * set.entry_bytes;
    memset(a->bytes[SK] + a->len[SK] - len, 0, len);
    arguments_clear_outputs(a);
    attempts = 0;
    CHECK(call_sign(a) == PQOV_ERR_SECRET_KEY && attempts == 256 && all_bytes_are(ARG(NEW_SIG), 0));
}

int main(int argc, char **argv) {
    CHECK(argc > 2);
    const call_arguments a = arguments_empty(pqov_alg_by_name(argv[1]));
    vinegar_bytes = vinegar_bytes_of(a.alg);
    most_attempts = is_snova(a.alg) ? 254 : 256;
    arguments_fill(&a, 5);
    for (int i = 2; i < argc; i++) {
        test_forced(&a, strtoul(argv[i], NULL, 10));
    }
    if (!is_snova(a.alg) && a.alg->variant == UOV_CLASSIC) {
        test_zero_S(&a);
    }
    arguments_free(&a);
    print_routines();
    return 0;
}
