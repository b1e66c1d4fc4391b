/* Decides whether and how each output may be written: to a stream, or as a whole file with signals held. */
#include "cli.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MAX_OUTPUTS = MAX_SIGNATURES + 1, LOCK_SECONDS = 10 };

static int descriptor_of(const char *path) {
    return descriptor_named(path, STDOUT_FILENO);
}

static int is_device_or_pipe(file_status status) {
    return status.type == IS_DEVICE || status.type == IS_PIPE;
}

/* A descriptor, a device or a pipe is written to, never replaced. */
static int is_stream(const char *path) {
    return descriptor_of(path) >= 0 || is_device_or_pipe(sys_status(path));
}

/* Opens only devices: a pipe's reader would take the closing for the end. */
static int is_terminal(const char *path, file_type type) {
    int fd = descriptor_of(path);
    if (fd >= 0 || type != IS_DEVICE || sys_open(&fd, path, TO_WRITE_AT_ONCE) != 0) {
        return fd >= 0 && sys_is_terminal(fd);
    }
    int terminal = sys_is_terminal(fd);
    close(fd);
    return terminal;
}

static const char *output_name(const output *file) {
    return is_dash(file->path) ? "standard output" : file->path;
}

static result refuse_secret(const output *file) {
    return COMPLAIN(file->path, "is a device or a pipe, which gets no secret key");
}

static result check_descriptor(const output *file, int fd, file_status status) {
    if (status.error != 0 || sys_is_read_only(fd)) {
        return COMPLAIN(output_name(file), "is not open for writing");
    }
    if (fd == STDOUT_FILENO || fd == STDERR_FILENO || status.type == IS_REGULAR) {
        return SUCCESS;
    }
    return status.type == IS_DISK ? complain_of_error(file->path, NOT_REGULAR)
           : file->secret         ? refuse_secret(file)
                                  : SUCCESS;
}

result check_output(const output *file, int force) {
    const file_status status = status_of_name(file->path, STDOUT_FILENO);
    if (file->binary && is_terminal(file->path, status.type)) {
        return COMPLAIN(output_name(file), "is a terminal, and the output is binary; name a file with -o");
    }
    if (descriptor_of(file->path) >= 0) {
        return check_descriptor(file, descriptor_of(file->path), status);
    }
    if (is_device_or_pipe(status)) {
        return file->secret ? refuse_secret(file) : SUCCESS;
    }
    if (status.error == 0 && status.type != IS_REGULAR) {
        return complain_of_error(file->path, status.type == IS_FOLDER ? EISDIR : NOT_REGULAR);
    }
    int error = sys_link_status(file->path).error;
    error = error == 0 ? (force ? 0 : EEXIST) : error == ENOENT ? 0 : error;
    char *folder = beside(file->path, ".");
    error = error != 0 ? error : folder == NULL ? ENOMEM : sys_may_write_in(folder);
    free(folder);
    return error == 0 ? SUCCESS : complain_of_error(file->path, error);
}

static int compare_files(const void *left, const void *right) {
    const file_status *a = left, *b = right;
    return a->device != b->device ? (a->device > b->device ? 1 : -1)
                                  : (a->inode > b->inode) - (a->inode < b->inode);
}

/* The inputs are sorted, since sign may have many thousands, and an output for each. */
result check_not_input(const output *files, size_t count, const options *given) {
    file_status *inputs = calloc(input_count(given), sizeof *inputs);
    if (inputs == NULL) {
        return complain_of_error(NULL, ENOMEM);
    }
    size_t found = 0;
    for (size_t i = 0; i < input_count(given); i++) {
        inputs[found] = status_of_name(input_at(given, i), STDIN_FILENO);
        found += inputs[found].type == IS_REGULAR;
    }
    qsort(inputs, found, sizeof *inputs, compare_files);
    result outcome = SUCCESS;
    for (size_t i = 0; i < count && outcome == SUCCESS; i++) {
        const file_status written = status_of_name(files[i].path, STDOUT_FILENO);
        if (written.type == IS_REGULAR &&
            bsearch(&written, inputs, found, sizeof *inputs, compare_files) != NULL) {
            outcome = COMPLAIN(output_name(&files[i]), "is also an input, and would be lost");
        }
    }
    free(inputs);
    return outcome;
}

