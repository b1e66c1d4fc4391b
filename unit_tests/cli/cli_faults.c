/* Linked into a copy of the pqov command, makes one call misbehave as FAULT="CALL N HOW" says. */
#include "pqov.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

int __real_fsync(int fd);
int __real_syncfs(int fd);
int __real_open64(const char *path, int flags, int mode);
ssize_t __real_read(int fd, void *bytes, size_t len);
int __real_link(const char *from, const char *to);
int __real_rename(const char *from, const char *to);
pqov_status __real_pqov_signer_sign_final(pqov_signer *signer, uint8_t *sig, size_t len,
                                          const pqov_stream *stream);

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
    if (strcmp(how, "dumpable") == 0) {
        printf("dumpable=%d\n", prctl(PR_GET_DUMPABLE));
        return 0;
    }
    /* The rest is what another program does at this moment. */
    if (how[0] == '!') {
        return system(how + 1) != 0; /* NOLINT(cert-env33-c) */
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

int __wrap_syncfs(int fd) {
    static int count;
    return strikes("syncfs", &count) ? -1 : __real_syncfs(fd);
}

int __wrap_link(const char *from, const char *to) {
    static int count;
    return strikes("link", &count) ? -1 : __real_link(from, to);
}

int __wrap_rename(const char *from, const char *to) {
    static int count;
    return strikes("rename", &count) ? -1 : __real_rename(from, to);
}

int __wrap_open64(const char *path, int flags, int mode) {
    static int count;
    return strikes("open", &count) ? -1 : __real_open64(path, flags, mode);
}

ssize_t __wrap_read(int fd, void *bytes, size_t len) {
    static int count;
    return strikes("read", &count) ? -1 : __real_read(fd, bytes, len);
}

pqov_status __wrap_pqov_signer_sign_final(pqov_signer *signer, uint8_t *sig, size_t len,
                                          const pqov_stream *stream) {
    static int count;
    return strikes("signer", &count) ? PQOV_ERR_FAULT
                                     : __real_pqov_signer_sign_final(signer, sig, len, stream);
}
