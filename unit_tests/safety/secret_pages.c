/* secret_pages ALGORITHM... asks Linux how it treats the pages of a signer and of a compressed verifier. They
 * must stay out of core dumps and swap, and still serve a forked child. */
#define _DEFAULT_SOURCE
#include "fixture.h"
#include "signer.h"

#include <sys/wait.h>
#include <unistd.h>

/* Whether the mapping that holds this address has a flag, as proc(5) abbreviates it. */
static int has_flag(const void *address, const char *flag) {
    FILE *maps = fopen("/proc/self/smaps", "r");
    char line[1024];
    int inside = 0;
    CHECK(maps != NULL);
    while (fgets(line, sizeof line, maps) != NULL && !(inside && strncmp(line, "VmFlags:", 8) == 0)) {
        char *end;
        const uintptr_t first = strtoull(line, &end, 16);
        if (*end == '-') {
            inside = first <= (uintptr_t)address && (uintptr_t)address < strtoull(end + 1, NULL, 16);
        }
    }
    CHECK(inside && fclose(maps) == 0);
    return strstr(line, flag) != NULL;
}

static void check_hidden(const void *address) {
    CHECK(has_flag(address, " dd") && has_flag(address, " lo") && !has_flag(address, " wf"));
}

int main(int argc, char **argv) {
    CHECK(argc > 1);
    for (int i = 1; i < argc; i++) {
        fixture f = fixture_new(pqov_alg_by_name(argv[i]), 1);
        pqov_signer *signer;
        pqov_verifier *verifier;
        int status;
        CHECK_OK(pqov_signer_new(&signer, f.alg, f.sk, f.sk_len, 0));
        CHECK_OK(pqov_verifier_new(&verifier, f.alg, f.pk, f.pk_len,
                                   is_snova(f.alg) ? 0 : PQOV_VERIFIER_COMPRESS));
        check_hidden(signer);
        check_hidden(signer->key + signer->code->signer_bytes() - 1);
        if (!is_snova(f.alg)) {
            check_hidden(verifier);
        }
        CHECK(!has_flag(f.pk, " dd"));

        const pid_t child = fork();
        if (child == 0) {
            CHECK(has_flag(signer, " dd"));
            CHECK_OK(pqov_signer_sign(signer, f.sig, f.sig_len, f.msg, 7));
            CHECK_OK(pqov_verifier_verify(verifier, f.sig, f.sig_len, f.msg, 7));
            CHECK(pqov_verifier_verify(verifier, f.sig, f.sig_len, f.msg, 8) == PQOV_ERR_SIGNATURE);
            _exit(0);
        }
        CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
        pqov_verifier_free(verifier);
        pqov_signer_free(signer);
        fixture_free(&f);
    }
    return 0;
}
