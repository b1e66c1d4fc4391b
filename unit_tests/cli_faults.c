/* Linked into a copy of the pqov command, makes one system call misbehave as FAULT="CALL N HOW" says. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int __real_fsync(int fd);
int __real_link(const char *from, const char *to);
int __real_rename(const char *from, const char *to);

/* Whether call number *count of this name is to fail. N is one digit, and 0 means every call. */
static int strikes(const char *name, int *count) {
    const char *fault = getenv("FAULT");
    size_t len = strlen(name);
    ++*count;
    if (fault == NULL || strncmp(fault, name, len) != 0 ||
        (fault[len + 1] != '0' && fault[len + 1] != '0' + *count)) {
        return 0;
    }
    const char *how = fault + len + 3;
    if (strcmp(how, "interrupt") == 0) {
        raise(SIGINT);
        return 0;
    }
    if (strcmp(how, "race") == 0) {
        FILE *rival = fopen("a.key", "w");
        return rival == NULL || fputs("rival", rival) < 0 || fclose(rival) != 0;
    }
    errno = strcmp(how, "full") == 0 ? ENOSPC : EPERM;
    return 1;
}

int __wrap_fsync(int fd) {
    static int count;
    return strikes("fsync", &count) ? -1 : __real_fsync(fd);
}

int __wrap_link(const char *from, const char *to) {
    static int count;
    return strikes("link", &count) ? -1 : __real_link(from, to);
}

int __wrap_rename(const char *from, const char *to) {
    static int count;
    return strikes("rename", &count) ? -1 : __real_rename(from, to);
}
