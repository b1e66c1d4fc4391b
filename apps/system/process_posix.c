/* system_process.h for POSIX. */
#include "system_process.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { LARGEST_FROM_HEAP = 32 << 20, HUGE_PAGE = 2 << 20, ANY_PAGE = 64 << 10 };

void sys_start(void) {
    /* A limit on file sizes then fails a write, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifdef __linux__
    /* Linux ignores that limit when it pipes the dump to a program, such as systemd-coredump. */
    prctl(PR_SET_DUMPABLE, 0UL, 0UL, 0UL, 0UL);
#endif
#ifdef __GLIBC__
    /* A freed copy of a key then makes room for the next. Getting fresh pages takes longer than filling them.
     */
    mallopt(M_MMAP_THRESHOLD, LARGEST_FROM_HEAP);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_FROM_HEAP);
#endif
}

void sys_expect_allocations(uint64_t len) {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    /* The block stays in the heap, and so does the advice. */
    const size_t room = len < LARGEST_FROM_HEAP - HUGE_PAGE ? (size_t)len : LARGEST_FROM_HEAP - HUGE_PAGE;
    void *block = NULL;
    if (room >= HUGE_PAGE && posix_memalign(&block, ANY_PAGE, room) == 0) {
        madvise(block, room, MADV_HUGEPAGE);
        free(block);
    }
#else
    (void)len;
#endif
}

void sys_hold_signals(int hold) {
    static sigset_t before;
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, hold ? &all : &before, hold ? &before : NULL);
}

const char *sys_variable(const char *name) {
    return getenv(name);
}

long sys_processors(void) {
    return sysconf(_SC_NPROCESSORS_ONLN);
}

int sys_is_terminal(int fd) {
    return isatty(fd);
}

int sys_has_terminal(void) {
    const int fd = open("/dev/tty", O_RDWR | O_NOCTTY);
    return fd >= 0 && close(fd) == 0;
}

int sys_terminal_width(int fd) {
    struct winsize window = {0};
    ioctl(fd, TIOCGWINSZ, &window);
    return window.ws_col;
}

int sys_is_read_only(int fd) {
    return (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY;
}

int sys_may_write_in(const char *folder) {
    return access(folder, W_OK) == 0 ? 0 : errno;
}

int sys_lock_folder(int fd) {
    return flock(fd, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
}

int sys_list_folder(const char *path, int (*take)(void *taker, const char *name), void *taker) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return errno;
    }
    int error = 0;
    const struct dirent *entry = NULL;
    do {
        errno = 0;
        entry = readdir(folder);
        error = entry != NULL ? take(taker, entry->d_name) : errno;
    } while (entry != NULL && error == 0);
    closedir(folder);
    return error;
}

#endif
