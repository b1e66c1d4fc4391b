/* The options: their table, their help, and the checks that open no file. */
#include "cli.h"

#include <getopt.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* How a value is stored. The first three go into the member that the option's row names. */
typedef enum { FLAG, TEXT, TEXTS, ALGORITHM, VARIANT, FORMAT, OID, SIGNER_COUNT } option_kind;

/* What an option means to some commands. It has a row for each meaning, and those stand together. */
typedef struct {
    const char *name;
    char letter;       /* of its short form, or 0 */
    const char *value; /* as help shows it; NULL for a flag */
    unsigned commands;
    unsigned char least, most; /* how often a value must be given, and how often it may */
    option_kind kind;
    size_t member;
    const char *help;
} option_row;

#define IN(member) offsetof(options, member)

enum {
    VERIFIERS = VERIFY | CHECK_LIST,
    KEY_WRITERS = KEYGEN | PUBKEY | CONVERT,
    WRITERS = KEY_WRITERS | SIGN | MANIFEST,
    SECRET_READERS = SIGN | MANIFEST | PUBKEY | INFO
};

/* The one description of the options. Help, the manual page, docs/cli.md and completion all follow from it.
 */
/* clang-format off */
static const option_row rows[] = {
    {"key", 'k', "FILE", SIGN, 1, 1, TEXTS, IN(keys), "The secret key."},
    {"key", 'k', "FILE", PUBKEY, 1, 1, TEXTS, IN(keys), "The secret key or the certificate."},
    {"key", 'k', "FILE", MANIFEST, 1, MAX_SIGNATURES, TEXTS, IN(keys),
     "A secret key, which may be an Ed25519 or ML-DSA key. Repeat it to sign with several."},
    {"public-key", 'p', "FILE", SIGN, 0, 1, TEXTS, IN(public_keys),
     "Sign only if this is the secret key's public key."},
    {"public-key", 'p', "FILE", VERIFIERS, 1, MAX_REPEATS, TEXTS, IN(public_keys),
     "Trust the first public key or certificate in this file. A certificate is not itself checked. Repeat it "
     "to trust several."},
    {"keyring", 0, "FILE|DIR", VERIFIERS, 0, MAX_REPEATS, TEXTS, IN(keyrings),
     "Trust every key in this PEM file or folder. It can take the place of -p, and can be repeated."},
    {"fingerprint", 0, "HEX", VERIFIERS, 0, MAX_REPEATS, TEXTS, IN(fingerprints),
     "Of the keys given, trust only the one with this fingerprint. Repeat it to keep several."},
    {"require", 0, "N|all", CHECK_LIST, 0, 1, SIGNER_COUNT, 0,
     "How many distinct keys must have signed. The default is 1."},
    {"signature", 's', "FILE", VERIFY, 0, 1, TEXTS, IN(signatures),
     "The signature of the one file given, as raw bytes, hex or base64."},
    {"signature", 's', "FILE", CHECK_LIST, 0, MAX_SIGNATURES, TEXTS, IN(signatures),
     "Use this signature, and not NAME.sig, NAME.sig.2 and so on. It can be repeated."},
    {"output", 'o', "NAME", KEYGEN, 1, 1, TEXT, IN(output), "Write NAME.key and NAME.pub."},
    {"output", 'o', "NAME", MANIFEST, 1, 1, TEXT, IN(output),
     "Write the list to NAME, and its signatures to NAME.sig, NAME.sig.2 and so on."},
    {"output", 'o', "FILE", SIGN | PUBKEY | CONVERT, 0, 1, TEXT, IN(output), "Write to this file."},
    {"algorithm", 'a', "ALG", KEYGEN, 0, 1, ALGORITHM, 0,
     "A name from 'pqov list'. The default is " DEFAULT_ALGORITHM "."},
    {"algorithm", 'a', "ALG", SPEED, 0, 1, ALGORITHM, 0, "Time only this algorithm."},
    {"algorithm", 'a', "ALG", SECRET_READERS | VERIFIERS | CONVERT, 0, 1, ALGORITHM, 0,
     "The algorithm that the key must be of. Raw and hex keys need it."},
    {"armor", 0, NULL, SIGN | MANIFEST, 0, 1, FLAG, IN(armor), "Write signatures in base64."},
    {"variant", 0, "NAME", CONVERT, 0, 1, VARIANT, 0,
     "Write this variant of the key, such as classic, pkc or pkc-skc. An expanded public key cannot be made "
     "compact."},
    /* These choices have the order of keyfile_encoding, and the next those of keyfile_form. */
    {"format", 0, "pem|der|raw|hex", KEY_WRITERS, 0, 1, FORMAT, 0, "The format to write. The default is pem."},
    {"oid", 0, "oqs|bouncy-castle", KEY_WRITERS, 0, 1, OID, 0,
     "Write the OID and the layout that this software reads."},
    {"seed-only", 0, NULL, KEYGEN | CONVERT, 0, 1, FLAG, IN(seed_only),
     "Write the secret key without its public key, in under 500 bytes."},
    {"passphrase-file", 0, "FILE", SECRET_READERS, 0, 1, TEXT, IN(passphrase.file),
     "Take the key's passphrase from this file."},
    {"passphrase-file", 0, "FILE", KEYGEN | CONVERT, 0, 1, TEXT, IN(passphrase.file),
     "Take the key's passphrase from this file, and encrypt the secret key that is written."},
    {"passphrase-env", 0, "VAR", SECRET_READERS | KEYGEN | CONVERT, 0, 1, TEXT, IN(passphrase.variable),
     "Like --passphrase-file, but from an environment variable."},
    {"encrypt", 0, NULL, KEYGEN | CONVERT, 0, 1, FLAG, IN(encrypt),
     "Ask for a new passphrase, and encrypt the secret key."},
    {"new-passphrase-file", 0, "FILE", CONVERT, 0, 1, TEXT, IN(new_passphrase.file),
     "Change the passphrase to the one in this file."},
    {"new-passphrase-env", 0, "VAR", CONVERT, 0, 1, TEXT, IN(new_passphrase.variable),
     "Change the passphrase to the one in this environment variable."},
    {"decrypt", 0, NULL, CONVERT, 0, 1, FLAG, IN(decrypt), "Write the secret key unprotected."},
    {"comment", 0, "TEXT", MANIFEST, 0, 1, TEXT, IN(comment), "Sign this remark too, such as the version."},
    {"strict", 0, NULL, CHECK_LIST, 0, 1, FLAG, IN(strict), "Fail on a file that is not listed."},
    {"ignore-missing", 0, NULL, CHECK_LIST, 0, 1, FLAG, IN(ignore_missing),
     "Check only the files that are there, but fail if none is."},
    {"json", 0, NULL, VERIFIERS | INFO | LIST_ALGORITHMS, 0, 1, FLAG, IN(json), "Print the result as JSON."},
    {"force", 'f', NULL, WRITERS, 0, 1, FLAG, IN(force), "Replace files that exist."},
    {"quiet", 'q', NULL, WRITERS | VERIFIERS, 0, 1, FLAG, IN(quiet), "Print only failures and warnings."},
    {"help", 'h', NULL, ~0U, 0, 1, FLAG, IN(help), "Show this help."},
};
/* clang-format on */

