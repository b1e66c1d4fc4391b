/* The installed face of the key-file module, and its files. */
#include "pqov_keyfile.h"

#include "keyfile.h"
#include "whole_files.h"

#include <errno.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static pqov_keyfile_status fail(char *reason, pqov_keyfile_status status, const char *text) {
    if (reason != NULL) {
        snprintf(reason, PQOV_KEYFILE_REASON_BYTES, "%s", text);
    }
    return status;
}

/* Not strerror, which threads may not share and a locale may translate. */
static pqov_keyfile_status fail_of_system(char *reason, int error, const char *text) {
    fail(reason, PQOV_KEYFILE_ERR_SYSTEM,
         error == ENOENT   ? "no such file or folder"
         : error == EEXIST ? "already exists"
                           : text);
    errno = error;
    return PQOV_KEYFILE_ERR_SYSTEM;
}

static pqov_keyfile_status translate(keyfile_status status, const keyfile_context *context, char *reason) {
    switch (status) {
    case KEYFILE_OK:
        return PQOV_KEYFILE_OK;
    case KEYFILE_NEEDS_PASSPHRASE:
    case KEYFILE_WRONG_PASSPHRASE:
        return fail(reason, PQOV_KEYFILE_ERR_PASSPHRASE, context->reason);
    case KEYFILE_REFUSED:
    case KEYFILE_FAILED:
        return fail(reason, PQOV_KEYFILE_ERR_OTHER, context->reason);
    default:
        return fail(reason, PQOV_KEYFILE_ERR_KEY, context->reason);
    }
}

static pqov_keyfile_status check_arguments(const void *key, pqov_keyfile_kind kind, const void *file,
                                           char *reason) {
    if (key == NULL || file == NULL) {
        return fail(reason, PQOV_KEYFILE_ERR_OTHER, pqov_strerror(PQOV_ERR_NULL));
    }
    return kind == PQOV_KEYFILE_PUBLIC || kind == PQOV_KEYFILE_SECRET
               ? PQOV_KEYFILE_OK
               : fail(reason, PQOV_KEYFILE_ERR_OTHER, "unknown kind of key");
}

static keyfile_kind own_kind(pqov_keyfile_kind kind) {
    return kind == PQOV_KEYFILE_SECRET ? KEYFILE_SECRET : KEYFILE_PUBLIC;
}

static keyfile_context context_of(const pqov_alg *alg, const char *passphrase) {
    return (keyfile_context){
        .alg = alg, .passphrase = passphrase, .passphrase_len = passphrase == NULL ? 0 : strlen(passphrase)};
}

static pqov_keyfile_status start_reading(pqov_keyfile_key *out, pqov_keyfile_kind kind, const void *file,
                                         char *reason) {
    if (out != NULL) {
        *out = (pqov_keyfile_key){0};
    }
    return check_arguments(out, kind, file, reason);
}

pqov_keyfile_status pqov_keyfile_parse(pqov_keyfile_key *out, pqov_keyfile_kind kind, const uint8_t *file,
                                       size_t len, const pqov_alg *alg, const char *passphrase,
                                       char reason[PQOV_KEYFILE_REASON_BYTES]) {
    keyfile_context context = context_of(alg, passphrase);
    keyfile_key key;
    pqov_keyfile_status status = start_reading(out, kind, file, reason);
    if (status == PQOV_KEYFILE_OK) {
        status = translate(keyfile_read(&context, &key, own_kind(kind), file, len), &context, reason);
    }
    /* What the command warns of would go unseen here. */
    if (status == PQOV_KEYFILE_OK && keyfile_warn_of_text_seed(&context, &key)) {
        keyfile_key_clear(&key);
        status = fail(reason, PQOV_KEYFILE_ERR_KEY, context.reason);
    }
    if (status == PQOV_KEYFILE_OK) {
        *out = (pqov_keyfile_key){key.alg, key.pk, pqov_public_key_bytes(key.alg), key.sk,
                                  key.sk == NULL ? 0 : pqov_secret_key_bytes(key.alg)};
    }
    return status;
}

