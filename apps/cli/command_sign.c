/* The sign command. */
#include "cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static result sign_into(output *file, const options *given, const keyfile_key *key, pqov_signer **signer,
                        int index) {
    signed_text text = {0};
    int done = check_input(given->files[index]) == SUCCESS && check_output(file, given->force) == SUCCESS &&
               read_message(&text.stream, given, index) == SUCCESS &&
               sign_message(file, key, signer, &text, input_name(given->files[index])) == SUCCESS &&
               write_outputs(file, 1, given->force) == SUCCESS;
    if (done) {
        tell_written(file->path, "signature");
    }
    pqov_stream_free(text.stream);
    keyfile_bytes_clear(&file->bytes);
    return done ? SUCCESS : TROUBLE;
}

/* Where the signature of file number index goes: a new string, or NULL. */
static char *signature_path(const options *given, int index) {
    const char *path = given->files[index];
    return given->output != NULL ? strdup(given->output) : with_suffix(path, is_dash(path) ? "" : ".sig");
}

static result sign_one(const options *given, const keyfile_key *key, pqov_signer **signer, int index) {
    char *path = signature_path(given, index);
    output file = {.path = path, .binary = !given->armor};
    result outcome = path == NULL ? complain_of_error(given->files[index], ENOMEM)
                                  : sign_into(&file, given, key, signer, index);
    free(path);
    return outcome;
}

/* Comes before any signing, since one file's signature may be another of the files. */
static result check_signature_paths(const options *given) {
    output *files = calloc((size_t)given->file_count, sizeof *files);
    int named = 0;
    while (files != NULL && named < given->file_count &&
           (files[named].path = signature_path(given, named)) != NULL) {
        named++;
    }
    result outcome = named == given->file_count ? check_not_input(files, (size_t)named, given)
                                                : complain_of_error(NULL, ENOMEM);
    while (named > 0) {
        free((char *)files[--named].path);
    }
    free(files);
    return outcome;
}

static result check_pair(const keyfile_key *key, const char *public_path) {
    keyfile_key public_key;
    result outcome = load_key(&public_key, public_path, KEYFILE_PUBLIC, &(options){.alg = key->alg}, NULL);
    if (outcome == SUCCESS && memcmp(public_key.pk, key->pk, pqov_public_key_bytes(key->alg)) != 0) {
        outcome = COMPLAIN(input_name(public_path), "mismatched pair: %s", pqov_strerror(PQOV_ERR_KEY_PAIR));
    }
    keyfile_key_clear(&public_key);
    return outcome;
}

static result sign_all(const options *given) {
    keyfile_key key;
    if (check_signature_paths(given) != SUCCESS ||
        load_key(&key, given->keys.at[0], KEYFILE_SECRET, given, NULL) != SUCCESS) {
        return TROUBLE;
    }
    result outcome = given->public_keys.count > 0 ? check_pair(&key, given->public_keys.at[0]) : SUCCESS;
    pqov_signer *signer = NULL;
    for (int i = 0, count = outcome == SUCCESS ? given->file_count : 0; i < count; i++) {
        outcome = worse(outcome, sign_one(given, &key, &signer, i));
    }
    pqov_signer_free(signer);
    keyfile_key_clear(&key);
    return outcome;
}

result run_sign(const options *given) {
    options rest;
    result outcome = pass_over_signatures(&rest, given, 0) == SUCCESS ? sign_all(&rest) : TROUBLE;
    free(rest.files);
    return outcome;
}
