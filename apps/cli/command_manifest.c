/* The manifest command. */
#include "release.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OWN_FILES = MAX_SIGNATURES + 1, LIST = MAX_SIGNATURES };

typedef struct {
    const options *given;
    trusted_key keys[MAX_SIGNATURES];
    keyring signers;
    char *signature_paths[MAX_SIGNATURES];
    const char *own[OWN_FILES]; /* every signature that the list could have, and at LIST the list */
    file_status own_files[OWN_FILES], secrets[MAX_SIGNATURES], passphrase;
    checksum_list list;
    size_t list_bytes;
    char *folder; /* the deepest that holds every PATH */
} manifest;

static result too_large(const manifest *self) {
    return COMPLAIN(self->given->output, "too large for a list: above %zu MiB", MAX_LIST_BYTES >> 20);
}

/* Keys */

static result add_signer(manifest *self, const char *path, keyfile_bytes *passphrase) {
    trusted_key *signer = &self->keys[self->signers.count];
    if (load_key(&signer->key, path, KEYFILE_SECRET, self->given, passphrase) != SUCCESS) {
        return TROUBLE;
    }
    self->signers.count++;
    for (const trusted_key *earlier = self->keys; earlier < signer; earlier++) {
        if (share_seed(&earlier->key, &signer->key)) {
            return COMPLAIN(input_name(path), "is the same key as an earlier one, or has the same seed");
        }
    }
    return fingerprint_of(signer->fingerprint, &signer->key, input_name(path));
}

/* Keys of Ed25519 and ML-DSA go last, so that verify can check NAME.sig. */
static result load_signers(manifest *self) {
    keyfile_bytes passphrase = {0};
    result outcome = SUCCESS;
    for (size_t i = 0; i < self->given->keys.count && outcome == SUCCESS; i++) {
        outcome = add_signer(self, self->given->keys.at[i], &passphrase);
        for (size_t k = i; outcome == SUCCESS && k > 0 && self->keys[k - 1].key.alg == NULL &&
                           self->keys[k].key.alg != NULL;
             k--) {
            trusted_key moved = self->keys[k];
            self->keys[k] = self->keys[k - 1];
            self->keys[k - 1] = moved;
        }
    }
    keyfile_bytes_clear(&passphrase);
    return outcome;
}

/* The tree */

/* NAME may be among the PATHs if it is an earlier list, as with "*". Anything else there is an input. */
static result check_old_list(const char *name, const file_status *status) {
    keyfile_bytes file = {0};
    checksum_list old = {0};
    size_t line = 0;
    int may_be = status->type == IS_REGULAR && status->size <= MAX_LIST_BYTES;
    result outcome =
        may_be ? read_small_file(&file, is_dash(name) ? "./-" : name, MAX_LIST_BYTES, "a list") : SUCCESS;
    if (outcome == SUCCESS &&
        (!may_be || (file.len > 0 && list_parse(&old, &line, file.data, file.len) != NULL))) {
        outcome = COMPLAIN(name, "is also an input, and would be lost");
    }
    list_clear(&old);
    keyfile_bytes_clear(&file);
    return outcome;
}

/* A link counts as the file that it leads to, as it does for sha512sum. */
static result check_listable(int *is_secret, const manifest *self, const char *name,
                             const file_status *status) {
    const file_status target = status->type == IS_LINK ? sys_status(name) : *status;
    if (target.error != 0) {
        return COMPLAIN(name, "is a link that cannot be followed: %s", strerror(target.error));
    }
    if (target.type != IS_REGULAR) {
        return target.type == IS_FOLDER
                   ? COMPLAIN(name, "is a link to a folder, which is followed only if it is a PATH")
                   : complain_of_error(name, NOT_REGULAR);
    }
    for (size_t i = 0; i < OWN_FILES; i++) {
        if (status->type == IS_LINK && is_same_file(&target, &self->own_files[i])) {
            return COMPLAIN(name, "is a link to the list or its signature, which cannot be listed");
        }
    }
    if (is_same_file(&target, &self->passphrase)) {
        return COMPLAIN(name, "holds the passphrase, which its checksum would help to guess");
    }
    for (size_t i = 0; i < self->given->keys.count; i++) {
        *is_secret |= is_same_file(&target, &self->secrets[i]);
    }
    return SUCCESS;
}