/* getopt_long gives FIRST_ROW + i for the long form of row i. */
enum { ROW_COUNT = sizeof rows / sizeof *rows, FIRST_ROW = 256, HELP_COLUMN = 34 };

void print_option_help(const command *chosen) {
    for (const option_row *row = rows; row < rows + ROW_COUNT; row++) {
        if (row->commands & chosen->bit) {
            int width = row->letter != 0 ? printf("  -%c, ", row->letter) : printf("%6s", "");
            width += printf("--%s %s", row->name, row->value != NULL ? row->value : "");
            printf("%*s", HELP_COLUMN - width, "");
            print_wrapped(row->help, HELP_COLUMN);
        }
    }
}

/* The row for what getopt_long gave: the command's own, or else any of that option. */
static const option_row *row_of(const command *chosen, int code) {
    const option_row *found = NULL;
    for (const option_row *row = rows; row < rows + ROW_COUNT; row++) {
        int fits =
            code >= FIRST_ROW ? strcmp(row->name, rows[code - FIRST_ROW].name) == 0 : row->letter == code;
        found = fits && (found == NULL || row->commands & chosen->bit) ? row : found;
    }
    return found;
}

static result take_choice(options *out, const option_row *row, const char *value) {
    const char *choice = row->value;
    for (int index = 0; *choice != '\0'; index++) {
        size_t len = strcspn(choice, "|");
        if (len == strlen(value) && strncasecmp(choice, value, len) == 0) {
            out->encoding = row->kind == FORMAT ? (keyfile_encoding)(KEYFILE_PEM + index) : out->encoding;
            out->form = row->kind == OID ? (keyfile_form)(KEYFILE_OQS + index) : out->form;
            return SUCCESS;
        }
        choice += len + (choice[len] == '|');
    }
    return COMPLAIN(value, "unknown; --%s is one of %s", row->name, row->value);
}

