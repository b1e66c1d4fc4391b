/* Between our UTF-8 and errno, and Windows' UTF-16 and error codes. files_windows.c defines these. */
#ifndef WINDOWS_NAMES_H
#define WINDOWS_NAMES_H

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

#define windows_error pqov_internal_windows_error
#define windows_path pqov_internal_windows_path
#define windows_wide pqov_internal_windows_wide

static inline HANDLE handle_of(int fd) {
    return (HANDLE)_get_osfhandle(fd); /* NOLINT(performance-no-int-to-ptr) */
}

/* Gives 0 after a success, and otherwise the system's last error as an errno, to which it also sets errno. */
int windows_error(int succeeded);

/* A new string, or NULL with errno set. */
wchar_t *windows_wide(const char *text);

/* The same, in a form that the system takes as a path whatever its length. */
wchar_t *windows_path(const char *path);

#endif
