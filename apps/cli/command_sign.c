/* The sign command. */
#include "cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Finished signatures wait so long to be written together, which saves a flush to the disk for each. */
#define SECONDS_TO_GATHER 1.0

static result sign_into(output *file, const options *given, const keyfile_key *key, pqov_signer **signer,
                        int index) {
    signed_text text = {0};
    int done = check_input(given->files[index]) == SUCCESS && check_output(file, given->force) == SUCCESS &&
               read_message(&text.stream, given, index) == SUCCESS &&
               sign_message(file, key, signer, &text, input_name(given->files[index])) == SUCCESS;
    pqov_stream_free(text.stream);
    if (!done) {
        keyfile_bytes_clear(&file->bytes);
    }
    return done ? SUCCESS : TROUBLE;
}

/* files has an output for each argument, and keeps their paths in some order. */
static result sign_each(output *files, const options *given, const keyfile_key *key) {
    pqov_signer *signer = NULL;
    result outcome = SUCCESS;
    size_t waiting = 0;
    double due = seconds_now() + SECONDS_TO_GATHER;
    for (int i = 0; i < given->file_count; i++) {
        if (sign_into(&files[i], given, key, &signer, i) == SUCCESS) {
            const output finished = files[i];
            files[i] = files[waiting];
            files[waiting++] = finished;
        } else {
            outcome = TROUBLE;
        }
        if (waiting > 0 && (i + 1 == given->file_count || seconds_now() > due)) {
            outcome = worse(outcome, write_each_output(files, waiting, given->force, "signature"));
            while (waiting > 0) {
                keyfile_bytes_clear(&files[--waiting].bytes);
            }
            due = seconds_now() + SECONDS_TO_GATHER;
        }
    }
    pqov_signer_free(signer);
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

static result sign_with_key(output *files, const options *given) {
    keyfile_key key;
    /* This comes before any signing, since one file's signature may be another of the files. */
    if (check_not_input(files, (size_t)given->file_count, given) != SUCCESS ||
        load_key(&key, given->keys.at[0], KEYFILE_SECRET, given, NULL) != SUCCESS) {
        return TROUBLE;
    }
    result outcome = given->public_keys.count > 0 ? check_pair(&key, given->public_keys.at[0]) : SUCCESS;
    outcome = outcome == SUCCESS ? sign_each(files, given, &key) : outcome;
    keyfile_key_clear(&key);
    return outcome;
}

/* Where the signature of a file goes: a new string, or NULL. */
static char *signature_path(const options *given, const char *path) {
    return given->output != NULL ? strdup(given->output)
           : is_dash(path)       ? strdup(path)
                                 : signature_name(path, 0);
}

static result sign_all(const options *given) {
    output *files = calloc((size_t)given->file_count, sizeof *files);
    int named = 0;
    while (files != NULL && named < given->file_count &&
           (files[named].path = signature_path(given, given->files[named])) != NULL) {
        files[named++].binary = !given->armor;
    }
    result outcome = files != NULL && named == given->file_count ? sign_with_key(files, given)
                                                                 : complain_of_error(NULL, ENOMEM);
    while (named > 0) {
        free((char *)files[--named].path);
    }
    free(files);
    return outcome;
}

result run_sign(const options *given) {
    options rest;
    result outcome = pass_over_signatures(&rest, given, 0) == SUCCESS ? sign_all(&rest) : TROUBLE;
    free(rest.files);
    return outcome;
}
