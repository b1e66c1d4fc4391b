/* The options: their table, their help, and the checks that open no file. */
#include "cli.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SHORT_OPTIONS ":a:k:p:s:o:fqh"

static const struct option_row {
    char code;
    const char *name, *value, *help;
} rows[] = {
    {'k', "key", "FILE", "the secret key"},
    {'p', "public-key", "FILE", "the public key, or a certificate"},
    {'K', "keyring", "FILE|DIR", "trust every key in this bundle or folder"},
    {'I', "fingerprint", "HEX", "trust only the key with this fingerprint"},
    {'R', "require", "N|all", "how many distinct keys must have signed"},
    {'s', "signature", "FILE", "the signature: raw, hex or base64"},
    {'o', "output", "FILE", "where to write; - is standard output"},
    {'a', "algorithm", "ALG", "the key's algorithm; raw and hex need it"},
    {'A', "armor", NULL, "write the signature in base64"},
    {'v', "variant", "NAME", NULL}, /* see help_of */
    {'F', "format", "NAME", "pem (the default), der, raw or hex"},
    {'O', "oid", "NAME", "oqs or bouncy-castle: whose form to write"},
    {'P', "passphrase-file", "FILE", "take the passphrase from this file"},
    {'V', "passphrase-env", "VAR", "take the passphrase from this variable"},
    {'E', "encrypt", NULL, "ask for a passphrase, and encrypt the key"},
    {'N', "new-passphrase-file", "FILE", "encrypt under this file's passphrase"},
    {'W', "new-passphrase-env", "VAR", "encrypt under this variable's passphrase"},
    {'D', "decrypt", NULL, "write the secret key unprotected"},
    {'S', "seed-only", NULL, "leave the public key out of the secret one"},
    {'C', "comment", "TEXT", "a signed remark, such as the version"},
    {'T', "strict", NULL, "fail on files that are not listed"},
    {'M', "ignore-missing", NULL, "check only the files that are there"},
    {'J', "json", NULL, "print the result as JSON"},
    {'q', "quiet", NULL, "tell only of failures and warnings"},
    {'f', "force", NULL, "replace files that exist"},
    {'h', "help", NULL, "show this help"},
};
enum { ROW_COUNT = sizeof rows / sizeof *rows };

/* Where an option means something else to one command. */
static const struct {
    const char *command;
    struct option_row row;
} special_rows[] = {
    {"keygen", {'o', "output", "NAME", "write NAME.key and NAME.pub"}},
    {"keygen", {'a', "algorithm", "ALG", "see 'pqov list'; default " DEFAULT_ALGORITHM}},
    {"speed", {'a', "algorithm", "ALG", "time only this one"}},
    {"sign", {'p', "public-key", "FILE", "sign only if this is the key's public key"}},
    {"manifest", {'k', "key", "FILE", "a secret key, or an Ed25519 one; repeatable"}},
    {"manifest", {'o', "output", "NAME", "write NAME, NAME.sig, NAME.sig.2 and so on"}},
    {"verify", {'p', "public-key", "FILE", "a public key or a certificate; repeatable"}},
    {"check", {'p', "public-key", "FILE", "a public key, or an Ed25519 one; repeatable"}},
    {"check", {'s', "signature", "FILE", "a signature, in place of NAME.sig; repeatable"}},
    {"pubkey", {'k', "key", "FILE", "the secret key or the certificate"}},
};

static const struct option_row *row_of(const command *chosen, int code) {
    for (size_t i = 0; i < sizeof special_rows / sizeof *special_rows; i++) {
        if (special_rows[i].row.code == code && strcmp(special_rows[i].command, chosen->name) == 0) {
            return &special_rows[i].row;
        }
    }
    const struct option_row *row = rows;
    while (row->code != code && row < rows + ROW_COUNT - 1) {
        row++;
    }
    return row;
}

/* Lists the variants of all algorithms, each once, from index 0 until NULL. */
static const char *variant_at(size_t index) {
    const char *variant = NULL;
    for (size_t i = 0, found = 0; (variant = pqov_alg_variant(pqov_alg_of_scheme(NULL, i))) != NULL; i++) {
        size_t first = 0;
        while (strcmp(pqov_alg_variant(pqov_alg_of_scheme(NULL, first)), variant) != 0) {
            first++;
        }
        if (first == i && found++ == index) {
            break;
        }
    }
    return variant;
}

static const char *help_of(const struct option_row *row) {
    static char variants[128];
    if (row->help != NULL) {
        return row->help;
    }
    variants[0] = '\0';
    for (size_t i = 0; variant_at(i) != NULL; i++) {
        const char *joint = variant_at(i + 1) != NULL ? ", " : " or ";
        size_t used = strlen(variants);
        snprintf(variants + used, sizeof variants - used, "%s%s", i > 0 ? joint : "", variant_at(i));
    }
    return variants;
}

