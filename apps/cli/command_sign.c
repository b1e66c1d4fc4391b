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
    const char *inputs[] = {given->files[index], given->key, given->public_key, given->passphrase.file};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        if (check_not_input(file, inputs[i]) != SUCCESS) {
            return TROUBLE;
        }
    }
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

static result sign_one(const options *given, const keyfile_key *key, int index) {
    const char *path = given->files[index];
    char *usual = with_suffix(path, is_dash(path) ? "" : ".sig");
    output file = {.path = given->output != NULL ? given->output : usual, .binary = !given->armor};
    result outcome = usual == NULL ? complain_of_error(path, ENOMEM) : sign_into(&file, given, key, index);
    free(usual);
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
