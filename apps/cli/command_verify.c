/* The verify command. */
#include "cli.h"

#include <errno.h>
#include <stdlib.h>

static result load_signature(keyfile_bytes *out, const char *path, const keyfile_key *key) {
    keyfile_bytes file;
    if (read_small_file(&file, path, KEYFILE_MAX_SIGNATURE_BYTES, "a signature") != SUCCESS) {
        return TROUBLE;
    }
    keyfile_context context = {0};
    keyfile_status status = keyfile_read_signature(&context, out, key, file.data, file.len);
    keyfile_bytes_clear(&file);
    return status == KEYFILE_OK ? SUCCESS
                                : COMPLAIN(input_name(path), "%s%s", context.reason,
                                           status == KEYFILE_NEEDS_ALGORITHM ? "; -a names the round" : "");
}

static result judge(const keyfile_key *key, const keyfile_bytes *signature, const pqov_stream *message,
                    const char *name) {
    pqov_status status = pqov_verify_final(key->alg, signature->data, signature->len, message, key->pk,
                                           pqov_public_key_bytes(key->alg));
    if (status != PQOV_OK) {
        report(name, "%s", pqov_strerror(status));
        return status == PQOV_ERR_SIGNATURE ? NOT_VALID : TROUBLE;
    }
    print_escaped(stdout, name);
    puts(": OK");
    return SUCCESS;
}

static result verify_one(const options *given, const keyfile_key *key, int index) {
    const char *path = given->files[index];
    if (is_dash(path) && given->signature == NULL) {
        return COMPLAIN(input_name(path), "has no FILE.sig; name its signature with -s");
    }
    char *usual = with_suffix(path, ".sig");
    keyfile_bytes signature = {0};
    pqov_stream *message = NULL;
    result outcome = usual == NULL ? complain_of_error(path, ENOMEM) : check_input(path);
    if (outcome == SUCCESS) {
        outcome = load_signature(&signature, given->signature != NULL ? given->signature : usual, key);
    }
    if (outcome == SUCCESS) {
        outcome = read_message(&message, given, index);
    }
    if (outcome == SUCCESS) {
        outcome = judge(key, &signature, message, input_name(path));
    }
    pqov_stream_free(message);
    keyfile_bytes_clear(&signature);
    free(usual);
    return outcome;
}

result run_verify(const options *given) {
    keyfile_key key;
    if (load_key(&key, given->public_key, KEYFILE_PUBLIC, given, NULL) != SUCCESS) {
        return TROUBLE;
    }
    result outcome = for_each_file(verify_one, given, &key);
    keyfile_key_clear(&key);
    return outcome;
}