static result add_file(void *state, char *name, const file_status *status) {
    manifest *self = state;
    int is_list = 0, is_signature = 0;
    if (is_among(&is_list, &self->own[LIST], 1, name) != SUCCESS ||
        is_among(&is_signature, self->own, MAX_SIGNATURES, name) != SUCCESS) {
        return TROUBLE;
    }
    if (is_list || is_signature) {
        return is_list ? check_old_list(name, status) : SUCCESS;
    }
    if (is_temporary_name(name)) {
        return COMPLAIN(name,
                        "is a temporary file of another pqov; wait for that to end, or remove the file");
    }
    int is_secret = 0;
    if (check_listable(&is_secret, self, name, status) != SUCCESS) {
        return TROUBLE;
    }
    if ((self->list_bytes += list_entry_bytes(name)) > MAX_LIST_BYTES) {
        return too_large(self);
    }
    list_entry *entry = list_append(&self->list);
    if (entry == NULL || (entry->name = strdup(name)) == NULL) {
        return complain_of_error(NULL, ENOMEM);
    }
    entry->digest_len = SHA512_BYTES;
    entry->is_secret = (uint8_t)is_secret;
    return SUCCESS;
}

static result add_path(manifest *self, const char *path) {
    if (is_dash(path) || leaves_folder(path)) {
        return COMPLAIN(input_name(path),
                        "cannot be listed: names are relative, without ..; run pqov where the release is");
    }
    int error = sys_link_status(path).error;
    if (error != 0) {
        return complain_of_error(path, error);
    }
    /* Something inside the PATH if that is a folder, and otherwise the PATH. */
    char *inner = with_suffix(path, sys_status(path).type == IS_FOLDER ? "/*" : "");
    if (inner != NULL) {
        tidy_path(inner);
        self->folder = self->folder != NULL ? self->folder : strdup(inner);
    }
    if (inner == NULL || self->folder == NULL) {
        free(inner);
        return complain_of_error(NULL, ENOMEM);
    }
    self->folder[common_folder(self->folder, strlen(self->folder), inner)] = '\0';
    free(inner);
    return walk(path, add_file, self);
}

static result find_files(manifest *self) {
    for (int i = 0; i < self->given->file_count; i++) {
        if (add_path(self, self->given->files[i]) != SUCCESS) {
            return TROUBLE;
        }
    }
    checksum_list *list = &self->list;
    if (list->count == 0) {
        return COMPLAIN(self->given->output, "there is no file to list");
    }
    qsort(list->entries, list->count, sizeof *list->entries, compare_entries);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++) {
        if (compare_entries(&list->entries[kept - 1], &list->entries[i]) != 0) {
            list->entries[kept++] = list->entries[i];
        } else {
            free(list->entries[i].name);
        }
    }
    list->count = kept;
    for (const list_entry *entry = list->entries; entry < list->entries + kept; entry++) {
        if (entry->is_secret) {
            report(entry->name, "warning: this secret key is among the files listed; do not publish it");
        }
    }
    return SUCCESS;
}

static result hash_all(checksum_list *list) {
    if (hash_files(list, 0) != SUCCESS) {
        return TROUBLE;
    }
    result outcome = SUCCESS;
    for (const list_entry *entry = list->entries; entry < list->entries + list->count; entry++) {
        outcome = entry->error != 0 ? complain_of_error(entry->name, entry->error) : outcome;
    }
    return outcome;
}

/* The outputs */

