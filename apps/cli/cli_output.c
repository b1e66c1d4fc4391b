/* Writing files so that they appear whole or not at all: under a temporary name first, with signals held. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MAX_OUTPUTS = MAX_SIGNATURES + 1, LOCK_SECONDS = 10 };

#define TEMPORARY_START ".pqov-"
#define TEMPORARY_NAME TEMPORARY_START "XXXXXX"
#define OLD_SUFFIX ".old"

int is_temporary_name(const char *path) {
    const char *name = base_name(path);
    return strncmp(name, TEMPORARY_START, strlen(TEMPORARY_START)) == 0 &&
           strlen(name) >= strlen(TEMPORARY_NAME) &&
           (name[strlen(TEMPORARY_NAME)] == '\0' || strcmp(name + strlen(TEMPORARY_NAME), OLD_SUFFIX) == 0);
}

static int descriptor_of(const char *path) {
    return descriptor_named(path, STDOUT_FILENO);
}

static int is_device_or_pipe(const struct stat *status) {
    return S_ISCHR(status->st_mode) || S_ISFIFO(status->st_mode);
}

/* A descriptor, a device or a pipe is written to, never replaced. */
static int is_stream(const char *path) {
    struct stat status;
    return descriptor_of(path) >= 0 || (stat(path, &status) == 0 && is_device_or_pipe(&status));
}

