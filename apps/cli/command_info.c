/* The commands that describe: info and list. */
#include "cli.h"

#include <string.h>

static void print_storage(const keyfile_key *key) {
    static const char *const encodings[] = {"PEM", "DER", "raw bytes", "raw bytes as text"};
    printf("holds:       %s\nformat:      %s%s",
           key->sk != NULL         ? "secret key"
           : key->from_certificate ? "public key, in a certificate that was not checked"
                                   : "public key",
           encodings[key->encoding], key->encrypted ? ", encrypted" : "");
    if (key->form != KEYFILE_DEFAULT_FORM) {
        printf(", %s OID %s", keyfile_form_owner(key->form), keyfile_oid(key->alg, key->form));
    }
    putchar('\n');
}

static void print_algorithm(const keyfile_key *key) {
    const pqov_alg *alg = key->alg;
    printf("algorithm:   %s\n", pqov_alg_name(alg));
    if (key->round_assumed) {
        printf(keyfile_other_round(alg) != NULL
                   ? "round:       assumed from the OID; -a %s reads it as the other\n"
                   : "round:       assumed from the OID; the other, %s, " KEYFILE_LEFT_OUT "\n",
               keyfile_other_round_name(alg));
    }
    printf("standing:    %s NIST level %d\n",
           pqov_alg_meets_level(alg) ? "meets" : "weakened: a known attack puts it below",
           pqov_alg_level(alg));
    printf("public key:  %zu bytes\nsecret key:  %zu bytes\nsignature:   %zu bytes\n",
           pqov_public_key_bytes(alg), pqov_secret_key_bytes(alg), pqov_signature_bytes(alg));
}

static result describe(const options *given, const keyfile_key *unused, int index) {
    (void)unused;
    keyfile_key key;
    if (load_key(&key, given->files[index], KEYFILE_EITHER, given, NULL) != SUCCESS) {
        return TROUBLE;
    }
    const char *name = input_name(given->files[index]);
    keyfile_context context = {0};
    uint8_t fingerprint[KEYFILE_FINGERPRINT_BYTES];
    result outcome = keyfile_fingerprint(&context, fingerprint, &key) == KEYFILE_OK
                         ? SUCCESS
                         : COMPLAIN(name, "%s", context.reason);
    if (outcome == SUCCESS) {
        printf("%sfile:        ", index > 0 ? "\n" : "");
        print_escaped(stdout, name);
        putchar('\n');
        print_storage(&key);
        print_algorithm(&key);
        fputs("fingerprint: ", stdout);
        for (size_t i = 0; i < sizeof fingerprint; i++) {
            printf("%02x", fingerprint[i]);
        }
        putchar('\n');
    }
    keyfile_key_clear(&key);
    return outcome;
}

result run_info(const options *given) {
    return for_each_file(describe, given, NULL);
}

result run_list(const options *given) {
    (void)given;
    printf("%-19s %5s %11s %11s %10s  %s\n", "algorithm", "level", "public key", "secret key", "signature",
           "standing");
    const pqov_alg *alg = NULL;
    for (size_t i = 0; (alg = pqov_alg_at(i)) != NULL; i++) {
        printf("%-19s %5d %11zu %11zu %10zu  %s%s\n", pqov_alg_name(alg), pqov_alg_level(alg),
               pqov_public_key_bytes(alg), pqov_secret_key_bytes(alg), pqov_signature_bytes(alg),
               pqov_alg_meets_level(alg) ? "meets" : "weakened",
               strcmp(pqov_alg_name(alg), DEFAULT_ALGORITHM) == 0 ? " (default)" : "");
    }
    return SUCCESS;
}
