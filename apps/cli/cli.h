/* What the files of the pqov command share. A function that returns a result has reported its own failure. */
#ifndef CLI_H
#define CLI_H

#include "keyfile.h"
#include "system_process.h"
#include "whole_files.h"

#include <stdio.h>

#define DEFAULT_ALGORITHM "uov-Is-pkc-skc"

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define PRINTF_LIKE(index)
#endif

/* The exit statuses. A call on several files exits with the highest. */
typedef enum { SUCCESS = 0, NOT_VALID = 1, TROUBLE = 2 } result;

static inline result worse(result a, result b) {
    return a > b ? a : b;
}

/* cli_options.c */

/* How often an option may be repeated, and how many signatures one list may have. */
enum { MAX_REPEATS = 64, MAX_SIGNATURES = 16 };

/* --require all */
enum { EVERY_KEY = -1 };

/* at[0] is NULL if the option was not given. */
typedef struct {
    const char *at[MAX_REPEATS];
    size_t count;
} option_values;

typedef struct {
    const char *file, *variable;
} passphrase_source;

typedef struct {
    const pqov_alg *alg;
    option_values keys, public_keys, keyrings, fingerprints, signatures;
    const char *output, *variant, *comment;
    passphrase_source passphrase, new_passphrase;
    keyfile_encoding encoding;
    keyfile_form form;
    keyfile_form form_of_name; /* the one that goes with the name given to -a */
    int armor, force, encrypt, decrypt, seed_only, strict, ignore_missing, quiet, json, help;
    int required_keys;  /* 0 if not given */
    int takes_standard; /* set by the commands that take keys of Ed25519 and ML-DSA */
    char **files;
    int file_count;
} options;

/* Each of SOME_FILES has a result of its own, and SOME_PATHS have one together. */
typedef enum { NO_FILES, ONE_FILE, SOME_FILES, SOME_PATHS } file_rule;

/* A bit for each command, so that an option can name those that take it. */
enum {
    KEYGEN = 1 << 0,
    SIGN = 1 << 1,
    VERIFY = 1 << 2,
    MANIFEST = 1 << 3,
    CHECK_LIST = 1 << 4,
    PUBKEY = 1 << 5,
    CONVERT = 1 << 6,
    INFO = 1 << 7,
    LIST_ALGORITHMS = 1 << 8,
    SPEED = 1 << 9
};

