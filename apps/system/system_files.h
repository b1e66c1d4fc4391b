/* What the command and libpqov-keyfile ask of a file system. files_posix.c and files_windows.c implement it.
 *
 * Names are bytes, which on Windows are UTF-8. Files are binary, and descriptors are those of the C library.
 * A function that returns an int returns an errno, or 0. */
#ifndef SYSTEM_FILES_H
#define SYSTEM_FILES_H

#include <stddef.h>
#include <stdint.h>

/* A static libpqov-keyfile shares one namespace with its application. */
#define sys_base_name pqov_internal_sys_base_name
#define sys_descriptor_status pqov_internal_sys_descriptor_status
#define sys_flush pqov_internal_sys_flush
#define sys_flush_file_system pqov_internal_sys_flush_file_system
#define sys_keep_private pqov_internal_sys_keep_private
#define sys_link_status pqov_internal_sys_link_status
#define sys_open pqov_internal_sys_open
#define sys_read pqov_internal_sys_read
#define sys_remove pqov_internal_sys_remove
#define sys_rename pqov_internal_sys_rename
#define sys_status pqov_internal_sys_status
#define sys_write pqov_internal_sys_write

#ifdef _WIN32
#define SYS_SEPARATORS "/\\"
#define SYS_DRIVE_MARKS ":"
#else
#define SYS_SEPARATORS "/"
#define SYS_DRIVE_MARKS ""
#endif

/* What follows the last separator, or a drive's colon. */
const char *sys_base_name(const char *path);

/* On Windows a junction is a link too, and a socket is a pipe. */
typedef enum { IS_UNKNOWN, IS_REGULAR, IS_FOLDER, IS_LINK, IS_DEVICE, IS_DISK, IS_PIPE, IS_SOCKET } file_type;

typedef struct {
    int error; /* if this is not 0, all the rest is */
    file_type type;
    uint64_t device, inode, size;
    int64_t times[4]; /* of the last write and of the last change, in a form that is only for comparing */
} file_status;

/* Only sys_link_status describes a link itself. */
file_status sys_status(const char *path);
file_status sys_link_status(const char *path);
file_status sys_descriptor_status(int fd);

/* AT_ONCE waits for no pipe or device. CREATE refuses any name that exists, a broken link included. */
typedef enum { TO_READ, TO_READ_AT_ONCE, TO_WRITE, TO_WRITE_AT_ONCE, TO_CREATE, TO_CREATE_PRIVATE } file_use;

/* *fd is -1 after an error. A folder can be opened to read. */
int sys_open(int *fd, const char *path, file_use use);

/* Both wait even if the descriptor is non-blocking. *got is 0 at the end, and sys_write writes everything. */
int sys_read(size_t *got, int fd, uint8_t *bytes, size_t len);
int sys_write(int fd, const uint8_t *bytes, size_t len);

/* Leaves a file to its owner alone, if its file system has rights. */
void sys_keep_private(int fd);

/* Waits until a file or a folder is on the disk. */
int sys_flush(int fd);

/* The same for all that has been written to the file system of path. Other systems give ENOSYS. */
#ifdef __linux__
#define SYS_FLUSHES_FILE_SYSTEMS 1
#else
#define SYS_FLUSHES_FILE_SYSTEMS 0
#endif
int sys_flush_file_system(const char *path);

/* In one step. Unless it may replace, it gives EEXIST for a name that is taken. */
int sys_rename(const char *from, const char *to, int replace);
int sys_remove(const char *path);

#endif
