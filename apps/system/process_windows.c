/* system_process.h for Windows, and the entry point. */
#include "system_process.h"

#ifdef _WIN32

#include "system_files.h"
#include "windows_names.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv);

/* A new string, or NULL with errno set. */
static char *to_utf8(const wchar_t *text) {
    const int len = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, text, -1, NULL, 0, NULL, NULL);
    char *utf8 = windows_error(len > 0) == 0 ? malloc((size_t)len) : NULL;
    if (utf8 != NULL) {
        WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, len, NULL, NULL);
    }
    return utf8;
}

static UINT earlier_code_page;

/* The console outlives the command, and keeps its code page. */
static BOOL WINAPI restore_console(DWORD event) {
    (void)event;
    SetConsoleOutputCP(earlier_code_page);
    return FALSE;
}

int wmain(int argc, wchar_t **wide) {
    char **argv = calloc((size_t)argc + 1, sizeof *argv);
    for (int i = 0; i < argc; i++) {
        if (argv == NULL || (argv[i] = to_utf8(wide[i])) == NULL) {
            perror("pqov: cannot take the arguments as UTF-8");
            exit(2);
        }
    }
    const int status = main(argc, argv);
    fflush(NULL);
    restore_console(0);
    exit(status);
}

void sys_start(void) {
    for (int fd = 0; fd < 3; fd++) {
        _setmode(fd, O_BINARY);
    }
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    /* Or OpenSSL would read a passphrase in the console's code page, and it would not open the key elsewhere.
     */
    SetEnvironmentVariableW(L"OPENSSL_WIN32_UTF8", L"1");
    earlier_code_page = GetConsoleOutputCP();
    SetConsoleCtrlHandler(restore_console, TRUE);
    SetConsoleOutputCP(CP_UTF8);
}

/* Wipes the value of the call before. */
const char *sys_variable(const char *name) {
    static char *value;
    if (value != NULL) {
        SecureZeroMemory(value, strlen(value));
        free(value);
    }
    wchar_t *wide_name = windows_wide(name);
    const wchar_t *wide_value = wide_name == NULL ? NULL : _wgetenv(wide_name);
    free(wide_name);
    value = wide_value == NULL ? NULL : to_utf8(wide_value);
    return value;
}

/* The C library's isatty also takes NUL for one. */
int sys_is_terminal(int fd) {
    DWORD mode;
    return fd >= 0 && GetConsoleMode(handle_of(fd), &mode);
}

long sys_processors(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (long)system.dwNumberOfProcessors;
}

void sys_expect_allocations(uint64_t len) {
    (void)len;
}

void sys_hold_signals(int hold) {
    SetConsoleCtrlHandler(NULL, hold);
}

int sys_has_terminal(void) {
    HANDLE console = CreateFileA("CONIN$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                 NULL, OPEN_EXISTING, 0, NULL);
    return console != INVALID_HANDLE_VALUE && CloseHandle(console);
}

int sys_terminal_width(int fd) {
    CONSOLE_SCREEN_BUFFER_INFO console;
    return GetConsoleScreenBufferInfo(handle_of(fd), &console) ? console.dwSize.X : 0;
}

int sys_is_read_only(int fd) {
    (void)fd;
    return 0;
}

/* A folder's read-only attribute means nothing, and its access list shows only when writing fails. */
int sys_may_write_in(const char *folder) {
    return sys_status(folder).error;
}

/* A folder itself cannot be locked here. The lock is an object that is named after it, exists only once, and
 * lasts until the process ends. */
int sys_lock_folder(int fd) {
    const file_status folder = sys_descriptor_status(fd);
    if (folder.error != 0) {
        return folder.error;
    }
    char name[64];
    snprintf(name, sizeof name, "Global\\pqov-folder-%lx-%lx-%lx", (unsigned long)folder.device,
             (unsigned long)(folder.inode >> 32), (unsigned long)folder.inode);
    HANDLE lock = CreateMutexA(NULL, FALSE, name);
    const DWORD code = GetLastError();
    if (code != ERROR_ALREADY_EXISTS && (lock != NULL || code != ERROR_ACCESS_DENIED)) {
        return windows_error(lock != NULL);
    }
    if (lock != NULL) {
        CloseHandle(lock);
    }
    return EWOULDBLOCK;
}

int sys_list_folder(const char *path, int (*take)(void *taker, const char *name), void *taker) {
    const size_t size = strlen(path) + sizeof "/*";
    char *pattern = malloc(size);
    wchar_t *wide =
        pattern != NULL && snprintf(pattern, size, "%s/*", path) > 0 ? windows_path(pattern) : NULL;
    WIN32_FIND_DATAW found;
    HANDLE search = wide == NULL ? INVALID_HANDLE_VALUE : FindFirstFileW(wide, &found);
    int error = wide == NULL ? errno : windows_error(search != INVALID_HANDLE_VALUE);
    free(pattern);
    free(wide);
    if (search == INVALID_HANDLE_VALUE) {
        return error;
    }
    do {
        char *name = to_utf8(found.cFileName);
        error = name == NULL ? errno : take(taker, name);
        free(name);
    } while (error == 0 && FindNextFileW(search, &found));
    error = error != 0 ? error : windows_error(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return error;
}

#endif
