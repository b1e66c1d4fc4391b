/* The commands that write keys: keygen, pubkey and convert. */
#include "cli.h"

#include <errno.h>
#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>

static output key_output(const char *path, int secret, const options *given) {
    return (output){.path = path != NULL ? path : "-",
                    .secret = secret,
                    .binary = given->encoding == KEYFILE_DER || given->encoding == KEYFILE_RAW};
}

/* Fills in the file's bytes. An empty passphrase that has data still encrypts. */
static result encode(output *file, const keyfile_key *key, const options *given,
                     const keyfile_bytes *passphrase) {
    if (file->secret && given->encoding == KEYFILE_RAW &&
        keyfile_is_cut_key_file(key->alg, key->sk, pqov_secret_key_bytes(key->alg))) {
        return COMPLAIN(is_dash(file->path) ? NULL : file->path,
                        "this seed would read back as a truncated key file; use another --format");
    }
    if (file->secret && is_bare(given->encoding) &&
        keyfile_is_curve_key(key->sk, pqov_secret_key_bytes(key->alg))) {
        return COMPLAIN(is_dash(file->path) ? NULL : file->path,
                        "this seed would read back as an Ed25519 key or the like; use PEM or DER");
    }
    keyfile_context context = {.passphrase = (const char *)passphrase->data,
                               .passphrase_len = passphrase->len,
                               .seed_only = given->seed_only};
    return keyfile_write(&context, &file->bytes, key, file->secret ? KEYFILE_SECRET : KEYFILE_PUBLIC,
                         given->encoding, given->form) == KEYFILE_OK
               ? SUCCESS
               : COMPLAIN(is_dash(file->path) ? NULL : file->path, "%s", context.reason);
}

/* Software that reads one form does not read the other. */
static void warn_of_new_form(const keyfile_key *key, const char *path, const options *given) {
    if (given->form == KEYFILE_DEFAULT_FORM && !is_bare(given->encoding) &&
        key->form != KEYFILE_DEFAULT_FORM && key->form != keyfile_default_form(key->alg)) {
        report(input_name(path),
               "warning: the key's OID changes from %s to %s, the default for %s; --oid chooses",
               keyfile_form_name(key->form), keyfile_form_name(keyfile_default_form(key->alg)),
               pqov_alg_name(key->alg));
    }
}

static result store(output *files, size_t count, const keyfile_key *key, const options *given,
                    const keyfile_bytes *passphrase) {
    result outcome = SUCCESS;
    for (size_t i = 0; i < count && outcome == SUCCESS; i++) {
        outcome = encode(&files[i], key, given, passphrase);
    }
    if (outcome == SUCCESS) {
        outcome = write_outputs(files, count, given->force);
    }
    for (size_t i = 0; i < count; i++) {
        keyfile_bytes_clear(&files[i].bytes);
        if (outcome == SUCCESS) {
            char what[64];
            snprintf(what, sizeof what, "%s %s key", pqov_alg_name(key->alg),
                     !files[i].secret           ? "public"
                     : passphrase->data != NULL ? "encrypted secret"
                                                : "secret");
            tell_written(files[i].path, what);
        }
    }
    return outcome;
}

static result generate_into(output files[2], const options *given) {
    const pqov_alg *alg = given->alg != NULL ? given->alg : pqov_alg_by_name(DEFAULT_ALGORITHM);
    int encrypt = given->encrypt || is_given(&given->passphrase);
    if (alg == NULL) {
        return COMPLAIN(NULL, "the default, " DEFAULT_ALGORITHM ", " KEYFILE_LEFT_OUT
                              "; give -a one from 'pqov list'");
    }
    if (encrypt && is_bare(given->encoding)) {
        return COMPLAIN(NULL, "raw and hex keys cannot be encrypted");
    }
    if (check_not_input(files, 2, given) != SUCCESS || check_output(&files[1], given->force) != SUCCESS ||
        check_output(&files[0], given->force) != SUCCESS) {
        return TROUBLE;
    }
    if (!pqov_alg_meets_level(alg)) {
        const char *better = keyfile_other_round_name(alg);
        report(NULL, "warning: %s is weakened: a known attack puts it below NIST level %d%s%s",
               pqov_alg_name(alg), pqov_alg_level(alg), better != NULL ? "; prefer " : "",
               better != NULL ? better : "");
    }
    if (strcmp(pqov_alg_standing(alg), "experimental") == 0) {
        report(NULL, "warning: %s is experimental: %s", pqov_alg_name(alg), keyfile_caveat(alg));
    }
    keyfile_bytes passphrase = {0};
    if (encrypt &&
        get_passphrase(&passphrase, &given->passphrase, files[1].path, NEW_PASSPHRASE) != SUCCESS) {
        return TROUBLE;
    }
    keyfile_context context = {0};
    keyfile_key key;
    result outcome = keyfile_generate(&context, &key, alg, NULL) == KEYFILE_OK
                         ? store(files, 2, &key, given, &passphrase)
                         : COMPLAIN(files[1].path, "%s", context.reason);
    keyfile_key_clear(&key);
    keyfile_bytes_clear(&passphrase);
    return outcome;
}

result run_keygen(const options *given) {
    if (is_dash(given->output) || sys_base_name(given->output)[0] == '\0') {
        return COMPLAIN(given->output, "keygen writes two files, and needs a NAME for NAME.key and NAME.pub");
    }
    char *public_path = with_suffix(given->output, ".pub"), *secret_path = with_suffix(given->output, ".key");
    /* The secret key goes last: if power fails between the two, the one that cannot be made again is intact.
     */
    output files[] = {key_output(public_path, 0, given), key_output(secret_path, 1, given)};
    result outcome = public_path != NULL && secret_path != NULL ? generate_into(files, given)
                                                                : complain_of_error(NULL, ENOMEM);
    free(public_path);
    free(secret_path);
    return outcome;
}

