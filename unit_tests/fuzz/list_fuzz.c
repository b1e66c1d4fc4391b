/* Fuzzes the reader of checksum lists, and the writer with what the reader takes. */
#include "check.h"
#include "release.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Put without the command's own functions for paths. */
static void check_stays_inside(const char *name) {
    size_t size = strlen(name) + 3;
    char *framed = malloc(size);
    CHECK(framed != NULL);
    snprintf(framed, size, "/%s/", name);
    CHECK(strstr(framed, "//") == NULL && strstr(framed, "/../") == NULL && strstr(framed, "/./") == NULL);
    free(framed);
}

static void check_round_trip(const checksum_list *list) {
    trusted_key signer = {.key.standard = &(keyfile_standard){.name = "Ed25519"}};
    memset(signer.fingerprint, 'a', FINGERPRINT_DIGITS);
    const char *folder = list->folder != NULL ? list->folder : "";
    size_t len = 0, line = 0;
    char *text = list_print(&len, list, &(keyring){&signer, 1}, list->comment, folder);
    CHECK(text != NULL && strlen(text) == len);

    checksum_list again;
    CHECK(list_parse(&again, &line, (const uint8_t *)text, len) == NULL);
    CHECK(again.count == list->count && again.signer_count == 1 && strcmp(again.folder, folder) == 0);
    CHECK(list->comment == NULL ? again.comment == NULL : strcmp(again.comment, list->comment) == 0);
    for (size_t i = 0; i < list->count; i++) {
        const list_entry *a = &list->entries[i], *b = &again.entries[i];
        CHECK(strcmp(a->name, b->name) == 0 && a->digest_len == b->digest_len);
        CHECK(memcmp(a->digest, b->digest, a->digest_len) == 0);
    }
    list_clear(&again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    checksum_list list;
    size_t line = 0;
    if (list_parse(&list, &line, data, size) == NULL) {
        CHECK(list.count > 0);
        for (size_t i = 0; i < list.count; i++) {
            check_stays_inside(list.entries[i].name);
        }
        if (list.folder != NULL && list.folder[0] != '\0') {
            check_stays_inside(list.folder);
        }
        check_round_trip(&list);
    }
    list_clear(&list);
    return 0;
}
