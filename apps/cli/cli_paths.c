/* File names as text: nothing here opens a file or reports. */
#include "cli.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static int is_separator(char c) {
    return c != '\0' && strchr(SYS_SEPARATORS, c) != NULL;
}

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
    return joined(path, (size_t)(sys_base_name(path) - path), name);
}

char *inside(const char *folder, const char *name) {
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = malloc(size);
    if (path != NULL) {
        snprintf(path, size, "%s%s%s", folder, sys_base_name(folder)[0] == '\0' ? "" : "/", name);
    }
    return path;
}

void tidy_path(char *path) {
    char *start = path + is_separator(path[0]), *out = start;
    for (const char *part = start; *part != '\0';) {
        size_t len = strcspn(part, SYS_SEPARATORS);
        const char *next = part + len + is_separator(part[len]);
        if (len > 1 || (len == 1 && part[0] != '.')) {
            if (out > start) {
                *out++ = '/';
            }
            memmove(out, part, len);
            out += len;
        }
        part = next;
    }
    *out = '\0';
}

int leaves_folder(const char *path) {
    for (const char *dots = path; (dots = strstr(dots, "..")) != NULL; dots++) {
        if ((dots == path || is_separator(dots[-1])) && (dots[2] == '\0' || is_separator(dots[2]))) {
            return 1;
        }
    }
    return is_separator(path[0]) || strpbrk(path, SYS_DRIVE_MARKS) != NULL;
}

int compare_strings(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}
