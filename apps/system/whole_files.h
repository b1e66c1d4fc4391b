/* Writes files so that each is whole or absent, even after a crash. A file is written under a temporary name,
 * flushed to the disk, and only then renamed. The command, libpqov-keyfile and Python all write through this.
 */
#ifndef WHOLE_FILES_H
#define WHOLE_FILES_H

#include "system_files.h"

#define is_temporary_name pqov_internal_is_temporary_name
#define write_each pqov_internal_write_each
#define write_together pqov_internal_write_together

typedef struct {
    const char *path;
    const uint8_t *data; /* for write_together, NULL means that no file may be left under this name */
    size_t len;
    int secret; /* nobody but the owner can ever open it */
    /* The rest starts as zeros, and only the error is for the caller. */
    int error; /* becomes an errno if this file fails */
    char *temporary, *old;
    int unflushed;
    uint64_t device;
} whole_file;

/* Writes all of the files, which share a folder, or leaves every name as it was. Returns an errno or 0. A
 * name that is taken gives EEXIST unless replace is set. A link is replaced, and not its target. */
int write_together(whole_file *files, size_t count, int replace);

/* Writes files that succeed or fail one by one. It is much faster for many files, and does not wait until
 * their names are on the disk. */
void write_each(whole_file *files, size_t count, int replace);

/* Whether path is a name under which these functions keep a new or an old file for a moment. */
int is_temporary_name(const char *path);

#endif
