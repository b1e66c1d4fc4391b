/* Listing and locking a folder. */
#include "posix.h"

#include <errno.h>
#include <windows.h>

static char *inside(const char *folder, const char *name) {
    const size_t size = strlen(folder) + strlen(name) + 2;
    char *path = malloc(size);
    if (path != NULL) {
        snprintf(path, size, "%s/%s", folder, name);
    }
    return path;
}

static void free_entries(struct dirent **entries, int count) {
    while (count > 0) {
        free(entries[--count]);
    }
    free(entries);
}

static int append(struct dirent ***entries, int *count, const struct dirent *entry) {
    struct dirent **larger = realloc(*entries, ((size_t)*count + 1) * sizeof(struct dirent *));
    *entries = larger != NULL ? larger : *entries;
    if (larger == NULL || (larger[*count] = malloc(sizeof *entry)) == NULL) {
        return -1;
    }
    *larger[(*count)++] = *entry;
    return 0;
}

static int compare_entries(const void *left, const void *right) {
    return strcmp((*(struct dirent *const *)left)->d_name, (*(struct dirent *const *)right)->d_name);
}

int scandir(const char *path, struct dirent ***out, int (*keep)(const struct dirent *), const void *order) {
    (void)order;
    char *pattern = inside(path, "*");
    wchar_t *wide = pattern == NULL ? NULL : pqov_windows_path(pattern);
    WIN32_FIND_DATAW found;
    HANDLE search = wide == NULL ? INVALID_HANDLE_VALUE : FindFirstFileW(wide, &found);
    int failed = wide == NULL || pqov_windows_result(search != INVALID_HANDLE_VALUE) != 0;
    free(pattern);
    free(wide);
    *out = NULL;
    if (failed) {
        return -1;
    }
    int count = 0;
    do {
        struct dirent entry;
        const int len = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, found.cFileName, -1, entry.d_name,
                                            sizeof entry.d_name, NULL, NULL);
        failed = pqov_windows_result(len > 0) != 0 || (keep(&entry) && append(out, &count, &entry) != 0);
    } while (!failed && FindNextFileW(search, &found));
    failed = failed || pqov_windows_result(GetLastError() == ERROR_NO_MORE_FILES) != 0;
    FindClose(search);
    if (failed) {
        free_entries(*out, count);
        *out = NULL;
        return -1;
    }
    if (count > 1) {
        qsort(*out, (size_t)count, sizeof(struct dirent *), compare_entries);
    }
    return count;
}

/* A folder itself cannot be locked here. The lock is an object that is named after it and exists only once.
 */
int pqov_windows_lock_folder(int fd) {
    struct stat status;
    if (fstat(fd, &status) != 0) {
        return -1;
    }
    const uint64_t identity[] = {status.st_dev, status.st_ino};
    char name[64] = "Global\\pqov-folder-", *digits = name + strlen(name);
    for (size_t i = 0; i < 2 * sizeof identity; i++) {
        digits[i] = "0123456789abcdef"[identity[i / 16] >> (4 * (i % 16)) & 15];
    }
    HANDLE lock = CreateMutexA(NULL, FALSE, name);
    const DWORD code = GetLastError();
    if (code != ERROR_ALREADY_EXISTS && (lock != NULL || code != ERROR_ACCESS_DENIED)) {
        return pqov_windows_result(lock != NULL);
    }
    if (lock != NULL) {
        CloseHandle(lock);
    }
    errno = EWOULDBLOCK;
    return -1;
}
