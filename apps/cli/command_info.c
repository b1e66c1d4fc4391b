/* The commands that describe: info and list. */
#include "cli.h"

#include <string.h>

static void json_algorithm(const pqov_alg *alg) {
    json_text("algorithm", pqov_alg_name(alg));
    json_text("scheme", pqov_alg_scheme(alg));
    json_number("level", pqov_alg_level(alg));
    json_boolean("meets_level", pqov_alg_meets_level(alg));
    json_text("standing", pqov_alg_standing(alg));
    json_number("public_key_bytes", (long long)pqov_public_key_bytes(alg));
    json_number("secret_key_bytes", (long long)pqov_secret_key_bytes(alg));
    json_number("signature_bytes", (long long)pqov_signature_bytes(alg));
}

static void json_key(const keyfile_key *key, const char *fingerprint) {
    static const char *const encodings[] = {"pem", "der", "raw", "text"};
    json_text("holds", key->sk != NULL ? "secret key" : key->from_certificate ? "certificate" : "public key");
    json_text("format", encodings[key->encoding]);
    json_boolean("encrypted", key->encrypted);
    json_text("oid", key->form != KEYFILE_DEFAULT_FORM ? keyfile_oid(key->alg, key->form) : NULL);
    json_algorithm(key->alg);
    json_boolean("round_assumed", key->round_assumed);
    json_text("fingerprint", fingerprint);
}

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
    const char *caveat = keyfile_caveat(alg);
    if (caveat != NULL) {
        printf("standing:    %s, for NIST level %d: %s\n", pqov_alg_standing(alg), pqov_alg_level(alg),
               caveat);
    } else {
        printf("standing:    %s NIST level %d\n",
               pqov_alg_meets_level(alg) ? "meets" : "weakened: a known attack puts it below",
               pqov_alg_level(alg));
    }
    printf("public key:  %zu bytes\nsecret key:  %zu bytes\nsignature:   %zu bytes\n",
           pqov_public_key_bytes(alg), pqov_secret_key_bytes(alg), pqov_signature_bytes(alg));
}

static result describe(const options *given, int index) {
    const char *name = input_name(given->files[index]);
    char fingerprint[FINGERPRINT_DIGITS + 1];
    keyfile_key key;
    result outcome = load_key(&key, given->files[index], KEYFILE_EITHER, given, NULL);
    if (outcome == SUCCESS) {
        outcome = fingerprint_of(fingerprint, &key, name);
    }
    if (given->json) {
        json_open(NULL, '{');
        json_text("file", given->files[index]);
        if (outcome == SUCCESS) {
            json_key(&key, fingerprint);
        }
        json_outcome(outcome);
        json_close('}');
    } else if (outcome == SUCCESS) {
        printf("%sfile:        ", index > 0 ? "\n" : "");
        print_escaped(stdout, name);
        putchar('\n');
        print_storage(&key);
        print_algorithm(&key);
        printf("fingerprint: %s\n", fingerprint);
    }
    keyfile_key_clear(&key);
    return outcome;
}

result run_info(const options *given) {
    result outcome = SUCCESS;
    json_open("keys", '[');
    for (int i = 0; i < given->file_count; i++) {
        outcome = worse(outcome, describe(given, i));
    }
    json_close(']');
    return outcome;
}

static result list_as_json(void) {
    json_open("algorithms", '[');
    const pqov_alg *alg = NULL;
    for (size_t i = 0; (alg = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        json_open(NULL, '{');
        json_algorithm(alg);
        json_boolean("default", strcmp(pqov_alg_name(alg), DEFAULT_ALGORITHM) == 0);
        json_close('}');
    }
    json_close(']');
    return SUCCESS;
}

result run_list(const options *given) {
    if (given->json) {
        return list_as_json();
    }
    printf("%-19s %5s %11s %11s %10s  %s\n", "algorithm", "level", "public key", "secret key", "signature",
           "standing");
    const pqov_alg *alg = NULL;
    for (size_t i = 0; (alg = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        printf("%-19s %5d %11zu %11zu %10zu  %s%s\n", pqov_alg_name(alg), pqov_alg_level(alg),
               pqov_public_key_bytes(alg), pqov_secret_key_bytes(alg), pqov_signature_bytes(alg),
               pqov_alg_standing(alg),
               strcmp(pqov_alg_name(alg), DEFAULT_ALGORITHM) == 0 ? " (default)" : "");
    }
    return SUCCESS;
}
