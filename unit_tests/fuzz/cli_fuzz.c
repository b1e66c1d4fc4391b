/* Fuzzes the command line's options and the escaping of its messages. No command is run. */
#include "check.h"

#include <getopt.h>

/* For its table of commands. */
#define main unused_main
int main(int argc, char **argv);
#include "cli_main.c" /* NOLINT(bugprone-suspicious-include) */

enum { MAX_WORDS = 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int complaints;

/* Whatever a message quotes must reach the terminal without a control character. */
void __wrap_report(const char *subject, const char *format, ...) {
    (void)format;
    char *text = NULL;
    size_t len = 0;
    FILE *stream = open_memstream(&text, &len);
    CHECK(stream != NULL);
    print_escaped(stream, subject == NULL ? "" : subject);
    CHECK(fclose(stream) == 0);
    for (const uint8_t *c = (const uint8_t *)text; *c != 0; c++) {
        CHECK(*c >= ' ' && *c != 0x7f && (c[0] != 0xc2 || c[1] >= 0xa0));
    }
    free(text);
    complaints++;
}

/* What the commands take for granted. */
static void check_accepted(const options *given, const command *chosen) {
    const char *paths[] = {given->keys.at[0], given->public_keys.at[0], given->signatures.at[0],
                           given->output};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        CHECK(paths[i] == NULL || paths[i][0] != '\0');
    }
    CHECK((given->keys.count > 0) == ((chosen->bit & (SIGN | MANIFEST | PUBKEY)) != 0));
    CHECK(given->output != NULL || !(chosen->bit & (KEYGEN | MANIFEST)));
    CHECK(given->public_keys.count + given->keyrings.count > 0 || !(chosen->bit & (VERIFY | CHECK_LIST)));
    CHECK((chosen->files == NO_FILES) == (given->file_count == 0));
    CHECK(given->file_count <= 1 || chosen->files == SOME_PATHS ||
          (chosen->files == SOME_FILES && !given->output && given->signatures.count == 0));
    CHECK(given->keys.count <= (chosen->bit == MANIFEST ? MAX_SIGNATURES : 1));
    CHECK(given->required_keys >= EVERY_KEY && given->required_keys <= MAX_SIGNATURES);
    CHECK(!given->decrypt || !(given->encrypt || is_given(&given->new_passphrase)));
    CHECK(given->encoding <= KEYFILE_HEX && given->form <= KEYFILE_BOUNCY_CASTLE);
}

/* The first byte picks the command, and zero bytes part the words. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    const command *chosen = &commands[data[0] % COMMAND_COUNT];
    char *words[MAX_WORDS + 1] = {strdup(chosen->name)};
    int count = 1;
    for (size_t at = 1; at < size && count < MAX_WORDS; at += strlen(words[count++]) + 1) {
        words[count] = strndup((const char *)data + at, size - at);
        CHECK(words[count] != NULL);
    }
    options given = {0};
    complaints = 0;
    optind = 0; /* makes getopt start afresh */
    const result outcome = parse_options(&given, chosen, count, words);
    CHECK(outcome == SUCCESS ? complaints == 0 : outcome == TROUBLE && complaints == 1);
    if (outcome == SUCCESS && !given.help) {
        check_accepted(&given, chosen);
    }
    while (count > 0) {
        free(words[--count]);
    }
    return 0;
}
