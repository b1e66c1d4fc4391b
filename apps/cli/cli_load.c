/* Loads a key file, getting a passphrase if it turns out to need one. */
#include "cli.h"

/* What follows the reason for a failure. */
static const char *advice(const keyfile_context *context, keyfile_status status, keyfile_kind wanted,
                          const keyfile_bytes *passphrase) {
    if (status == KEYFILE_WRONG_PASSPHRASE) {
        if (passphrase->len == 0) {
            return ": it is empty";
        }
        uint8_t last = passphrase->data[passphrase->len - 1];
        return last == ' ' || last == '\t' ? ": it ends in white space, which counts" : "";
    }
    if (status == KEYFILE_WRONG_KIND && wanted == KEYFILE_PUBLIC) {
        return context->takes_standard
                   ? "; 'pqov pubkey' gives that, or for Ed25519 and ML-DSA 'openssl pkey -pubout'"
                   : "; 'pqov pubkey' gives that";
    }
    return status == KEYFILE_NEEDS_ALGORITHM ? "; name it with -a" : "";
}

result complain_of_key(const char *path, const keyfile_context *context, keyfile_status status,
                       keyfile_kind wanted, const keyfile_bytes *passphrase) {
    return COMPLAIN(input_name(path), "%s%s", context->reason, advice(context, status, wanted, passphrase));
}

result load_key(keyfile_key *out, const char *path, keyfile_kind wanted, const options *given,
                keyfile_bytes *passphrase) {
    *out = (keyfile_key){0};
    keyfile_bytes file, unkept = {0}, *secret = passphrase != NULL ? passphrase : &unkept;
    /* The text, its DER and the key are in memory together. */
    sys_expect_allocations(3 * sys_status(path).size);
    if (read_small_file(&file, path, KEYFILE_MAX_KEY_BYTES, "a key") != SUCCESS) {
        return TROUBLE;
    }
    const char *name = input_name(path);
    keyfile_context context = {.alg = given->alg,
                               .takes_standard = given->takes_standard,
                               .hides_no_key = given->required_keys == EVERY_KEY};
    keyfile_status status = keyfile_read_own(&context, out, wanted, &file);
    if (!is_given(&given->passphrase)) {
        keyfile_bytes_clear(secret);
    }
    if (status == KEYFILE_NEEDS_PASSPHRASE &&
        (secret->data != NULL ||
         get_passphrase(secret, &given->passphrase, name, OLD_PASSPHRASE) == SUCCESS)) {
        context.passphrase = (const char *)secret->data;
        context.passphrase_len = secret->len;
        status = keyfile_read_own(&context, out, wanted, &file);
    }
    keyfile_bytes_clear(&file);
    if (keyfile_warn_of_text_seed(&context, out)) {
        report(name, "warning: %s", context.reason);
    }
    if (status != KEYFILE_OK && status != KEYFILE_NEEDS_PASSPHRASE) {
        complain_of_key(path, &context, status, wanted, secret);
    }
    if (status != KEYFILE_OK || passphrase == NULL) {
        keyfile_bytes_clear(secret);
    }
    return status == KEYFILE_OK ? SUCCESS : TROUBLE;
}
