/* Writing files so that they appear whole or not at all: under a temporary name first, with signals held. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OUTPUTS = 2 };

/* The descriptor that "-", /dev/stdout or /dev/stderr stands for, or -1. */
static int standard_stream(const char *path) {
    return is_dash(path) || strcmp(path, "/dev/stdout") == 0 ? STDOUT_FILENO
           : strcmp(path, "/dev/stderr") == 0                ? STDERR_FILENO
                                                             : -1;
}

/* A device or a pipe is written to, never replaced. */
static int is_stream(const char *path) {
    struct stat status;
    return standard_stream(path) >= 0 ||
           (stat(path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode)));
}

/* Opens only devices: a pipe's reader would take the closing for the end. */
static int is_terminal(const char *path) {
    int standard = standard_stream(path);
    if (standard >= 0) {
        return isatty(standard);
    }
    struct stat status;
    int fd = stat(path, &status) == 0 && S_ISCHR(status.st_mode)
                 ? open(path, O_WRONLY | O_NOCTTY | O_NONBLOCK)
                 : -1;
    if (fd < 0) {
        return 0;
    }
    int terminal = isatty(fd);
    close(fd);
    return terminal;
}

static const char *output_name(const output *file) {
    return is_dash(file->path) ? "standard output" : file->path;
}

