/* The pqov command: its table of commands, its help, and its entry point. */
#include "cli.h"

#include <openssl/crypto.h>
#include <string.h>

/* The manual page and the reference in docs/cli.md are made from the help that this table gives. */
static const command commands[] = {
    {"keygen", KEYGEN, run_keygen, NO_FILES, "[-a ALG] -o NAME", "Generate a key pair, NAME.key and NAME.pub",
     "It warns if the algorithm is weakened or experimental.",
     "  pqov keygen -o alice\n"
     "  pqov keygen -a snova-I-K -o small\n"
     "  pqov keygen -a uov-III-r3-pkc-skc --encrypt -o release\n"},
    {"sign", SIGN, run_sign, SOME_FILES, "-k NAME.key [-o SIG] FILE...|-",
     "Sign files; SIG is FILE.sig unless given",
     "The signature of standard input goes to standard output. An argument that is another argument's "
     "signature is passed over, so a whole folder can be signed again.",
     "  pqov sign -k alice.key report.pdf data.csv\n"
     "  tar c src | pqov sign -k alice.key --armor -o src.sig -\n"},
    {"verify", VERIFY, run_verify, SOME_FILES, "-p NAME.pub [-s SIG] FILE...|-",
     "Verify files; SIG is FILE.sig unless given",
     "An argument that is another argument's signature is passed over, unless it has a signature of its own. "
     "With several keys, it says which one signed.",
     "  pqov verify -p alice.pub report.pdf data.csv\n"
     "  tar c src | pqov verify -p alice.pub -s src.sig -\n"},
    {"manifest", MANIFEST, run_manifest, SOME_PATHS, "-k NAME.key -o NAME [--comment TEXT] PATH...",
     "Write a checksum list of files and folders, and sign it",
     "The list has the form that sha512sum writes. Its names are relative to the current folder, and may not "
     "leave it.",
     "  pqov manifest -k alice.key -o SHA512SUMS --comment 'version 1.0' src report.pdf\n"},
    {"check", CHECK_LIST, run_check, ONE_FILE, "-p NAME.pub NAME",
     "Verify a checksum list, and then the files in it",
     "It shows the list's signers and comment. It also takes another program's SHA256SUMS or SHA512SUMS that "
     "was signed with 'pqov sign'.",
     "  pqov check -p alice.pub SHA512SUMS\n"
     "  pqov check -p alice.pub --ignore-missing -q SHA512SUMS\n"},
    {"pubkey", PUBKEY, run_pubkey, NO_FILES, "-k KEY [-o OUT]",
     "Write the public key of a secret key or a certificate",
     "The key goes to standard output unless -o names a file.", "  pqov pubkey -k alice.key -o copy.pub\n"},
    {"convert", CONVERT, run_convert, ONE_FILE, "[-o OUT] KEY",
     "Change a key's variant, format or passphrase",
     "A public key goes to standard output unless -o names a file. A secret key needs -o, and stays "
     "encrypted unless --decrypt is given.",
     "  pqov convert --format hex -o alice.hex alice.pub\n"
     "  pqov convert -a uov-Is-pkc-skc --variant classic -o expanded.pub alice.hex\n"},
    {"info", INFO, run_info, SOME_FILES, "KEY...", "Show a key's algorithm, standing, sizes and fingerprint",
     "The fingerprint is 32 bytes of SHAKE256 over the raw public key.", "  pqov info alice.pub\n"},
    {"list", LIST_ALGORITHMS, run_list, NO_FILES, "", "List the algorithms",
     "Each comes with its NIST level, its sizes in bytes and its standing.", "  pqov list\n"},
    {"speed", SPEED, run_speed, NO_FILES, "[-a ALG]", "Time every algorithm, or one, on this machine",
     "The first three columns time calls that start from the stored key. The last two are for one message "
     "with a key that was prepared beforehand: signing in a batch of 64, and verifying. That verifier is "
     "compressed if the algorithm allows it.",
     "  pqov speed -a uov-Is-pkc-skc\n"},
};
enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static void print_help(FILE *stream) {
    fputs("Usage: pqov COMMAND [OPTION...] [FILE...]\n"
          "Sign and verify files with " KEYFILE_SCHEMES
          ", two post-quantum signature schemes.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        fprintf(stream, "  %-9s%s\n", commands[i].name, commands[i].summary);
    }
    fputs("\nExamples:\n"
          "  pqov keygen -o alice                  # writes alice.key and alice.pub\n"
          "  pqov sign -k alice.key report.pdf     # writes report.pdf.sig\n"
          "  pqov verify -p alice.pub report.pdf\n\n"
          "Exit status: 0 done or valid, 1 a signature is not valid, 2 any other failure.\n"
          "'pqov COMMAND --help' shows a command's options, and 'pqov --version' the version.\n",
          stream);
}

static void print_command_help(const command *chosen) {
    printf("Usage: pqov %s%s%s\n%s.\n\n", chosen->name, chosen->usage[0] != '\0' ? " " : "", chosen->usage,
           chosen->summary);
    print_wrapped(chosen->details, 0);
    puts("\nOptions:");
    print_option_help(chosen);
    printf("\nExamples:\n%s", chosen->examples);
}

/* With --json the command's members go into one object, however early it fails. */
static result run(const command *chosen, const options *given) {
    if (given->quiet) {
        be_quiet();
    }
    if (!given->json) {
        return chosen->run(given);
    }
    json_start();
    result outcome = chosen->run(given);
    json_outcome(outcome);
    json_close('}');
    return outcome;
}

static result dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return TROUBLE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("pqov %s (backend %s)\n", pqov_version(), pqov_backend());
        return SUCCESS;
    }
    int help = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0;
    if (help && argc == 2) {
        print_help(stdout);
        return SUCCESS;
    }
    const char *name = argv[help ? 2 : 1];
    for (const command *chosen = commands; chosen < commands + COMMAND_COUNT; chosen++) {
        if (strcmp(name, chosen->name) == 0) {
            options given = {.help = help};
            if (!help && parse_options(&given, chosen, argc - 1, argv + 1) != SUCCESS) {
                return TROUBLE;
            }
            if (given.help) {
                print_command_help(chosen);
                return SUCCESS;
            }
            return run(chosen, &given);
        }
    }
    return COMPLAIN(name, "unknown command; see 'pqov --help'");
}

int main(int argc, char **argv) {
    sys_start();
    /* No message quotes OpenSSL's, and loading those takes as long as signing. */
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CRYPTO_STRINGS, NULL);
    result outcome = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        outcome = COMPLAIN("standard output", "could not be written");
    }
    return (int)outcome;
}