result run_pubkey(const options *given) {
    output file = key_output(given->output, 0, given);
    keyfile_key key;
    if (check_not_input(&file, 1, given) != SUCCESS || check_output(&file, given->force) != SUCCESS ||
        load_key(&key, given->keys.at[0], KEYFILE_EITHER, given, NULL) != SUCCESS) {
        return TROUBLE;
    }
    result outcome = store(&file, 1, &key, given, &(keyfile_bytes){0});
    if (outcome == SUCCESS) {
        warn_of_new_form(&key, given->keys.at[0], given);
    }
    keyfile_key_clear(&key);
    return outcome;
}

static pqov_status convert_raw(keyfile_bytes *out, const pqov_alg *to, const keyfile_key *key) {
    size_t len = key->sk != NULL ? pqov_secret_key_bytes(to) : pqov_public_key_bytes(to);
    *out = (keyfile_bytes){OPENSSL_malloc(len), len};
    if (out->data == NULL) {
        return PQOV_ERR_MEMORY;
    }
    return key->sk != NULL ? pqov_convert_secret_key(to, out->data, len, key->alg, key->sk,
                                                     pqov_secret_key_bytes(key->alg))
                           : pqov_convert_public_key(to, out->data, len, key->alg, key->pk,
                                                     pqov_public_key_bytes(key->alg));
}

static result change_variant(keyfile_key *key, const char *variant, const char *name) {
    const pqov_alg *to = with_variant(key->alg, variant);
    const keyfile_identity *own = keyfile_identity_of(key->alg);
    if (to == NULL) {
        return COMPLAIN(name, "%s has no variant %s; %s's are %s", pqov_alg_name(key->alg), variant,
                        own->scheme, own->variants);
    }
    keyfile_context context = {0};
    keyfile_key changed = {0};
    keyfile_bytes raw;
    result outcome = SUCCESS;
    pqov_status status = convert_raw(&raw, to, key);
    if (status == PQOV_ERR_CONVERSION && key->sk == NULL && raw.len < pqov_public_key_bytes(key->alg)) {
        outcome = COMPLAIN(name, "an expanded public key cannot be made compact; convert the secret key");
    } else if (status == PQOV_ERR_CONVERSION) {
        outcome =
            COMPLAIN(name, "%s cannot become %s: these variants have different keys; generate a new one",
                     pqov_alg_name(key->alg), pqov_alg_name(to));
    } else if (status != PQOV_OK) {
        outcome = COMPLAIN(name, "%s", pqov_strerror(status));
    } else if (keyfile_from_raw(&context, &changed, to, raw.data, raw.len) != KEYFILE_OK) {
        outcome = COMPLAIN(name, "%s", context.reason);
    }
    keyfile_bytes_clear(&raw);
    changed.form = key->form;
    keyfile_key_clear(key);
    *key = changed;
    return outcome;
}

/* passphrase holds what opened the key, if anything. A key loses its protection only when asked to. */
static result choose_passphrase(keyfile_bytes *passphrase, const output *file, const options *given) {
    int was_encrypted = passphrase->data != NULL;
    int renew = given->encrypt || is_given(&given->new_passphrase);
    if (!file->secret) {
        return renew ? COMPLAIN(input_name(given->files[0]), "a public key is not encrypted") : SUCCESS;
    }
    if (given->decrypt || !(was_encrypted || renew || is_given(&given->passphrase))) {
        keyfile_bytes_clear(passphrase);
        return SUCCESS;
    }
    if (is_bare(given->encoding)) {
        return COMPLAIN(input_name(given->files[0]),
                        "raw and hex keys cannot be encrypted; --decrypt writes one unprotected");
    }
    if (was_encrypted && !renew) {
        return SUCCESS;
    }
    keyfile_bytes_clear(passphrase);
    int is_spent = was_encrypted || is_given(&given->new_passphrase);
    return is_spent ? get_passphrase(passphrase, &given->new_passphrase, file->path, REPLACEMENT_PASSPHRASE)
                    : get_passphrase(passphrase, &given->passphrase, file->path, NEW_PASSPHRASE);
}

result run_convert(const options *given) {
    const char *name = input_name(given->files[0]);
    keyfile_key key;
    keyfile_bytes passphrase = {0};
    if (load_key(&key, given->files[0], KEYFILE_EITHER, given, &passphrase) != SUCCESS) {
        return TROUBLE;
    }
    output file = key_output(given->output, key.sk != NULL, given);
    result outcome =
        file.secret && given->output == NULL
            ? COMPLAIN(name, "is a secret key; name a file with -o, or standard output with -o -")
            : check_output(&file, given->force);
    /* Converting in place keeps the key, but a certificate holds more. */
    options kept = *given;
    kept.file_count = key.from_certificate ? 1 : 0;
    if (outcome == SUCCESS) {
        outcome = check_not_input(&file, 1, &kept);
    }
    if (outcome == SUCCESS && given->seed_only && !file.secret) {
        outcome = COMPLAIN(name, "a public key has no seed");
    }
    if (outcome == SUCCESS && given->variant != NULL) {
        outcome = change_variant(&key, given->variant, name);
    }
    if (outcome == SUCCESS) {
        outcome = choose_passphrase(&passphrase, &file, given);
    }
    if (outcome == SUCCESS) {
        outcome = store(&file, 1, &key, given, &passphrase);
    }
    if (outcome == SUCCESS) {
        warn_of_new_form(&key, given->files[0], given);
    }
    keyfile_key_clear(&key);
    keyfile_bytes_clear(&passphrase);
    return outcome;
}