result check_output(const output *file, int force) {
    if (file->binary && is_terminal(file->path)) {
        return COMPLAIN(output_name(file), "is a terminal, and the output is binary; name a file with -o");
    }
    if (standard_stream(file->path) >= 0) {
        return SUCCESS;
    }
    if (is_stream(file->path)) {
        return file->secret ? COMPLAIN(file->path, "is a device or a pipe, which gets no secret key")
                            : SUCCESS;
    }
    struct stat status;
    if (stat(file->path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? complain_of_error(file->path, EISDIR)
                                       : COMPLAIN(file->path, "is not a regular file");
    }
    int error = lstat(file->path, &status) == 0 ? (force ? 0 : EEXIST) : errno == ENOENT ? 0 : errno;
    char *folder = beside(file->path, ".");
    if (error == 0 && (folder == NULL || access(folder, W_OK) != 0)) {
        error = errno;
    }
    free(folder);
    return error == 0 ? SUCCESS : complain_of_error(file->path, error);
}

typedef struct {
    dev_t device;
    ino_t inode;
} file_id;

/* 0 if there is no such file. "-" is standard input. */
static int identify(file_id *out, const char *path) {
    struct stat status;
    if (path == NULL || (is_dash(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0) {
        return 0;
    }
    *out = (file_id){status.st_dev, status.st_ino};
    return 1;
}

static int compare_ids(const void *left, const void *right) {
    const file_id *a = left, *b = right;
    return a->device != b->device ? (a->device > b->device ? 1 : -1)
                                  : (a->inode > b->inode) - (a->inode < b->inode);
}

/* The inputs are sorted, since sign may have many thousands, and an output for each. */
result check_not_input(const output *files, size_t count, const options *given) {
    file_id *inputs = calloc(input_count(given), sizeof *inputs);
    if (inputs == NULL) {
        return complain_of_error(NULL, ENOMEM);
    }
    size_t found = 0;
    for (size_t i = 0; i < input_count(given); i++) {
        found += (size_t)identify(&inputs[found], input_at(given, i));
    }
    qsort(inputs, found, sizeof *inputs, compare_ids);
    result outcome = SUCCESS;
    for (size_t i = 0; i < count && outcome == SUCCESS; i++) {
        file_id written;
        if (!is_stream(files[i].path) && identify(&written, files[i].path) &&
            bsearch(&written, inputs, found, sizeof *inputs, compare_ids) != NULL) {
            outcome = COMPLAIN(files[i].path, "is also an input, and would be lost");
        }
    }
    free(inputs);
    return outcome;
}

/* The functions below that return an int return an errno, or 0. */

static int write_all(int fd, const keyfile_bytes *bytes) {
    for (size_t done = 0; done < bytes->len;) {
        ssize_t put = write(fd, bytes->data + done, bytes->len - done);
        if (put >= 0) {
            done += (size_t)put;
        } else if (errno == EAGAIN || errno == EINTR) {
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        } else {
            return errno;
        }
    }
    return 0;
}

static int write_stream(const output *file) {
    int standard = standard_stream(file->path);
    int fd = standard >= 0 ? dup(standard) : open(file->path, O_WRONLY | O_NOCTTY);
    if (fd < 0) {
        return errno;
    }
    /* The shell has made this file, with the umask's mode. */
    struct stat status;
    if (file->secret && fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) {
        fchmod(fd, 0600);
    }
    int error = write_all(fd, &file->bytes);
    return close(fd) != 0 && error == 0 ? errno : error;
}

/* Leaves the name of a file to remove in *temporary, or NULL. */
static int stage(char **temporary, const output *file) {
    *temporary = beside(file->path, ".pqov-XXXXXX");
    int fd = *temporary == NULL ? -1 : mkstemp(*temporary);
    if (fd < 0) {
        int error = errno;
        free(*temporary);
        *temporary = NULL;
        return error != 0 ? error : ENOMEM;
    }
    mode_t mask = umask(0);
    umask(mask);
    /* A file system without modes may refuse. The file is then no more open than mkstemp made it. */
    fchmod(fd, file->secret ? 0600 : 0666 & ~mask);
    int error = write_all(fd, &file->bytes);
    if (error == 0 && fsync(fd) != 0 && errno != EINVAL) {
        error = errno;
    }
    return close(fd) != 0 && error == 0 ? errno : error;
}

static int publish(const char *temporary, const char *path, int force) {
    if (force) {
        return rename(temporary, path) == 0 ? 0 : errno;
    }
    /* Unlike rename, link refuses a file that has appeared since the check. */
    if (link(temporary, path) == 0) {
        return 0;
    }
    /* Without hard links, as on FAT, the name is claimed first. */
    int fd = errno == EEXIST ? -1 : open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (fd < 0) {
        return errno;
    }
    close(fd);
    int error = rename(temporary, path) == 0 ? 0 : errno;
    if (error != 0) {
        unlink(path);
    }
    return error;
}

static void sync_folder(const char *path) {
    char *folder = beside(path, ".");
    int fd = folder == NULL ? -1 : open(folder, O_RDONLY);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
    free(folder);
}

/* The first file's old self is kept aside until the second is in place, and put back if that fails. */
static int publish_pair(char *const *temporaries, const output *files, int force, size_t *failed) {
    char *old = with_suffix(temporaries[0], ".old");
    if (old == NULL) {
        return ENOMEM;
    }
    int kept = force && rename(files[0].path, old) == 0;
    int error = force && !kept && errno != ENOENT ? errno : publish(temporaries[0], files[0].path, force);
    if (error == 0 && (error = publish(temporaries[1], files[1].path, force)) != 0) {
        *failed = 1;
        unlink(files[0].path);
    }
    if (kept) {
        (void)(error == 0 ? unlink(old) : rename(old, files[0].path));
    }
    free(old);
    return error;
}

static int write_files(const output *files, size_t count, int force, size_t *failed) {
    char *temporaries[MAX_OUTPUTS] = {NULL};
    int error = stage(&temporaries[0], &files[0]);
    if (error == 0 && count == 1) {
        error = publish(temporaries[0], files[0].path, force);
    } else if (error == 0) {
        error = stage(&temporaries[1], &files[1]);
        *failed = error != 0;
        error = error != 0 ? error : publish_pair(temporaries, files, force, failed);
    }
    for (size_t i = 0; i < MAX_OUTPUTS; i++) {
        if (temporaries[i] != NULL) {
            unlink(temporaries[i]);
            free(temporaries[i]);
        }
    }
    if (error == 0) {
        sync_folder(files[0].path);
    }
    return error;
}

result write_outputs(const output *files, size_t count, int force) {
    for (size_t i = 0; i < count; i++) {
        if (check_output(&files[i], force) != SUCCESS) {
            return TROUBLE;
        }
        if (count > 1 && is_stream(files[i].path)) {
            return COMPLAIN(files[i].path, "is not a regular file");
        }
    }
    size_t failed = 0;
    int error = 0;
    if (count == 1 && is_stream(files[0].path)) {
        error = write_stream(&files[0]);
    } else {
        sigset_t all, before;
        sigfillset(&all);
        sigprocmask(SIG_BLOCK, &all, &before);
        error = write_files(files, count, force, &failed);
        sigprocmask(SIG_SETMASK, &before, NULL);
    }
    return error == 0 ? SUCCESS : complain_of_error(output_name(&files[failed]), error);
}
