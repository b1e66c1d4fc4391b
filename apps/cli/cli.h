/* What the files of the pqov command share. A function that returns a result has reported its own failure. */
#ifndef CLI_H
#define CLI_H

#include "keyfile.h"

#include <stdio.h>

#define DEFAULT_ALGORITHM "uov-Is-pkc-skc"

#ifdef __GNUC__
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define PRINTF_LIKE(index)
#endif

/* The exit statuses. A call on several files exits with the highest. */
typedef enum { SUCCESS = 0, NOT_VALID = 1, TROUBLE = 2 } result;

/* cli_options.c */

typedef struct {
    const char *file, *variable;
} passphrase_source;

typedef struct {
    const pqov_alg *alg;
    const char *key, *public_key, *signature, *output, *variant;
    passphrase_source passphrase, new_passphrase;
    keyfile_encoding encoding;
    keyfile_form form;
    int armor, force, encrypt, decrypt, help;
    char **files;
    int file_count;
} options;

typedef enum { NO_FILES, ONE_FILE, SOME_FILES } file_rule;

typedef struct {
    const char *name;
    result (*run)(const options *given);
    const char *allowed, *required; /* options, by their codes in cli_options.c */
    file_rule files;
    const char *usage, *summary, *examples;
} command;

/* argv[0] is the command's name. */
result parse_options(options *out, const command *chosen, int argc, char **argv);
void print_option_help(const command *chosen);

/* Whether the encoding holds the key alone, with no OID and no encryption. */
int is_bare(keyfile_encoding encoding);

/* Lists all that is read: the options' files, NULL where not given, and then the arguments. */
size_t input_count(const options *given);
const char *input_at(const options *given, size_t index);

/* cli_paths.c */

int is_dash(const char *path);
const char *input_name(const char *path);

/* The descriptor that a name such as /dev/stdout or /dev/fd/3 stands for, or -1. "-" stands for for_dash. */
int descriptor_named(const char *path, int for_dash);

/* Each gives a new string, or NULL. beside is the file of that name in path's folder. */
char *with_suffix(const char *path, const char *suffix);
char *beside(const char *path, const char *name);

/* cli_report.c */

/* Control characters, backslashes and bytes that are not UTF-8 come out as escapes. */
void print_escaped(FILE *stream, const char *text);

/* One line on standard error: "pqov: SUBJECT: ...". subject may be NULL. */
PRINTF_LIKE(2) void report(const char *subject, const char *format, ...);
#define COMPLAIN(...) (report(__VA_ARGS__), TROUBLE)

/* Reports an errno. */
result complain_of_error(const char *subject, int error);

/* Says what was written, but only to a person: nothing goes into a pipe or a log. */
void tell_written(const char *path, const char *what);

/* cli_input.c */

/* Whether reading path, which may be NULL, uses up standard input. Opens nothing. */
int drains_standard_input(const char *path);

/* Reports a file that is missing or a directory, which says more than that its FILE.sig is. */
result check_input(const char *path);

/* Both readers refuse a regular file that changes under them. */

/* A whole file, unless it is larger than limit, which is a multiple of 1 KiB. what is "a key" or the like. */
result read_small_file(keyfile_bytes *out, const char *path, size_t limit, const char *what);

/* Hashes file number index of those given. The caller frees *out in any case. */
result read_message(pqov_stream **out, const options *given, int index);

/* cli_progress.c */

typedef struct {
    uint64_t total; /* 0 if unknown */
    int index, count, enabled, drawn_width;
    double started, next_drawing;
} progress;

double seconds_now(void);
progress progress_start(int fd, uint64_t total, int index, int count);
void progress_update(progress *bar, uint64_t done);
void progress_end(progress *bar);

/* cli_output.c */

typedef struct {
    const char *path; /* "-" is standard output */
    int secret, binary;
    keyfile_bytes bytes;
} output;

/* Finds out before any long work whether write_outputs would refuse. */
result check_output(const output *file, int force);

/* Refuses to let even --force replace any of the files that input_at lists. */
result check_not_input(const output *files, size_t count, const options *given);

/* Writes one file or two: all of them whole, or none. */
result write_outputs(const output *files, size_t count, int force);

/* cli_passphrase.c */

int is_given(const passphrase_source *source);

/* A replacement is a new passphrase that --new-passphrase-file or --new-passphrase-env would give. */
typedef enum { OLD_PASSPHRASE, NEW_PASSPHRASE, REPLACEMENT_PASSPHRASE } passphrase_role;

/* From the source, or else from the terminal. A new one is asked for twice and may not be empty. */
result get_passphrase(keyfile_bytes *out, const passphrase_source *source, const char *key_path,
                      passphrase_role role);

/* cli_load.c */

/* If the key was encrypted and passphrase is not NULL, that receives what opened it. */
result load_key(keyfile_key *out, const char *path, keyfile_kind wanted, const options *given,
                keyfile_bytes *passphrase);

/* The commands. */

result run_keygen(const options *given);
result run_pubkey(const options *given);
result run_convert(const options *given);
result run_sign(const options *given);
result run_verify(const options *given);
result run_info(const options *given);
result run_list(const options *given);
result run_speed(const options *given);

/* Calls one for each file given, whatever becomes of the others. key is passed on. */
result for_each_file(result (*one)(const options *, const keyfile_key *, int index), const options *given,
                     const keyfile_key *key);

#endif
