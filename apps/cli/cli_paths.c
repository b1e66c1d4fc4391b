/* File names as text: nothing here opens a file or reports. */
#include "cli.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

int is_dash(const char *path) {
    return path != NULL && strcmp(path, "-") == 0;
}

const char *input_name(const char *path) {
    return is_dash(path) ? "standard input" : path;
}

int descriptor_named(const char *path, int for_dash) {
    static const char *const standard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (int fd = 0; fd < 3; fd++) {
        if (strcmp(path, standard[fd]) == 0) {
            return fd;
        }
    }
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        size_t len = strlen(folders[i]);
        if (strncmp(path, folders[i], len) == 0 && path[len] >= '0' && path[len] <= '9') {
            char *end = NULL;
            long fd = strtol(path + len, &end, 10);
            return *end == '\0' && fd < INT_MAX ? (int)fd : -1;
        }
    }
    return is_dash(path) ? for_dash : -1;
}

static char *joined(const char *start, size_t start_len, const char *end) {
    size_t size = start_len + strlen(end) + 1;
    char *text = malloc(size);
    if (text != NULL) {
        snprintf(text, size, "%.*s%s", (int)start_len, start, end);
    }
    return text;
}

char *with_suffix(const char *path, const char *suffix) {
    return joined(path, strlen(path), suffix);
}

char *beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    return joined(path, slash == NULL ? 0 : (size_t)(slash + 1 - path), name);
}
