/* whole_files.h has the contracts. */
#include "whole_files.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define TEMPORARY_START ".pqov-"
#define TEMPORARY_NAME TEMPORARY_START "XXXXXX"
#define OLD_SUFFIX ".old"

/* Flushing a file system also waits for what other programs have written, so it pays only for MANY_FILES. */
enum { NAME_ATTEMPTS = 100, MANY_FILES = 32 };

int is_temporary_name(const char *path) {
    const char *name = sys_base_name(path);
    return strncmp(name, TEMPORARY_START, strlen(TEMPORARY_START)) == 0 &&
           strlen(name) >= strlen(TEMPORARY_NAME) &&
           (name[strlen(TEMPORARY_NAME)] == '\0' || strcmp(name + strlen(TEMPORARY_NAME), OLD_SUFFIX) == 0);
}

/* Writes a name that is probably free. Creation is exclusive, so the name need not be secret. */
static void invent_name(char *out) {
    static atomic_uint made;
    uint64_t bits = ((uint64_t)getpid() << 32 ^ (uint64_t)time(NULL) << 16 ^ (uintptr_t)out) + made++;
    bits *= 0x9e3779b97f4a7c15U;
    memcpy(out, TEMPORARY_NAME, sizeof TEMPORARY_NAME);
    for (out += strlen(TEMPORARY_START); *out != '\0'; bits <<= 5) {
        *out++ = "0123456789abcdefghijklmnopqrstuv"[bits >> 59];
    }
}

/* Writes the file beside its place. file->temporary is set only if it names a file of ours. */
static int stage(whole_file *file, int flush) {
    const size_t folder_len = (size_t)(sys_base_name(file->path) - file->path);
    char *name = malloc(folder_len + sizeof TEMPORARY_NAME);
    int fd = -1, error = name == NULL ? ENOMEM : EEXIST;
    for (int i = 0; i < NAME_ATTEMPTS && error == EEXIST; i++) {
        memcpy(name, file->path, folder_len);
        invent_name(name + folder_len);
        error = sys_open(&fd, name, file->secret ? TO_CREATE_PRIVATE : TO_CREATE);
    }
    if (error != 0) {
        free(name);
        return error;
    }
    file->temporary = name;
    file->unflushed = !flush;
    file->device = flush ? 0 : sys_descriptor_status(fd).device;
    error = sys_write(fd, file->data, file->len);
    error = error == 0 && flush ? sys_flush(fd) : error;
    return close(fd) != 0 && error == 0 ? errno : error;
}

/* Removes the file of this name, if there is a name. */
static void discard(char **name) {
    if (*name != NULL) {
        sys_remove(*name);
        free(*name);
        *name = NULL;
    }
}

static int publish(whole_file *file, int replace) {
    const int error = sys_rename(file->temporary, file->path, replace);
    if (error == 0) {
        free(file->temporary);
        file->temporary = NULL;
    }
    return error;
}

/* Sets file->old if there was a file to move. */
static int move_old_aside(whole_file *file) {
    const size_t size = strlen(file->temporary) + sizeof OLD_SUFFIX;
    char *name = malloc(size);
    if (name == NULL) {
        return ENOMEM;
    }
    snprintf(name, size, "%s" OLD_SUFFIX, file->temporary);
    const int error = sys_rename(file->path, name, 1);
    if (error == 0) {
        file->old = name;
    } else {
        free(name);
    }
    return error == ENOENT ? 0 : error;
}

/* Nothing can fail after the last file, so only that one needs no way back. */
static int put_in_place(whole_file *file, int replace, int is_last) {
    if (file->data == NULL) {
        return file->temporary == NULL ? 0 : replace ? move_old_aside(file) : EEXIST;
    }
    const int error = replace && !is_last ? move_old_aside(file) : 0;
    return error != 0 ? error : publish(file, replace);
}

/* The files are in place by now, so a folder that cannot be flushed is no failure. */
static void flush_folder_of(const char *path) {
    const size_t len = (size_t)(sys_base_name(path) - path);
    char *folder = malloc(len + sizeof ".");
    int fd = -1;
    if (folder != NULL && snprintf(folder, len + sizeof ".", "%.*s.", (int)len, path) > 0 &&
        sys_open(&fd, folder, TO_READ) == 0) {
        sys_flush(fd);
        close(fd);
    }
    free(folder);
}

int write_together(whole_file *files, size_t count, int replace) {
    whole_file *const end = files + count;
    int error = 0;
    for (whole_file *file = files; file < end && error == 0; file++) {
        /* A file that is to go needs a temporary name too. */
        if (file->data != NULL || sys_link_status(file->path).error != ENOENT) {
            error = file->error = stage(file, file->data != NULL);
        }
    }
    whole_file *unplaced = files;
    while (error == 0 && unplaced < end) {
        error = unplaced->error = put_in_place(unplaced, replace, unplaced + 1 == end);
        unplaced += error == 0;
    }
    for (whole_file *file = files; file < end; file++) {
        if (error != 0 && file < unplaced && file->data != NULL) {
            sys_remove(file->path);
        }
        if (error != 0 && file->old != NULL) {
            /* If even this fails, the old file survives under the other name. */
            sys_rename(file->old, file->path, 1);
            free(file->old);
            file->old = NULL;
        }
        discard(&file->old);
        discard(&file->temporary);
    }
    if (error == 0) {
        flush_folder_of(files->path);
    }
    return error;
}

/* Flushes the file system of the first file, which serves every file on that device. */
static void flush_device(whole_file *files, size_t count) {
    const int error = sys_flush_file_system(files->temporary);
    for (whole_file *file = files; file < files + count; file++) {
        if (file->error == 0 && file->unflushed && file->device == files->device) {
            file->error = error;
            file->unflushed = 0;
        }
    }
}

void write_each(whole_file *files, size_t count, int replace) {
    for (size_t i = 0; i < count; i++) {
        files[i].error = stage(&files[i], !SYS_FLUSHES_FILE_SYSTEMS || count < MANY_FILES);
    }
    for (size_t i = 0; i < count; i++) {
        if (files[i].error == 0 && files[i].unflushed) {
            flush_device(&files[i], count - i);
        }
        files[i].error = files[i].error != 0 ? files[i].error : publish(&files[i], replace);
        discard(&files[i].temporary);
    }
}