/* The caller frees out->data, which is not OpenSSL's, in any case. */
static result print_list(keyfile_bytes *out, const manifest *self) {
    out->data =
        (uint8_t *)list_print(&out->len, &self->list, &self->signers, self->given->comment, self->folder);
    return out->data == NULL           ? complain_of_error(NULL, ENOMEM)
           : out->len > MAX_LIST_BYTES ? too_large(self)
                                       : SUCCESS;
}

/* A signature past the last signer's gets no bytes, so one that is left from an earlier list is removed. */
static result sign_and_write(const manifest *self, output *files) {
    size_t count = self->signers.count;
    signed_text text = {0};
    result outcome = print_list(&files[LIST].bytes, self) == SUCCESS
                         ? message_of_bytes(&text, &files[LIST].bytes)
                         : TROUBLE;
    for (size_t i = 0; i < count && outcome == SUCCESS; i++) {
        pqov_signer *signer = NULL;
        outcome = sign_message(&files[i], &self->keys[i].key, &signer, &text, files[LIST].path);
        pqov_signer_free(signer);
    }
    if (outcome == SUCCESS) {
        outcome = write_outputs(files, OWN_FILES, self->given->force);
    }
    pqov_stream_free(text.stream);
    free(files[LIST].bytes.data);
    for (size_t i = 0; i < count; i++) {
        keyfile_bytes_clear(&files[i].bytes);
    }
    return outcome;
}

static void tell_outcome(const manifest *self) {
    char what[64];
    snprintf(what, sizeof what, "%zu file%s", self->list.count, self->list.count == 1 ? "" : "s");
    tell_written(self->given->output, what);
    for (size_t i = 0; i < self->signers.count; i++) {
        snprintf(what, sizeof what, "%s signature", keyfile_algorithm_name(&self->keys[i].key));
        tell_written(self->signature_paths[i], what);
    }
}

static result plan_outputs(manifest *self, output *files) {
    const options *given = self->given;
    if (descriptor_named(given->output, 1) >= 0) {
        return COMPLAIN(given->output,
                        "manifest writes several files, and needs a NAME for NAME and NAME.sig");
    }
    for (size_t i = 0; i < MAX_SIGNATURES; i++) {
        if ((self->signature_paths[i] = signature_name(given->output, i)) == NULL) {
            return complain_of_error(NULL, ENOMEM);
        }
        files[i] = (output){.path = self->signature_paths[i], .binary = !given->armor};
        self->own[i] = self->signature_paths[i];
        self->own_files[i] = status_of_name(self->own[i], STDIN_FILENO);
        self->secrets[i] = status_of_name(given->keys.at[i], STDIN_FILENO);
    }
    files[LIST] = (output){.path = given->output};
    self->own[LIST] = given->output;
    self->own_files[LIST] = status_of_name(given->output, STDIN_FILENO);
    self->passphrase = status_of_name(given->passphrase.file, STDIN_FILENO);
    /* The walk deals with the PATHs. */
    options others = *given;
    others.file_count = 0;
    result outcome = check_not_input(files, OWN_FILES, &others);
    for (size_t i = 0; i < OWN_FILES && outcome == SUCCESS; i++) {
        outcome = check_output(&files[(LIST + i) % OWN_FILES], given->force); /* the list comes first */
    }
    return outcome;
}

result run_manifest(const options *given) {
    options hybrid = *given;
    hybrid.takes_standard = 1;
    manifest self = {.given = &hybrid, .signers.keys = self.keys};
    output files[OWN_FILES];
    int done = plan_outputs(&self, files) == SUCCESS && load_signers(&self) == SUCCESS &&
               find_files(&self) == SUCCESS && hash_all(&self.list) == SUCCESS &&
               sign_and_write(&self, files) == SUCCESS;
    if (done) {
        tell_outcome(&self);
    }
    for (size_t i = 0; i < MAX_SIGNATURES; i++) {
        keyfile_key_clear(&self.keys[i].key);
        free(self.signature_paths[i]);
    }
    list_clear(&self.list);
    free(self.folder);
    return done ? SUCCESS : TROUBLE;
}
