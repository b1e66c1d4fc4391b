/* The check command. */
#include "release.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void show_signers_and_comment(const endorsement *signers, const char *comment, const options *given) {
    int talks = !given->json && !given->quiet;
    json_open("signers", '[');
    for (size_t k = 0; k < signers->ring->count; k++) {
        if (signers->valid[k] != 0) {
            json_signer(NULL, &signers->ring->keys[k]);
        }
        if (signers->valid[k] != 0 && talks) {
            fputs("Signed by ", stdout);
            print_signer(&signers->ring->keys[k]);
        }
    }
    json_close(']');
    json_text("comment", comment);
    if (talks && comment != NULL) {
        fputs("Comment: ", stdout);
        print_escaped(stdout, comment);
        putchar('\n');
    }
}

/* A failure has been reported. */
static result record(const options *given, const char *name, const char *state, result outcome) {
    json_open(NULL, '{');
    json_text("file", name);
    json_text("state", state);
    json_outcome(outcome);
    json_close('}');
    if (strcmp(state, "ok") == 0 && !given->json && !given->quiet) {
        print_escaped(stdout, name);
        puts(": OK");
    }
    return outcome;
}

/* A broken link is there, and is not the file that was signed. */
static int is_missing(const list_entry *entry) {
    return (entry->error == ENOENT || entry->error == ENOTDIR) && !is_there(entry->name);
}

static result complain_of_missing(const char *name) {
    int padded = strchr(" \t", name[0]) != NULL || strchr(" \t", name[strlen(name) - 1]) != NULL;
    return COMPLAIN(name, "missing%s", padded ? "; the white space around its name in the list counts" : "");
}

static result judge_file(const list_entry *entry, const options *given) {
    if (entry->error == 0) {
        return record(given, entry->name, "ok", SUCCESS);
    }
    if (is_missing(entry)) {
        return record(given, entry->name, "missing",
                      given->ignore_missing ? SUCCESS : complain_of_missing(entry->name));
    }
    if (entry->error == DIFFERS) {
        report(entry->name, "changed: its checksum is not the one that was signed");
        return record(given, entry->name, "changed", NOT_VALID);
    }
    return record(given, entry->name, "unreadable",
                  entry->error == ENOENT ? COMPLAIN(entry->name, "is a link that leads nowhere")
                                         : complain_of_error(entry->name, entry->error));
}

/* --strict */

typedef struct {
    const checksum_list *list; /* sorted */
    const char **spared;       /* the list, its signatures and the keys */
    size_t spared_count;
    checksum_list unlisted;
} stray_search;

static result note_if_unlisted(void *state, char *name, const file_status *status) {
    stray_search *search = state;
    const checksum_list *list = search->list;
    (void)status;
    if (bsearch(&(list_entry){.name = name}, list->entries, list->count, sizeof *list->entries,
                compare_entries) != NULL) {
        return SUCCESS;
    }
    int is_spared = 0;
    result outcome = is_among(&is_spared, search->spared, search->spared_count, name);
    if (outcome != SUCCESS || is_spared) {
        return outcome;
    }
    list_entry *entry = list_append(&search->unlisted);
    if (entry != NULL && (entry->name = strdup(name)) != NULL) {
        return SUCCESS;
    }
    search->unlisted.count -= entry != NULL;
    return complain_of_error(NULL, ENOMEM);
}

/* The folder that the list states, or else the deepest that holds all of its files. A new string, or NULL. */
static char *folder_of(const checksum_list *list) {
    char *folder = strdup(list->folder != NULL ? list->folder : list->entries[0].name);
    for (size_t i = 0; folder != NULL && i < list->count; i++) {
        folder[common_folder(folder, strlen(folder), list->entries[i].name)] = '\0';
    }
    return folder;
}

static result find_unlisted(checksum_list *list, const endorsement *signers, const options *given) {
    qsort(list->entries, list->count, sizeof *list->entries, compare_entries);
    stray_search search = {.list = list,
                           .spared = calloc(1 + signers->path_count + signers->ring->count, sizeof(char *))};
    char *folder = folder_of(list);
    result outcome = search.spared != NULL && folder != NULL ? SUCCESS : complain_of_error(NULL, ENOMEM);
    if (search.spared != NULL && folder != NULL) {
        search.spared[search.spared_count++] = given->files[0];
        for (size_t i = 0; i < signers->path_count; i++) {
            search.spared[search.spared_count++] = signers->paths[i];
        }
        for (size_t i = 0; i < signers->ring->count; i++) {
            search.spared[search.spared_count++] = signers->ring->keys[i].path;
        }
        outcome = walk(folder, note_if_unlisted, &search);
    }
    if (search.unlisted.count > 0) {
        qsort(search.unlisted.entries, search.unlisted.count, sizeof(list_entry), compare_entries);
    }
    for (size_t i = 0; i < search.unlisted.count; i++) {
        report(search.unlisted.entries[i].name, "not listed");
        outcome = worse(outcome, record(given, search.unlisted.entries[i].name, "unlisted", NOT_VALID));
    }
    list_clear(&search.unlisted);
    free(search.spared);
    free(folder);
    return outcome;
}

static result check_files(checksum_list *list, const endorsement *signers, const options *given) {
    if (hash_files(list, 1) != SUCCESS) {
        return TROUBLE;
    }
    result outcome = SUCCESS;
    size_t present = 0;
    json_open("files", '[');
    for (size_t i = 0; i < list->count; i++) {
        outcome = worse(outcome, judge_file(&list->entries[i], given));
        present += !is_missing(&list->entries[i]);
    }
    if (given->strict && present > 0) {
        outcome = worse(outcome, find_unlisted(list, signers, given));
    }
    json_close(']');
    return present > 0
               ? outcome
               : COMPLAIN(
                     input_name(given->files[0]),
                     "no file was checked: its names are relative to the current folder, and none is there");
}

static result parse(checksum_list *out, const keyfile_bytes *file, const char *name) {
    size_t line = 0;
    const char *problem = list_parse(out, &line, file->data, file->len);
    return problem == NULL ? SUCCESS
           : line > 0      ? COMPLAIN(name, "line %zu: %s", line, problem)
                           : COMPLAIN(name, "%s", problem);
}

/* The list is read once, and no byte of it is looked at before enough signatures have been found valid. */
static result check_with(const keyring *ring, const options *given) {
    keyfile_bytes file;
    if (read_small_file(&file, given->files[0], MAX_LIST_BYTES, "a list") != SUCCESS) {
        return TROUBLE;
    }
    endorsement signers;
    checksum_list list = {0};
    result outcome = verify_list(&signers, ring, given, &file);
    if (outcome == SUCCESS) {
        outcome = parse(&list, &file, input_name(given->files[0]));
    } else {
        tell_of_later_keys(ring);
    }
    keyfile_bytes_clear(&file);
    if (outcome == SUCCESS) {
        outcome = keep_named_signers(&signers, &list, given);
    }
    if (outcome == SUCCESS) {
        show_signers_and_comment(&signers, list.comment, given);
        outcome = check_files(&list, &signers, given);
    }
    list_clear(&list);
    endorsement_clear(&signers);
    return outcome;
}

result run_check(const options *given) {
    options hybrid = *given;
    hybrid.takes_standard = 1;
    keyring ring;
    result outcome = load_keyring(&ring, &hybrid) == SUCCESS ? check_with(&ring, &hybrid) : TROUBLE;
    keyring_clear(&ring);
    return outcome;
}