/* A descriptor is duplicated, not opened again, so that it keeps its position and its append mode. */
static result write_stream(const output *file) {
    int descriptor = descriptor_of(file->path), fd = -1;
    int error = descriptor < 0 ? sys_open(&fd, file->path, TO_WRITE) : (fd = dup(descriptor)) < 0 ? errno : 0;
    if (fd < 0) {
        return complain_of_error(output_name(file), error);
    }
    /* A name may stand for something else by now, so what counts is the file that was opened. */
    const file_status status = sys_descriptor_status(fd);
    if (status.error != 0 || (descriptor < 0 && (file->secret || !is_device_or_pipe(status)))) {
        close(fd);
        return COMPLAIN(output_name(file), "changed while it was being opened");
    }
    /* The shell has made this file, with the umask's mode. */
    if (file->secret && status.type == IS_REGULAR) {
        sys_keep_private(fd);
    }
    error = sys_write(fd, file->bytes.data, file->bytes.len);
    error = close(fd) != 0 && error == 0 ? errno : error;
    return error == 0 ? SUCCESS : complain_of_error(output_name(file), error);
}

/* Two commands that wrote one group of files at once would leave some files of each. The caller closes *fd
 * unless it is -1, which ends the lock. A folder that cannot be locked is written without. */
static result lock_folder_of(int *fd, const char *path) {
    char *folder = beside(path, ".");
    if (folder == NULL) {
        return complain_of_error(NULL, ENOMEM);
    }
    sys_open(fd, folder, TO_READ);
    free(folder);
    double end = seconds_now() + LOCK_SECONDS;
    while (*fd >= 0 && sys_lock_folder(*fd) == EWOULDBLOCK) {
        if (seconds_now() > end) {
            return COMPLAIN(path, "another program has kept its folder locked for %d seconds", LOCK_SECONDS);
        }
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    return SUCCESS;
}

static whole_file whole_file_of(const output *file) {
    return (whole_file){
        .path = file->path, .data = file->bytes.data, .len = file->bytes.len, .secret = file->secret};
}

result write_outputs(const output *files, size_t count, int force) {
    whole_file wholes[MAX_OUTPUTS];
    for (size_t i = 0; i < count; i++) {
        if (check_output(&files[i], force) != SUCCESS) {
            return TROUBLE;
        }
        if (is_stream(files[i].path)) {
            return count == 1 ? write_stream(files) : complain_of_error(files[i].path, NOT_REGULAR);
        }
        wholes[i] = whole_file_of(&files[i]);
    }
    int folder = -1;
    result outcome = count > 1 ? lock_folder_of(&folder, files[count - 1].path) : SUCCESS;
    if (outcome == SUCCESS) {
        sys_hold_signals(1);
        write_together(wholes, count, force);
        sys_hold_signals(0);
    }
    if (folder >= 0) {
        close(folder);
    }
    for (size_t i = 0; i < count; i++) {
        outcome = wholes[i].error != 0 ? complain_of_error(files[i].path, wholes[i].error) : outcome;
    }
    return outcome;
}

result write_each_output(const output *files, size_t count, int force, const char *what) {
    whole_file *wholes = calloc(count, sizeof *wholes);
    if (wholes == NULL) {
        return complain_of_error(NULL, ENOMEM);
    }
    result outcome = SUCCESS;
    size_t kept = 0;
    for (const output *file = files; file < files + count; file++) {
        if (is_stream(file->path)) {
            outcome = worse(outcome, write_stream(file));
        } else {
            wholes[kept++] = whole_file_of(file);
        }
    }
    sys_hold_signals(1);
    write_each(wholes, kept, force);
    sys_hold_signals(0);
    for (const whole_file *file = wholes; file < wholes + kept; file++) {
        if (file->error == 0) {
            tell_written(file->path, what);
        } else {
            outcome = complain_of_error(file->path, file->error);
        }
    }
    free(wholes);
    return outcome;
}
