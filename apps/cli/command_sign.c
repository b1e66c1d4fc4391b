/* The sign command. */
#include "cli.h"

#include <errno.h>
#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>

/* A signature is checked before it is released, since a faulty one can give the key away. */
static result sign_message(keyfile_bytes *out, const keyfile_key *key, const pqov_stream *message,
                           const char *name) {
    size_t len = pqov_signature_bytes(key->alg);
    *out = (keyfile_bytes){OPENSSL_malloc(len), len};
    pqov_status status = out->data == NULL ? PQOV_ERR_MEMORY
                                           : pqov_sign_final(key->alg, out->data, len, message, key->sk,
                                                             pqov_secret_key_bytes(key->alg));
    if (status == PQOV_OK) {
        status =
            pqov_verify_final(key->alg, out->data, len, message, key->pk, pqov_public_key_bytes(key->alg));
    }
    return status == PQOV_OK
               ? SUCCESS
               : COMPLAIN(name, "%s", pqov_strerror(status == PQOV_ERR_SIGNATURE ? PQOV_ERR_FAULT : status));
}

static result armor(keyfile_bytes *signature, const char *name) {
    keyfile_context context = {0};
    keyfile_bytes raw = *signature;
    keyfile_status status = keyfile_to_base64(&context, signature, raw.data, raw.len);
    keyfile_bytes_clear(&raw);
    return status == KEYFILE_OK ? SUCCESS : COMPLAIN(name, "%s", context.reason);
}

static result sign_into(output *file, const options *given, const keyfile_key *key, int index) {
    const char *name = input_name(given->files[index]);
    pqov_stream *message = NULL;
    int done = check_input(given->files[index]) == SUCCESS && check_output(file, given->force) == SUCCESS &&
               read_message(&message, given, index) == SUCCESS &&
               sign_message(&file->bytes, key, message, name) == SUCCESS &&
               (!given->armor || armor(&file->bytes, name) == SUCCESS) &&
               write_outputs(file, 1, given->force) == SUCCESS;
    if (done) {
        tell_written(file->path, "signature");
    }
    pqov_stream_free(message);
    keyfile_bytes_clear(&file->bytes);
    return done ? SUCCESS : TROUBLE;
}

/* Where the signature of file number index goes: a new string, or NULL. */
static char *signature_path(const options *given, int index) {
    const char *path = given->files[index];
    return given->output != NULL ? strdup(given->output) : with_suffix(path, is_dash(path) ? "" : ".sig");
}

static result sign_one(const options *given, const keyfile_key *key, int index) {
    char *path = signature_path(given, index);
    output file = {.path = path, .binary = !given->armor};
    result outcome =
        path == NULL ? complain_of_error(given->files[index], ENOMEM) : sign_into(&file, given, key, index);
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

result run_sign(const options *given) {
    if (check_signature_paths(given) != SUCCESS) {
        return TROUBLE;
    }
    keyfile_key key;
    result outcome = load_key(&key, given->key, KEYFILE_SECRET, given, NULL);
    if (outcome == SUCCESS && given->public_key != NULL) {
        outcome = check_pair(&key, given->public_key);
    }
    if (outcome == SUCCESS) {
        outcome = for_each_file(sign_one, given, &key);
    }
    keyfile_key_clear(&key);
    return outcome;
}
