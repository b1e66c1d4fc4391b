/* Reading: folders, small files whole and within a limit, and messages a piece at a time. */
#include "cli.h"

#include <errno.h>
#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *path;
    int fd;
    uint64_t size; /* 0 if unknown */
    file_status opened;
} input;

file_status status_of_name(const char *path, int for_dash) {
    int fd = path == NULL ? -1 : descriptor_named(path, for_dash);
    return path == NULL ? (file_status){.error = ENOENT}
           : fd >= 0    ? sys_descriptor_status(fd)
                        : sys_status(path);
}

int is_same_file(const file_status *a, const file_status *b) {
    return a->error == 0 && b->error == 0 && a->device == b->device && a->inode == b->inode;
}

int is_there(const char *path) {
    return sys_link_status(path).error == 0;
}

typedef struct {
    char **at;
    size_t count, room;
} name_list;

static int add_name(void *taker, const char *name) {
    name_list *names = taker;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) {
        return 0;
    }
    if (names->count == names->room) {
        char **larger = realloc(names->at, (names->room = 2 * names->room + 64) * sizeof *larger);
        if (larger == NULL) {
            return ENOMEM;
        }
        names->at = larger;
    }
    return (names->at[names->count++] = strdup(name)) != NULL ? 0 : ENOMEM;
}

result visit_children(const char *folder, child_visitor *visit, void *state) {
    name_list names = {0};
    int error = sys_list_folder(folder, add_name, &names);
    result outcome = error == 0 ? SUCCESS : complain_of_error(folder, error);
    if (error == 0 && names.count > 0) {
        qsort(names.at, names.count, sizeof *names.at, compare_strings);
    }
    for (size_t i = 0; i < names.count; i++) {
        outcome = outcome == TROUBLE ? TROUBLE : worse(outcome, visit(state, folder, names.at[i]));
        free(names.at[i]);
    }
    free(names.at);
    return outcome;
}

/* A writer can put the time of modification back, but not the time of change. */
static int was_written(const input *file) {
    const file_status *then = &file->opened, now = sys_descriptor_status(file->fd);
    return now.error != 0 || now.size != then->size || memcmp(now.times, then->times, sizeof now.times) != 0;
}

/* Whether the name has come to stand for another file, or for none. */
static int was_replaced(const input *file) {
    const file_status named = status_of_name(file->path, STDIN_FILENO);
    return descriptor_named(file->path, STDIN_FILENO) < 0 && !is_same_file(&named, &file->opened);
}

int drains_standard_input(const char *path) {
    if (path == NULL) {
        return 0;
    }
    /* On the BSDs these two names share the descriptor's position even in a regular file. */
    if (is_dash(path) || strcmp(path, "/dev/stdin") == 0 || strcmp(path, "/dev/fd/0") == 0) {
        return 1;
    }
    const file_status standard = sys_descriptor_status(STDIN_FILENO), named = sys_status(path);
    return is_same_file(&named, &standard) &&
           (standard.type == IS_PIPE || standard.type == IS_SOCKET || sys_is_terminal(STDIN_FILENO));
}

result check_input(const char *path) {
    const file_status status = is_dash(path) ? (file_status){0} : sys_status(path);
    int error = status.type == IS_FOLDER ? EISDIR : status.error;
    return error == 0 ? SUCCESS : complain_of_error(path, error);
}

static result close_input(const input *file, int error) {
    if (!is_dash(file->path) && file->fd >= 0) {
        close(file->fd);
    }
    return error == 0 ? SUCCESS : complain_of_error(input_name(file->path), error);
}

static result open_input(input *out, const char *path) {
    *out = (input){.path = path, .fd = STDIN_FILENO};
    int error = is_dash(path) ? 0 : sys_open(&out->fd, path, TO_READ);
    out->opened = error == 0 ? sys_descriptor_status(out->fd) : (file_status){.error = error};
    out->size = out->opened.type == IS_REGULAR ? out->opened.size : 0;
    error = out->opened.type == IS_FOLDER ? EISDIR : out->opened.error;
    return error == 0 ? SUCCESS : close_input(out, error);
}