static void print_row(const struct option_row *row) {
    int width = strchr(SHORT_OPTIONS, row->code) != NULL ? printf("  -%c, ", row->code) : printf("%6s", "");
    width += printf("--%s %s", row->name, row->value != NULL ? row->value : "");
    printf("%*s%s\n", 34 - width, "", help_of(row));
}

void print_option_help(const command *chosen) {
    for (const char *code = chosen->allowed; *code != '\0'; code++) {
        print_row(row_of(chosen, *code));
    }
    print_row(row_of(chosen, 'h'));
}

/* The place of word in a list that ends with NULL, or -1. */
static int index_of(const char *word, const char *const *list) {
    for (int i = 0; list[i] != NULL; i++) {
        if (strcasecmp(word, list[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static result take_choice(options *out, const struct option_row *row, const char *value) {
    static const char *const encodings[] = {"pem", "der", "raw", "hex", NULL};
    static const char *const forms[] = {"oqs", "bouncy-castle", NULL};
    int index = 0;
    if (row->code == 'v') {
        for (size_t i = 0; (out->variant = variant_at(i)) != NULL && strcasecmp(value, out->variant) != 0;) {
            i++;
        }
        index = out->variant != NULL ? 0 : -1;
    } else if (row->code == 'F') {
        index = index_of(value, encodings);
        out->encoding = (keyfile_encoding)(KEYFILE_PEM + index);
    } else {
        index = index_of(value, forms);
        out->form = (keyfile_form)(KEYFILE_OQS + index);
    }
    return index >= 0 ? SUCCESS : COMPLAIN(value, "unknown; --%s is %s", row->name, help_of(row));
}

static result take_algorithm(options *out, const char *name) {
    keyfile_context context = {0};
    out->alg = keyfile_alg_by_name(name);
    out->form_of_name = keyfile_form_by_name(name);
    if (out->alg != NULL) {
        return SUCCESS;
    }
    return COMPLAIN(name, "%s",
                    keyfile_explain_name(&context, name) ? context.reason
                                                         : "unknown algorithm; see 'pqov list'");
}

static result take_required_keys(options *out, const char *value) {
    char *end = NULL;
    long count = strtol(value, &end, 10);
    if (strcasecmp(value, "all") == 0) {
        count = EVERY_KEY;
    } else if (*end != '\0' || count < 1 || count > MAX_SIGNATURES) {
        return COMPLAIN(value, "--require is all, or a number from 1 to %d", MAX_SIGNATURES);
    }
    out->required_keys = (int)count;
    return SUCCESS;
}

static result take_another(option_values *values, const struct option_row *row, const char *value) {
    size_t most = row->code == 'k' || row->code == 's' ? MAX_SIGNATURES : MAX_REPEATS;
    if (values->count == most) {
        return COMPLAIN(NULL, "--%s is given more than %zu times", row->name, most);
    }
    values->at[values->count++] = value;
    return SUCCESS;
}

static result take(options *out, const struct option_row *row, const char *value) {
    option_values *lists[] = {&out->keys, &out->public_keys, &out->keyrings, &out->fingerprints,
                              &out->signatures};
    const char **texts[] = {&out->output,
                            &out->comment,
                            &out->passphrase.file,
                            &out->passphrase.variable,
                            &out->new_passphrase.file,
                            &out->new_passphrase.variable};
    int *flags[] = {&out->armor,  &out->force,          &out->encrypt, &out->decrypt, &out->seed_only,
                    &out->strict, &out->ignore_missing, &out->json,    &out->quiet,   &out->help};
    static const char list_codes[] = "kpKIs", text_codes[] = "oCPVNW", flag_codes[] = "AfEDSTMJqh";
    if (row->value == NULL) {
        *flags[strchr(flag_codes, row->code) - flag_codes] = 1;
        return SUCCESS;
    }
    if (value[0] == '\0') {
        return COMPLAIN(NULL, "--%s is empty", row->name);
    }
    const char *list = strchr(list_codes, row->code), *text = strchr(text_codes, row->code);
    if (list != NULL) {
        return take_another(lists[list - list_codes], row, value);
    }
    if (text != NULL) {
        *texts[text - text_codes] = value;
        return SUCCESS;
    }
    return row->code == 'a'   ? take_algorithm(out, value)
           : row->code == 'R' ? take_required_keys(out, value)
                              : take_choice(out, row, value);
}

static result unknown_option(const command *chosen, char *word) {
    char letter[] = {'-', (char)optopt, '\0'};
    if (optopt != 0 && strncmp(word, "--", 2) != 0) {
        word = letter;
    }
    /* What follows may be a passphrase. */
    word[strcspn(word, "=")] = '\0';
    return COMPLAIN(word, "%s; see 'pqov %s --help'",
                    strstr(word, "pass") != NULL ? "a passphrase is never an argument" : "unknown option",
                    chosen->name);
}

int is_bare(keyfile_encoding encoding) {
    return encoding == KEYFILE_RAW || encoding == KEYFILE_HEX;
}

enum { INPUT_LISTS = 4, LISTED_INPUTS = INPUT_LISTS * MAX_REPEATS, INPUT_OPTIONS = LISTED_INPUTS + 2 };

size_t input_count(const options *given) {
    return INPUT_OPTIONS + (size_t)given->file_count;
}

const char *input_at(const options *given, size_t index) {
    const option_values *lists[INPUT_LISTS] = {&given->keys, &given->public_keys, &given->keyrings,
                                               &given->signatures};
    const char *passphrases[] = {given->passphrase.file, given->new_passphrase.file};
    return index < LISTED_INPUTS   ? lists[index / MAX_REPEATS]->at[index % MAX_REPEATS]
           : index < INPUT_OPTIONS ? passphrases[index - LISTED_INPUTS]
                                   : given->files[index - INPUT_OPTIONS];
}

static result check_combination(const options *given, const command *chosen, const char *seen) {
    for (const char *code = chosen->required; *code != '\0'; code++) {
        if (strchr(seen, *code) == NULL && !(*code == 'p' && given->keyrings.count > 0)) {
            return COMPLAIN(NULL, "-%c is missing; usage: pqov %s %s", *code, chosen->name, chosen->usage);
        }
    }
    static const char *const exclusive[] = {"PV", "NW", "DE", "DN", "DW"};
    for (size_t i = 0; i < sizeof exclusive / sizeof *exclusive; i++) {
        if (strchr(seen, exclusive[i][0]) != NULL && strchr(seen, exclusive[i][1]) != NULL) {
            return COMPLAIN(NULL, "--%s and --%s exclude each other", row_of(chosen, exclusive[i][0])->name,
                            row_of(chosen, exclusive[i][1])->name);
        }
    }
    if (given->form != KEYFILE_DEFAULT_FORM && is_bare(given->encoding)) {
        return COMPLAIN(NULL, "raw and hex keys have no OID");
    }
    if (chosen->files <= ONE_FILE && given->file_count > (int)chosen->files) {
        return COMPLAIN(given->files[chosen->files], "unexpected argument; usage: pqov %s %s", chosen->name,
                        chosen->usage);
    }
    if (chosen->files != NO_FILES && given->file_count == 0) {
        return COMPLAIN(NULL, "no file given; usage: pqov %s %s", chosen->name, chosen->usage);
    }
    if (given->file_count > 1 && chosen->files == SOME_FILES &&
        (given->output != NULL || given->signatures.count > 0)) {
        return COMPLAIN(NULL, "-%c goes with one file; with several, each FILE has FILE.sig",
                        given->output != NULL ? 'o' : 's');
    }
    int readers = 0;
    for (size_t i = 0; i < input_count(given); i++) {
        readers += drains_standard_input(input_at(given, i));
    }
    return readers > 1 ? COMPLAIN("standard input", "can be read only once") : SUCCESS;
}

/* For the long option that getopt_long has just returned. It takes any unique prefix, and a script that
 * relied on one would break when an option is added. */
static int is_abbreviated(const struct option_row *row, char **argv) {
    int value_follows = row->value != NULL && optarg == argv[optind - 1];
    return strcspn(argv[optind - 1 - value_follows] + 2, "=") != strlen(row->name);
}

result parse_options(options *out, const command *chosen, int argc, char **argv) {
    struct option long_options[ROW_COUNT + 1] = {0};
    for (size_t i = 0; i < ROW_COUNT; i++) {
        long_options[i] = (struct option){
            rows[i].name, rows[i].value != NULL ? required_argument : no_argument, NULL, rows[i].code};
    }
    char seen[ROW_COUNT + 1] = "";
    for (int code, long_index = -1;
         (code = getopt_long(argc, argv, SHORT_OPTIONS, long_options, &long_index)) != -1; long_index = -1) {
        if (code == '?') {
            return unknown_option(chosen, argv[optind - 1]);
        }
        const struct option_row *row = row_of(chosen, code == ':' ? optopt : code);
        if (row->code != 'h' && strchr(chosen->allowed, row->code) == NULL) {
            return COMPLAIN(NULL, "%s takes no --%s; see 'pqov %s --help'", chosen->name, row->name,
                            chosen->name);
        }
        if (code == ':') {
            return COMPLAIN(NULL, "--%s needs a value", row->name);
        }
        if (long_index >= 0 && is_abbreviated(row, argv)) {
            return COMPLAIN(NULL, "--%s cannot be abbreviated", row->name);
        }
        if (strchr(seen, code) == NULL) {
            seen[strlen(seen)] = (char)code;
        } else if (row->value != NULL && strchr(chosen->repeatable, code) == NULL) {
            return COMPLAIN(NULL, "--%s is given twice", row->name);
        }
        if (take(out, row, optarg) != SUCCESS) {
            return TROUBLE;
        }
    }
    if (out->form == KEYFILE_DEFAULT_FORM && !is_bare(out->encoding)) {
        out->form = out->form_of_name;
    }
    out->files = argv + optind;
    out->file_count = argc - optind;
    return out->help ? SUCCESS : check_combination(out, chosen, seen);
}
