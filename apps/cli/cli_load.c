/* Loads a key file, getting a passphrase if it turns out to need one. */
#include "cli.h"

/* A random seed is all ASCII once in 2^32 times, and half of a seed in hex always is. */
static void warn_of_text_seed(const keyfile_key *key, const char *name) {
    if (key->encoding != KEYFILE_RAW || key->sk == NULL ||
        pqov_secret_key_bytes(key->alg) != PQOV_SEED_BYTES) {
        return;
    }
    unsigned bits = 0;
    for (size_t i = 0; i < PQOV_SEED_BYTES; i++) {
        bits |= key->sk[i];
    }
    if (bits < 0x80) {
        report(name, "warning: %d bytes of ASCII were read as a raw seed; a seed in hex has %d digits",
               PQOV_SEED_BYTES, 2 * PQOV_SEED_BYTES);
    }
}

result load_key(keyfile_key *out, const char *path, keyfile_kind wanted, const options *given,
                keyfile_bytes *passphrase) {
    *out = (keyfile_key){0};
    keyfile_bytes file, secret = {0};
    if (read_small_file(&file, path, KEYFILE_MAX_KEY_BYTES, "a key") != SUCCESS) {
        return TROUBLE;
    }
    const char *name = input_name(path);
    keyfile_context context = {.alg = given->alg};
    keyfile_status status = keyfile_read(&context, out, wanted, file.data, file.len);
    if (status == KEYFILE_NEEDS_PASSPHRASE &&
        get_passphrase(&secret, &given->passphrase, name, OLD_PASSPHRASE) == SUCCESS) {
        context.passphrase = (const char *)secret.data;
        context.passphrase_len = secret.len;
        status = keyfile_read(&context, out, wanted, file.data, file.len);
    }
    keyfile_bytes_clear(&file);
    warn_of_text_seed(out, name);
    if (status == KEYFILE_OK && passphrase != NULL) {
        *passphrase = secret;
    } else {
        keyfile_bytes_clear(&secret);
    }
    if (status != KEYFILE_OK && status != KEYFILE_NEEDS_PASSPHRASE) {
        report(name, "%s%s", context.reason,
               status == KEYFILE_NEEDS_ALGORITHM                          ? "; name it with -a"
               : status == KEYFILE_WRONG_KIND && wanted == KEYFILE_PUBLIC ? "; 'pqov pubkey' gives that"
                                                                          : "");
    }
    return status == KEYFILE_OK ? SUCCESS : TROUBLE;
}