static result take_variant(options *out, const char *value) {
    for (size_t i = 0; (out->variant = pqov_alg_variant(pqov_alg_of_scheme(NULL, i))) != NULL; i++) {
        if (strcasecmp(value, out->variant) == 0) {
            return SUCCESS;
        }
    }
    return COMPLAIN(value, "unknown variant; the names in 'pqov list' end in theirs");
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

static result take(options *out, const option_row *row, const char *value) {
    void *member = (char *)out + row->member;
    option_values *values = member;
    if (row->kind != FLAG && value[0] == '\0') {
        return COMPLAIN(NULL, "--%s is empty", row->name);
    }
    switch (row->kind) {
    case FLAG:
        *(int *)member = 1;
        return SUCCESS;
    case TEXT:
        *(const char **)member = value;
        return SUCCESS;
    case TEXTS:
        values->at[values->count++] = value;
        return SUCCESS;
    case ALGORITHM:
        return take_algorithm(out, value);
    case VARIANT:
        return take_variant(out, value);
    case SIGNER_COUNT:
        return take_required_keys(out, value);
    default:
        return take_choice(out, row, value);
    }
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

/* The two options that cannot go together, or NULL. */
static const char *find_clash(const options *given) {
    const passphrase_source *old = &given->passphrase, *fresh = &given->new_passphrase;
    return old->file != NULL && old->variable != NULL       ? "--passphrase-file and --passphrase-env"
           : fresh->file != NULL && fresh->variable != NULL ? "--new-passphrase-file and --new-passphrase-env"
           : given->decrypt && (given->encrypt || is_given(fresh)) ? "--decrypt and a new passphrase"
                                                                   : NULL;
}

/* times counts how often each row was given. */
static result check_combination(const options *given, const command *chosen, const size_t *times) {
    for (const option_row *row = rows; row < rows + ROW_COUNT; row++) {
        size_t count = times[row - rows] + (row->member == IN(public_keys) ? given->keyrings.count : 0);
        if (row->commands & chosen->bit && count < row->least) {
            return COMPLAIN(NULL, "-%c is missing; usage: pqov %s %s", row->letter, chosen->name,
                            chosen->usage);
        }
    }
    if (find_clash(given) != NULL) {
        return COMPLAIN(NULL, "%s exclude each other", find_clash(given));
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
static int is_abbreviated(const option_row *row, char **argv) {
    int value_follows = row->value != NULL && optarg == argv[optind - 1];
    return strcspn(argv[optind - 1 - value_follows] + 2, "=") != strlen(row->name);
}

/* letters has room for two characters for each row, and both start as zeros. */
static void describe_to_getopt(struct option *long_options, char *letters) {
    *letters++ = ':';
    for (int i = 0; i < ROW_COUNT; i++) {
        if (i > 0 && strcmp(rows[i].name, rows[i - 1].name) == 0) {
            continue;
        }
        int has_value = rows[i].value != NULL;
        *long_options++ =
            (struct option){rows[i].name, has_value ? required_argument : no_argument, NULL, FIRST_ROW + i};
        if (rows[i].letter != 0) {
            *letters++ = rows[i].letter;
        }
        if (rows[i].letter != 0 && has_value) {
            *letters++ = ':';
        }
    }
}

result parse_options(options *out, const command *chosen, int argc, char **argv) {
    struct option long_options[ROW_COUNT + 1] = {0};
    char letters[2 * ROW_COUNT + 2] = "";
    size_t times[ROW_COUNT] = {0};
    describe_to_getopt(long_options, letters);
    for (int code; (code = getopt_long(argc, argv, letters, long_options, NULL)) != -1;) {
        if (code == '?') {
            return unknown_option(chosen, argv[optind - 1]);
        }
        const option_row *row = row_of(chosen, code == ':' ? optopt : code);
        if (!(row->commands & chosen->bit)) {
            return COMPLAIN(NULL, "%s takes no --%s; see 'pqov %s --help'", chosen->name, row->name,
                            chosen->name);
        }
        if (code == ':') {
            return COMPLAIN(NULL, "--%s needs a value", row->name);
        }
        if (code >= FIRST_ROW && is_abbreviated(row, argv)) {
            return COMPLAIN(NULL, "--%s cannot be abbreviated", row->name);
        }
        if (++times[row - rows] > row->most && row->kind != FLAG) {
            return row->most == 1 ? COMPLAIN(NULL, "--%s is given twice", row->name)
                                  : COMPLAIN(NULL, "--%s is given more than %d times", row->name, row->most);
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
    return out->help ? SUCCESS : check_combination(out, chosen, times);
}