typedef struct {
    const char *name;
    unsigned bit;
    result (*run)(const options *given);
    file_rule files;
    const char *usage, *summary, *details, *examples;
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

/* Drops "." and repeated or final separators, in place, and makes the rest slashes. What is left of "./" is
 * empty. */
void tidy_path(char *path);

/* Whether a path is absolute, has ".." for a part, or on Windows names a drive or a stream. */
int leaves_folder(const char *path);

/* folder and name, with one separator between them. A new string, or NULL. */
char *inside(const char *folder, const char *name);

/* For qsort and bsearch over an array of strings. */
int compare_strings(const void *left, const void *right);

/* cli_signature_names.c */

/* Signature number index of a file, from 0, is FILE.sig, FILE.sig.2 and so on. A new string, or NULL. */
char *signature_name(const char *path, size_t index);

/* Copies the options without each argument that is another's signature. When verifying, one that has a
 * signature of its own stays. The caller frees out->files in any case. */
result pass_over_signatures(options *out, const options *given, int verifying);

/* cli_report.c */

/* Gives the length of the UTF-8 character that text starts with, or 0 if it is ill formed. */
int next_character(unsigned long *out, const char *text);

/* Whether a character could steer a terminal, break a line or turn its direction. */
int is_control(unsigned long c);

/* Lower case, with a final zero. Not for secrets. */
void to_hex(char *out, const uint8_t *bytes, size_t len);

/* Control characters, backslashes and bytes that are not UTF-8 come out as escapes. */
void print_escaped(FILE *stream, const char *text);

/* Ends a line of help that has reached this column with text, broken so that all of it starts there. */
void print_wrapped(const char *text, int column);

/* print_escaped into memory, with a final zero, to which the result points. It needs escaped_room(text)
 * bytes. */
char *put_escaped(char *out, const char *text);
size_t escaped_room(const char *text);

/* One line on standard error: "pqov: SUBJECT: ...". subject may be NULL. */
PRINTF_LIKE(2) void report(const char *subject, const char *format, ...);
#define COMPLAIN(...) (report(__VA_ARGS__), TROUBLE)

/* The same for a hint that follows a failure, and leaves last_report as it is. */
void note(const char *subject, const char *text);

/* What report last said, without its subject. */
const char *last_report(void);

/* After this only failures and warnings are told. */
void be_quiet(void);
int is_quiet(void);

/* Reports an errno, CHANGED or NOT_REGULAR. */
result complain_of_error(const char *subject, int error);

/* Says what was written, but only to a person: nothing goes into a pipe or a log. */
void tell_written(const char *path, const char *what);

/* cli_json.c: one document on standard output. A name is NULL inside an array. Outside a document
 * nothing is printed, so a command need not ask whether it has one. */

void json_start(void);
void json_open(const char *name, char bracket);
void json_close(char bracket);
void json_number(const char *name, long long value);
void json_boolean(const char *name, int value);

/* NULL is null. Text that is not UTF-8 gets U+FFFD for each bad byte, and NAME_hex with all of its bytes. */
void json_text(const char *name, const char *text);

/* "status", and for a failure "error", which is what was last reported. */
void json_outcome(result outcome);

/* cli_input.c */

/* Of what is read or written under this name, past any link or descriptor. path may be NULL. */
file_status status_of_name(const char *path, int for_dash);
int is_same_file(const file_status *a, const file_status *b);

/* Whether there is anything of this name, a broken link included. */
int is_there(const char *path);

/* Visits the names in a folder in the order of their bytes, until a visit gives TROUBLE. */
typedef result child_visitor(void *state, const char *folder, const char *name);
result visit_children(const char *folder, child_visitor *visit, void *state);

/* Whether reading path, which may be NULL, uses up standard input. Opens nothing. */
int drains_standard_input(const char *path);

/* Reports a file that is missing or a directory, which says more than that its FILE.sig is. */
result check_input(const char *path);

/* These stand where an errno would. */
enum { CHANGED = -1, NOT_REGULAR = -2 };

/* The readers refuse a regular file that changes under them. */

/* A whole file, unless it is larger than limit, which is a multiple of 1 KiB. what is "a key" or the like. */
result read_small_file(keyfile_bytes *out, const char *path, size_t limit, const char *what);

/* Hashes file number index of those given. The caller frees *out in any case. */
result read_message(pqov_stream **out, const options *given, int index);

/* Hands a regular file to take, which returns an errno or 0, in pieces of PIECE_BYTES at most. It waits for
 * no pipe and reports nothing, so any thread may call. Returns an errno, CHANGED, NOT_REGULAR or 0. */
enum { PIECE_BYTES = 128 << 10 }; /* few system calls, and still inside the second-level cache */
int read_regular_file(const char *path, uint8_t *piece, int (*take)(void *taker, const uint8_t *, size_t),
                      void *taker);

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

/* Writes one file, a pair, or a list and its signatures: all of them whole, or none. Several files share a
 * folder, in which one command at a time writes such a group. A file without bytes is removed. */
result write_outputs(const output *files, size_t count, int force);

/* Writes files that check_output has passed, and that succeed or fail one by one. what is for tell_written.
 */
result write_each_output(const output *files, size_t count, int force, const char *what);

/* cli_passphrase.c */

int is_given(const passphrase_source *source);

/* A replacement is a new passphrase that --new-passphrase-file or --new-passphrase-env would give. */
typedef enum { OLD_PASSPHRASE, NEW_PASSPHRASE, REPLACEMENT_PASSPHRASE } passphrase_role;

/* From the source, or else from the terminal. A new one is asked for twice and may not be empty. */
result get_passphrase(keyfile_bytes *out, const passphrase_source *source, const char *key_path,
                      passphrase_role role);

/* cli_load.c */

/* If the key was encrypted and passphrase is not NULL, that receives what opened it. One that it holds
 * already is used in place of reading the same file or variable again. */
result load_key(keyfile_key *out, const char *path, keyfile_kind wanted, const options *given,
                keyfile_bytes *passphrase);

/* Reports why a key file was refused, with advice. */
result complain_of_key(const char *path, const keyfile_context *context, keyfile_status status,
                       keyfile_kind wanted, const keyfile_bytes *passphrase);

/* cli_signatures.c */

/* Our schemes go by the stream. Ed25519 and ML-DSA need the bytes, which only a list has in memory. */
typedef struct {
    pqov_stream *stream;
    const keyfile_bytes *bytes;
} signed_text;

/* The caller frees out->stream in any case. */
result message_of_bytes(signed_text *out, const keyfile_bytes *bytes);

/* Fills in the file's bytes with a signature that has been verified, in base64 unless the file is binary.
 * *signer starts as NULL, and is kept for the key's next message. The caller frees it in any case. */
result sign_message(output *file, const keyfile_key *key, pqov_signer **signer, const signed_text *text,
                    const char *name);

/* Reports only TROUBLE. The signature has the key's length. */
result verify_message(const keyfile_key *key, const keyfile_bytes *signature, const signed_text *text,
                      const char *name);

/* cli_kinship.c */

/* NULL if alg's set has no such variant. */
const pqov_alg *with_variant(const pqov_alg *alg, const char *variant);

/* SAME_KEY is one key, perhaps in two variants. SAME_SEED is two keys that one secret gives. */
typedef enum { UNRELATED, SAME_SEED, SAME_KEY } kinship;

/* As far as the public keys show it. */
result find_kinship(kinship *out, const keyfile_key *a, const keyfile_key *b);

/* For two secret keys, of any algorithms. */
int share_seed(const keyfile_key *a, const keyfile_key *b);

/* cli_keyring.c */

enum { FINGERPRINT_DIGITS = 2 * KEYFILE_FINGERPRINT_BYTES };

/* In lower-case hex. */
result fingerprint_of(char out[FINGERPRINT_DIGITS + 1], const keyfile_key *key, const char *name);

typedef struct {
    keyfile_key key;
    char *path;
    char fingerprint[FINGERPRINT_DIGITS + 1]; /* empty if the command has no use for it */
} trusted_key;

/* No two are the same key. */
typedef struct {
    trusted_key *keys;
    size_t count;
} keyring;

/* The keys of -p and --keyring, or those of them that --fingerprint pins: one at least. Unless the command
 * takes standard keys, those of a keyring are left out. The caller clears the ring in any case. */
result load_keyring(keyring *out, const options *given);
void keyring_clear(keyring *ring);

/* Reads a signature that has the length of some key's. If it has not, out is empty and objection's reason
 * says why, for the caller to report or not. */
result load_signature(keyfile_bytes *out, keyfile_context *objection, const char *path, const keyring *ring);

/* After a failure: names each -p file whose later keys were not tried. */
void tell_of_later_keys(const keyring *ring);

/* For two keys that accept one signature, of the file called name. A key can be made to accept another's
 * signature, so unless they are the same key nobody knows who signed: that is reported, as NOT_VALID. */
result check_one_signer(const trusted_key *a, const trusted_key *b, const char *name);

/* As "FILE (FINGERPRINT)", and as an object. */
void print_signer(const trusted_key *signer);
void json_signer(const char *name, const trusted_key *signer);

/* The commands. */

result run_keygen(const options *given);
result run_pubkey(const options *given);
result run_convert(const options *given);
result run_sign(const options *given);
result run_verify(const options *given);
result run_manifest(const options *given);
result run_check(const options *given);
result run_info(const options *given);
result run_list(const options *given);
result run_speed(const options *given);

#endif