/* Returns an errno, CHANGED or 0, and *got is 0 at the end. Pieces from before and after a change would make
 * up a file that never was. */
static int read_some(size_t *got, const input *file, uint8_t *bytes, size_t len) {
    int error = sys_read(got, file->fd, bytes, len);
    if (error != 0 || file->opened.type != IS_REGULAR) {
        return error;
    }
    return was_written(file) || (*got == 0 && was_replaced(file)) ? CHANGED : 0;
}

/* Stops one byte past the limit. Returns what read_some does. */
static int read_up_to(keyfile_bytes *out, const input *file, size_t limit) {
    for (size_t room = 0; out->len <= limit;) {
        if (out->len == room) {
            room = room > 0 ? 2 * room : file->size > 0 ? (size_t)file->size + 1 : 4096;
            room = room > limit ? limit + 1 : room;
            uint8_t *larger = OPENSSL_clear_realloc(out->data, out->len, room);
            if (larger == NULL) {
                return ENOMEM;
            }
            out->data = larger;
        }
        size_t got = 0;
        int error = read_some(&got, file, out->data + out->len, room - out->len);
        /* Counted in any case, so that it is wiped. */
        out->len += got;
        if (error != 0 || got == 0) {
            return error;
        }
    }
    return 0;
}

result read_small_file(keyfile_bytes *out, const char *path, size_t limit, const char *what) {
    *out = (keyfile_bytes){0};
    input file;
    if (open_input(&file, path) != SUCCESS) {
        return TROUBLE;
    }
    result outcome = close_input(&file, file.size > limit ? 0 : read_up_to(out, &file, limit));
    if (outcome == SUCCESS && (file.size > limit || out->len > limit)) {
        int in_mib = limit >> 20 != 0;
        outcome = COMPLAIN(input_name(path), "too large for %s: above %zu %s", what,
                           limit >> (in_mib ? 20 : 10), in_mib ? "MiB" : "KiB");
    }
    if (outcome != SUCCESS) {
        keyfile_bytes_clear(out);
    }
    return outcome;
}

result read_message(pqov_stream **out, const options *given, int index) {
    static uint8_t piece[PIECE_BYTES];
    input file;
    if (open_input(&file, given->files[index]) != SUCCESS) {
        return TROUBLE;
    }
    if (pqov_stream_init(out) != PQOV_OK) {
        return close_input(&file, ENOMEM);
    }
    progress bar = progress_start(file.fd, file.size, index, given->file_count);
    size_t got = 0;
    int error = 0;
    for (uint64_t done = 0;
         error == 0 && (error = read_some(&got, &file, piece, sizeof piece)) == 0 && got > 0;) {
        error = pqov_stream_update(*out, piece, got) == PQOV_OK ? 0 : EINVAL;
        done += got;
        progress_update(&bar, done);
    }
    progress_end(&bar);
    return close_input(&file, error);
}

int read_regular_file(const char *path, uint8_t *piece, int (*take)(void *taker, const uint8_t *, size_t),
                      void *taker) {
    input file = {.path = path};
    int error = sys_open(&file.fd, path, TO_READ_AT_ONCE);
    if (error != 0) {
        return error;
    }
    file.opened = sys_descriptor_status(file.fd);
    error = file.opened.error != 0 || file.opened.type == IS_REGULAR ? file.opened.error : NOT_REGULAR;
    uint64_t done = 0;
    for (size_t got = 0;
         error == 0 && (error = read_some(&got, &file, piece, PIECE_BYTES)) == 0 && got > 0;) {
        error = take(taker, piece, got);
        done += got;
        /* A short read up to the unchanged size is the end. Asking again would nearly double the system calls
         * of a small file. */
        if (got < PIECE_BYTES && done == file.opened.size) {
            break;
        }
    }
    close(file.fd);
    return error;
}