/* Opens only devices: a pipe's reader would take the closing for the end. */
static int is_terminal(const char *path) {
    int descriptor = descriptor_of(path);
    if (descriptor >= 0) {
        return isatty(descriptor);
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

static result refuse_secret(const output *file) {
    return COMPLAIN(file->path, "is a device or a pipe, which gets no secret key");
}

static result check_descriptor(const output *file, int fd) {
    struct stat status;
    if (fstat(fd, &status) != 0 || (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        return COMPLAIN(output_name(file), "is not open for writing");
    }
    int is_standard = fd == STDOUT_FILENO || fd == STDERR_FILENO;
    if (is_standard || S_ISREG(status.st_mode)) {
        return SUCCESS;
    }
    if (S_ISBLK(status.st_mode)) {
        return COMPLAIN(file->path, "is not a regular file");
    }
    return file->secret ? refuse_secret(file) : SUCCESS;
}

result check_output(const output *file, int force) {
    if (file->binary && is_terminal(file->path)) {
        return COMPLAIN(output_name(file), "is a terminal, and the output is binary; name a file with -o");
    }
    if (descriptor_of(file->path) >= 0) {
        return check_descriptor(file, descriptor_of(file->path));
    }
    if (is_stream(file->path)) {
        return file->secret ? refuse_secret(file) : SUCCESS;
    }
    struct stat status;
    if (stat(file->path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? complain_of_error(file->path, EISDIR)
                                       : COMPLAIN(file->path, "is not a regular file");
    }
    int error = lstat(file->path, &status) == 0 ? (force ? 0 : EEXIST) : errno == ENOENT ? 0 : errno;
    char *folder = beside(file->path, ".");
    if (error == 0 && (folder == NULL || access(folder, W_OK) != 0)) {
        error = folder == NULL ? ENOMEM : errno;
    }
    free(folder);
    return error == 0 ? SUCCESS : complain_of_error(file->path, error);
}

typedef struct {
    dev_t device;
    ino_t inode;
} file_id;

/* 0 if there is no such regular file. */
static int identify(file_id *out, const char *path, int for_dash) {
    struct stat status;
    int fd = path == NULL ? -1 : descriptor_named(path, for_dash);
    if (path == NULL || (fd >= 0 ? fstat(fd, &status) : stat(path, &status)) != 0 ||
        !S_ISREG(status.st_mode)) {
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
        found += (size_t)identify(&inputs[found], input_at(given, i), STDIN_FILENO);
    }
    qsort(inputs, found, sizeof *inputs, compare_ids);
    result outcome = SUCCESS;
    for (size_t i = 0; i < count && outcome == SUCCESS; i++) {
        file_id written;
        if (identify(&written, files[i].path, STDOUT_FILENO) &&
            bsearch(&written, inputs, found, sizeof *inputs, compare_ids) != NULL) {
            outcome = COMPLAIN(output_name(&files[i]), "is also an input, and would be lost");
        }
    }
    free(inputs);
    return outcome;
}

#ifndef _WIN32
static int create_temporary(char *name, int secret) {
    int fd = mkstemp(name);
    if (fd >= 0) {
        mode_t mask = umask(0);
        umask(mask);
        /* A file system without modes may refuse. The file is then no more open than mkstemp made it. */
        fchmod(fd, secret ? 0600 : 0666 & ~mask);
    }
    return fd;
}
#endif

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

/* Leaves the name of a file to remove in *temporary, or NULL. */
static int stage(char **temporary, const output *file) {
    *temporary = beside(file->path, TEMPORARY_NAME);
    int fd = *temporary == NULL ? -1 : create_temporary(*temporary, file->secret);
    if (fd < 0) {
        int error = errno;
        free(*temporary);
        *temporary = NULL;
        return error != 0 ? error : ENOMEM;
    }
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

/* Each file's old self is kept aside until the last is in place, and put back if that is not reached. */
static int publish_all(char *const *temporaries, const output *files, size_t count, int force,
                       size_t *failed) {
    char *olds[MAX_OUTPUTS] = {NULL};
    int kept[MAX_OUTPUTS] = {0}, error = 0;
    size_t placed = 0;
    while (placed < count && error == 0) {
        if (force && placed + 1 < count) {
            olds[placed] = with_suffix(temporaries[placed], OLD_SUFFIX);
            kept[placed] = olds[placed] != NULL && rename(files[placed].path, olds[placed]) == 0;
            error = olds[placed] == NULL ? ENOMEM : kept[placed] || errno == ENOENT ? 0 : errno;
        }
        error = error != 0 ? error : publish(temporaries[placed], files[placed].path, force);
        *failed = placed;
        placed += error == 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (error != 0 && i < placed) {
            unlink(files[i].path);
        }
        if (kept[i]) {
            (void)(error == 0 ? unlink(olds[i]) : rename(olds[i], files[i].path));
        }
        free(olds[i]);
    }
    return error;
}

static int write_files(const output *files, size_t count, int force, size_t *failed) {
    char *temporaries[MAX_OUTPUTS] = {NULL};
    int error = 0;
    for (size_t i = 0; i < count && error == 0; i++) {
        error = stage(&temporaries[i], &files[i]);
        *failed = i;
    }
    error = error != 0 ? error : publish_all(temporaries, files, count, force, failed);
    for (size_t i = 0; i < MAX_OUTPUTS; i++) {
        if (temporaries[i] != NULL) {
            unlink(temporaries[i]);
            free(temporaries[i]);
        }
    }
    return error;
}

/* A descriptor is duplicated, not opened again, so that it keeps its position and its append mode. */
static result write_stream(const output *file) {
    int descriptor = descriptor_of(file->path);
    int fd = descriptor >= 0 ? dup(descriptor) : open(file->path, O_WRONLY | O_NOCTTY);
    if (fd < 0) {
        return complain_of_error(output_name(file), errno);
    }
    /* A name may stand for something else by now, so what counts is the file that was opened. */
    struct stat status;
    if (fstat(fd, &status) != 0 || (descriptor < 0 && (file->secret || !is_device_or_pipe(&status)))) {
        close(fd);
        return COMPLAIN(output_name(file), "changed while it was being opened");
    }
    /* The shell has made this file, with the umask's mode. */
    if (file->secret && S_ISREG(status.st_mode)) {
        fchmod(fd, 0600);
    }
    int error = write_all(fd, &file->bytes);
    error = close(fd) != 0 && error == 0 ? errno : error;
    return error == 0 ? SUCCESS : complain_of_error(output_name(file), error);
}

/* Two commands that wrote one group of files at once would leave some files of each. The lock ends with the
 * descriptor. Gives 0 if another program keeps it for too long; a folder that cannot be locked is written
 * without. */
static int await_folder(int folder) {
    double end = seconds_now() + LOCK_SECONDS;
    while (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (seconds_now() > end) {
            return 0;
        }
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    return 1;
}

static result write_in_folder(int folder, const output *files, size_t count, int force) {
    if (count > 1 && !await_folder(folder)) {
        return COMPLAIN(files[count - 1].path, "another program has kept its folder locked for %d seconds",
                        LOCK_SECONDS);
    }
    size_t failed = 0;
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    int error = write_files(files, count, force, &failed);
    if (error == 0 && folder >= 0) {
        fsync(folder);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return error == 0 ? SUCCESS : complain_of_error(output_name(&files[failed]), error);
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
    if (count == 1 && is_stream(files[0].path)) {
        return write_stream(&files[0]);
    }
    char *name = beside(files[0].path, ".");
    if (name == NULL) {
        return complain_of_error(NULL, ENOMEM);
    }
    int folder = open(name, O_RDONLY | O_CLOEXEC);
    free(name);
    result outcome = write_in_folder(folder, files, count, force);
    if (folder >= 0) {
        close(folder);
    }
    return outcome;
}
