/* Passphrases, from a file, the environment or the terminal. */
#include "cli.h"

#include <openssl/asn1.h>
#include <openssl/crypto.h>
#include <openssl/ui.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* The most that the openssl command can take from a file. */
enum { MAX_PASSPHRASE_BYTES = 1023, MAX_FILE_BYTES = 64 << 10 };

int is_given(const passphrase_source *source) {
    return source->file != NULL || source->variable != NULL;
}

static result keep(keyfile_bytes *out, const void *text, size_t len, const char *subject) {
    if (len > MAX_PASSPHRASE_BYTES) {
        return COMPLAIN(subject, "the passphrase is longer than %d bytes", MAX_PASSPHRASE_BYTES);
    }
    *out = (keyfile_bytes){OPENSSL_malloc(len + 1), 0};
    if (out->data == NULL) {
        return COMPLAIN(subject, "out of memory");
    }
    memcpy(out->data, text, len);
    out->len = len;
    return SUCCESS;
}

static int is_utf8(const keyfile_bytes *text) {
    for (size_t at = 0; at < text->len;) {
        unsigned long c = 0;
        int len = UTF8_getc(text->data + at, (int)(text->len - at), &c);
        if (len <= 0 || c > 0x10ffff) {
            return 0;
        }
        at += (size_t)len;
    }
    return 1;
}

static result from_file(keyfile_bytes *out, const char *path, int is_new) {
    keyfile_bytes file, text = {0};
    keyfile_context context = {0};
    result outcome = read_small_file(&file, path, MAX_FILE_BYTES, "a passphrase");
    if (outcome == SUCCESS && keyfile_to_utf8(&context, &text, file.data, file.len) != KEYFILE_OK) {
        outcome = COMPLAIN(input_name(path), "%s", context.reason);
    }
    if (outcome == SUCCESS) {
        size_t len = 0;
        while (len < text.len && text.data[len] != '\n' && text.data[len] != '\r') {
            len++;
        }
        /* Random bytes could have a line end early on, and leave a passphrase of almost nothing. */
        outcome = memchr(text.data, 0, text.len) != NULL || (is_new && !is_utf8(&text))
                      ? COMPLAIN(input_name(path), "is not text, and a passphrase is one line of text")
                      : keep(out, text.data, len, input_name(path));
    }
    keyfile_bytes_clear(&file);
    keyfile_bytes_clear(&text);
    return outcome;
}

static result ask(keyfile_bytes *out, const char *key_path, const char *question) {
    char answer[MAX_PASSPHRASE_BYTES + 2] = "";
    size_t room = strlen(question) + escaped_room(key_path) + sizeof " for : ";
    char *prompt = malloc(room);
    if (prompt == NULL) {
        return COMPLAIN(key_path, "out of memory");
    }
    memcpy(put_escaped(prompt + snprintf(prompt, room, "%s for ", question), key_path), ": ", sizeof ": ");
    UI *ui = UI_new();
    int state = ui != NULL && UI_add_input_string(ui, prompt, 0, answer, 0, MAX_PASSPHRASE_BYTES + 1) > 0
                    ? UI_process(ui)
                    : -1;
    UI_free(ui);
    free(prompt);
    result outcome = state == 0 ? keep(out, answer, strlen(answer), key_path) : TROUBLE;
    OPENSSL_cleanse(answer, sizeof answer);
    if (state == -2) {
        /* OpenSSL has caught Ctrl-C to turn the echo back on. The shell must still learn of it. */
        raise(SIGINT);
    }
    return state == 0 ? outcome : COMPLAIN(key_path, "no passphrase was entered");
}

static result from_terminal(keyfile_bytes *out, const char *key_path, passphrase_role role) {
    /* Without a terminal OpenSSL would read standard input, which may be the message. */
    if (!sys_has_terminal()) {
        return COMPLAIN(key_path, "needs a passphrase, and there is no terminal to ask on; use %s",
                        role == REPLACEMENT_PASSPHRASE ? "--new-passphrase-file or --new-passphrase-env"
                                                       : "--passphrase-file or --passphrase-env");
    }
    int is_new = role != OLD_PASSPHRASE;
    result outcome = ask(out, key_path, is_new ? "New passphrase" : "Passphrase");
    if (outcome == SUCCESS && is_new && out->len > 0) {
        keyfile_bytes again = {0};
        outcome = ask(&again, key_path, "Repeat the passphrase");
        if (outcome == SUCCESS && (again.len != out->len || CRYPTO_memcmp(again.data, out->data, out->len))) {
            outcome = COMPLAIN(key_path, "the two passphrases differ");
        }
        keyfile_bytes_clear(&again);
    }
    return outcome;
}

result get_passphrase(keyfile_bytes *out, const passphrase_source *source, const char *key_path,
                      passphrase_role role) {
    *out = (keyfile_bytes){0};
    int is_new = role != OLD_PASSPHRASE;
    result outcome = SUCCESS;
    if (source->file != NULL) {
        outcome = from_file(out, source->file, is_new);
    } else if (source->variable != NULL) {
        /* The name is not repeated, in case it is the passphrase itself by mistake. */
        const char *value = sys_variable(source->variable);
        outcome = value == NULL ? COMPLAIN(key_path, "the variable named for its passphrase is not set")
                                : keep(out, value, strlen(value), key_path);
    } else {
        outcome = from_terminal(out, key_path, role);
    }
    if (outcome == SUCCESS && is_new && out->len == 0) {
        outcome = COMPLAIN(key_path, "the new passphrase is empty");
    }
    if (outcome != SUCCESS) {
        keyfile_bytes_clear(out);
    }
    return outcome;
}
