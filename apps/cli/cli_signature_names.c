/* What a file's signatures are called, and which arguments are only that. */
#include "cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { SUFFIX_BYTES = 32 };

/* The number comes last, since FILE.2.sig would be the signature of FILE.2. */
static void signature_suffix(char out[SUFFIX_BYTES], size_t index) {
    snprintf(out, SUFFIX_BYTES, index == 0 ? ".sig" : ".sig.%zu", index + 1);
}

char *signature_name(const char *path, size_t index) {
    char suffix[SUFFIX_BYTES];
    signature_suffix(suffix, index);
    return with_suffix(path, suffix);
}

/* Cuts off the suffix of one of the first count signatures, or returns 0. */
static int cut_suffix(char *path, size_t count) {
    size_t len = strlen(path);
    for (size_t i = 0; i < count; i++) {
        char suffix[SUFFIX_BYTES];
        signature_suffix(suffix, i);
        if (len > strlen(suffix) && strcmp(path + len - strlen(suffix), suffix) == 0) {
            path[len - strlen(suffix)] = '\0';
            return 1;
        }
    }
    return 0;
}

/* Goes by names, not by inodes, with which a link could hide a file from verify. names are tidy and sorted.
 * Gives -1 without memory. */
static int is_passed_over(const char *path, char *const *names, size_t count, int verifying) {
    char *own = signature_name(path, 0), *stem = strdup(path);
    int passed = -1;
    if (own != NULL && stem != NULL) {
        tidy_path(stem);
        passed = cut_suffix(stem, verifying ? MAX_SIGNATURES : 1) && !is_dash(stem) &&
                 bsearch(&stem, names, count, sizeof *names, compare_strings) != NULL &&
                 !(verifying && sys_status(own).error == 0);
    }
    free(own);
    free(stem);
    return passed;
}

result pass_over_signatures(options *out, const options *given, int verifying) {
    size_t count = (size_t)given->file_count, named = 0;
    *out = *given;
    out->file_count = 0;
    out->files = calloc(count, sizeof *out->files);
    char **names = calloc(count, sizeof *names);
    while (names != NULL && named < count && (names[named] = strdup(given->files[named])) != NULL) {
        tidy_path(names[named++]);
    }
    int passed = out->files != NULL && names != NULL && named == count ? 0 : -1;
    if (passed == 0) {
        qsort(names, count, sizeof *names, compare_strings);
    }
    for (size_t i = 0; i < count && passed >= 0; i++) {
        passed = is_passed_over(given->files[i], names, count, verifying);
        if (passed == 0) {
            out->files[out->file_count++] = given->files[i];
        }
    }
    while (named > 0) {
        free(names[--named]);
    }
    free(names);
    return passed >= 0 ? SUCCESS : complain_of_error(NULL, ENOMEM);
}
