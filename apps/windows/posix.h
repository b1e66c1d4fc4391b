/* The part of POSIX that the command and the key-file library use, for mingw-w64. The build includes this
 * first. Names are UTF-8, files are binary, and a mode without bits for others admits the owner alone. */
#ifndef PQOV_WINDOWS_POSIX_H
#define PQOV_WINDOWS_POSIX_H

/* Before the macros below can touch them. */
#include <dirent.h>
#include <fcntl.h>
#include <io.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static inline void *handle_of(int fd) {
    return (void *)_get_osfhandle(fd); /* NOLINT(performance-no-int-to-ptr) */
}

/* files.c */

#undef stat
#undef fstat
#undef access
#define stat pqov_windows_stat
#define lstat pqov_windows_lstat
#define fstat pqov_windows_fstat
#define open pqov_windows_open
#define create_temporary pqov_windows_create_temporary
#define fchmod pqov_windows_fchmod
#define access pqov_windows_access
#define rename pqov_windows_rename
#define link pqov_windows_link
#define unlink pqov_windows_unlink
#define fsync _commit
#define dev_t uint64_t
#define ino_t uint64_t

/* A socket is a pipe here, and a descriptor is never inherited, non-blocking or a controlling terminal. */
#define S_IFLNK 0xa000
#define S_ISLNK(mode) (((mode)&S_IFMT) == S_IFLNK)
#define S_ISSOCK(mode) 0
#define O_CLOEXEC 0
#define O_NOCTTY 0
#define O_NONBLOCK 0
#define poll(...) ((void)0)
/* A descriptor's mode cannot be asked for, so a wrong one shows only when writing fails. */
#define fcntl(fd, command) O_RDWR

struct stat {
    dev_t st_dev;
    ino_t st_ino;
    unsigned st_mode; /* the type alone; symbolic links and junctions are links */
    int64_t st_size;
    struct timespec st_mtim, st_ctim;
};

int stat(const char *path, struct stat *out);
int lstat(const char *path, struct stat *out);
int fstat(int fd, struct stat *out);
int open(const char *path, int flags, ...);
/* mkstemp, but with the final rights. */
int create_temporary(char *name, int secret);
/* Always leaves the file to its owner alone. */
int fchmod(int fd, int mode);
int access(const char *path, int mode);
int rename(const char *from, const char *to);
int link(const char *from, const char *to);
int unlink(const char *path);

/* New strings, or NULL with errno set. */
wchar_t *pqov_windows_wide(const char *text);
char *pqov_windows_utf8(const wchar_t *text);

/* As pqov_windows_wide, in a form that the system takes whatever its length. */
wchar_t *pqov_windows_path(const char *path);

/* Gives 0 after a success, and otherwise -1 with the system's last error as errno. */
int pqov_windows_result(int succeeded);

/* folders.c */

#define dirent pqov_windows_dirent
#define scandir pqov_windows_scandir
#define alphasort NULL
#define flock(fd, how) pqov_windows_lock_folder(fd)

struct dirent {
    char d_name[3 * 260];
};

/* Always sorts by bytes. */
int scandir(const char *path, struct dirent ***out, int (*keep)(const struct dirent *), const void *order);
/* Never waits, and keeps the lock until the process ends. */
int pqov_windows_lock_folder(int fd);

/* process.c, which has the entry point */

#undef sigset_t
#define main pqov_windows_main
#define getenv pqov_windows_getenv
#define isatty pqov_windows_isatty
#define sysconf(name) pqov_windows_processors()
#define ioctl(fd, request, window) pqov_windows_console_size(fd, window)
#define sigset_t int
#define sigfillset(set) (*(set) = 1)
#define sigprocmask(how, set, before) pqov_windows_ignore_interrupts(*(set), before)

struct winsize {
    unsigned short ws_col;
};

int main(int argc, char **argv);
char *getenv(const char *name);
/* Whether it is a console. The C library's also takes NUL for one. */
int isatty(int fd);
long pqov_windows_processors(void);
void pqov_windows_console_size(int fd, struct winsize *out);
void pqov_windows_ignore_interrupts(int ignore, int *before);

/* text.c */

#define strndup pqov_windows_strndup
#define strsep pqov_windows_strsep

char *strndup(const char *text, size_t most);
char *strsep(char **rest, const char *separators);

#endif