/* Stops past the limit, which keyfile_read then refuses. Returns an errno or 0. */
static int read_all(keyfile_bytes *out, int fd) {
    for (size_t room = 0; out->len <= KEYFILE_MAX_KEY_BYTES;) {
        if (out->len == room) {
            room = 2 * room + 4096;
            uint8_t *larger = OPENSSL_clear_realloc(out->data, out->len, room);
            if (larger == NULL) {
                return ENOMEM;
            }
            out->data = larger;
        }
        size_t got = 0;
        const int error = sys_read(&got, fd, out->data + out->len, room - out->len);
        if (got == 0) {
            return error;
        }
        out->len += got;
    }
    return 0;
}

pqov_keyfile_status pqov_keyfile_read(pqov_keyfile_key *out, pqov_keyfile_kind kind, const char *path,
                                      const pqov_alg *alg, const char *passphrase,
                                      char reason[PQOV_KEYFILE_REASON_BYTES]) {
    pqov_keyfile_status status = start_reading(out, kind, path, reason);
    if (status != PQOV_KEYFILE_OK) {
        return status;
    }
    int fd = -1, error = sys_open(&fd, path, TO_READ);
    if (error != 0) {
        return fail_of_system(reason, error, "cannot be opened");
    }
    keyfile_bytes file = {0};
    error = read_all(&file, fd);
    close(fd);
    if (error == 0) {
        status = pqov_keyfile_parse(out, kind, file.data, file.len, alg, passphrase, reason);
    }
    keyfile_bytes_clear(&file);
    return error == 0 ? status : fail_of_system(reason, error, "cannot be read");
}

/* A file with two keys that do not belong together could never be read. */
static pqov_status check_key(const pqov_keyfile_key *key, int secret) {
    if (secret) {
        return pqov_check_keypair(key->alg, key->pk, key->pk_len, key->sk, key->sk_len);
    }
    return key->alg == NULL || key->pk == NULL              ? PQOV_ERR_NULL
           : key->pk_len != pqov_public_key_bytes(key->alg) ? PQOV_ERR_LENGTH
                                                            : PQOV_OK;
}

pqov_keyfile_status pqov_keyfile_write(const pqov_keyfile_key *key, pqov_keyfile_kind kind, const char *path,
                                       const char *passphrase, char reason[PQOV_KEYFILE_REASON_BYTES]) {
    pqov_keyfile_status status = check_arguments(key, kind, path, reason);
    if (status != PQOV_KEYFILE_OK) {
        return status;
    }
    const int secret = kind == PQOV_KEYFILE_SECRET;
    const pqov_status soundness = check_key(key, secret);
    if (soundness != PQOV_OK) {
        return fail(reason, soundness == PQOV_ERR_MEMORY ? PQOV_KEYFILE_ERR_OTHER : PQOV_KEYFILE_ERR_KEY,
                    pqov_strerror(soundness));
    }
    if (secret && passphrase != NULL && passphrase[0] == '\0') {
        return fail(reason, PQOV_KEYFILE_ERR_PASSPHRASE, "the new passphrase is empty");
    }
    keyfile_context context = context_of(NULL, passphrase);
    const keyfile_key own = {.alg = key->alg, .pk = key->pk, .sk = secret ? key->sk : NULL};
    keyfile_bytes pem;
    status = translate(keyfile_write(&context, &pem, &own, own_kind(kind), KEYFILE_PEM, KEYFILE_DEFAULT_FORM),
                       &context, reason);
    whole_file file = {.path = path, .data = pem.data, .len = pem.len, .secret = secret};
    const int error = status == PQOV_KEYFILE_OK ? write_together(&file, 1, 0) : 0;
    keyfile_bytes_clear(&pem);
    return error == 0 ? status : fail_of_system(reason, error, "cannot be written");
}

void pqov_keyfile_free(pqov_keyfile_key *key) {
    if (key != NULL) {
        keyfile_key_clear(&(keyfile_key){.alg = key->alg, .pk = key->pk, .sk = key->sk});
        *key = (pqov_keyfile_key){0};
    }
}
