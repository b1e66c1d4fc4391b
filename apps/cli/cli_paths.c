/* File names as text: nothing here opens a file or reports. */
#include "cli.h"

#include <stdlib.h>
#include <string.h>

int is_dash(const char *path) {
    return path != NULL && strcmp(path, "-") == 0;
}

const char *input_name(const char *path) {
    return is_dash(path) ? "standard input" : path;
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
