/* system_files.h for POSIX. */
/* NOLINTBEGIN(bugprone-reserved-identifier): the C library picks the names */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif
/* NOLINTEND(bugprone-reserved-identifier) */
#include "system_files.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

const char *sys_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

static file_status describe(int outcome, const struct stat *s) {
    if (outcome != 0) {
        return (file_status){.error = errno};
    }
    return (file_status){
        .type = S_ISREG(s->st_mode)    ? IS_REGULAR
                : S_ISDIR(s->st_mode)  ? IS_FOLDER
                : S_ISLNK(s->st_mode)  ? IS_LINK
                : S_ISCHR(s->st_mode)  ? IS_DEVICE
                : S_ISBLK(s->st_mode)  ? IS_DISK
                : S_ISFIFO(s->st_mode) ? IS_PIPE
                                       : IS_SOCKET,
        .device = (uint64_t)s->st_dev,
        .inode = s->st_ino,
        .size = (uint64_t)s->st_size,
        .times = {s->st_mtim.tv_sec, s->st_mtim.tv_nsec, s->st_ctim.tv_sec, s->st_ctim.tv_nsec}};
}

file_status sys_status(const char *path) {
    struct stat s;
    return describe(stat(path, &s), &s);
}

file_status sys_link_status(const char *path) {
    struct stat s;
    return describe(lstat(path, &s), &s);
}

file_status sys_descriptor_status(int fd) {
    struct stat s;
    return describe(fstat(fd, &s), &s);
}

int sys_open(int *fd, const char *path, file_use use) {
    const int flags = (use <= TO_READ_AT_ONCE ? O_RDONLY : O_WRONLY) |
                      (use >= TO_CREATE ? O_CREAT | O_EXCL : 0) |
                      (use == TO_READ_AT_ONCE || use == TO_WRITE_AT_ONCE ? O_NONBLOCK : 0);
    *fd = open(path, flags | O_NOCTTY | O_CLOEXEC, use == TO_CREATE_PRIVATE ? 0600 : 0666);
    return *fd < 0 ? errno : 0;
}

/* After a read or a write has failed: whether to try again. */
static int has_waited(int fd, short event) {
    if (errno != EINTR && errno != EAGAIN) {
        return 0;
    }
    poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1);
    return 1;
}

int sys_read(size_t *got, int fd, uint8_t *bytes, size_t len) {
    ssize_t count = 0;
    do {
        count = read(fd, bytes, len);
    } while (count < 0 && has_waited(fd, POLLIN));
    *got = count > 0 ? (size_t)count : 0;
    return count < 0 ? errno : 0;
}

int sys_write(int fd, const uint8_t *bytes, size_t len) {
    for (size_t done = 0; done < len;) {
        const ssize_t put = write(fd, bytes + done, len - done);
        if (put < 0 && !has_waited(fd, POLLOUT)) {
            return errno;
        }
        done += put > 0 ? (size_t)put : 0;
    }
    return 0;
}

void sys_keep_private(int fd) {
    fchmod(fd, 0600);
}

int sys_flush(int fd) {
    return fsync(fd) == 0 || errno == EINVAL ? 0 : errno;
}

int sys_flush_file_system(const char *path) {
    int fd = -1, error = SYS_FLUSHES_FILE_SYSTEMS ? sys_open(&fd, path, TO_READ) : ENOSYS;
#if SYS_FLUSHES_FILE_SYSTEMS
    if (error == 0) {
        error = syncfs(fd) == 0 ? 0 : errno;
        close(fd);
    }
#endif
    return error;
}

int sys_rename(const char *from, const char *to, int replace) {
    /* Unlike rename, link refuses a name that is taken. */
    if (!replace && link(from, to) == 0) {
        unlink(from);
        return 0;
    }
    /* Without hard links, as on FAT, the name is claimed first. */
    int claim = -1, error = replace ? 0 : errno == EEXIST ? EEXIST : sys_open(&claim, to, TO_CREATE_PRIVATE);
    if (claim >= 0) {
        close(claim);
    }
    error = error != 0 || rename(from, to) == 0 ? error : errno;
    if (error != 0 && claim >= 0) {
        unlink(to);
    }
    return error;
}

int sys_remove(const char *path) {
    return unlink(path) == 0 ? 0 : errno;
}

#endif
