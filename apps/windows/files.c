/* Files by their UTF-8 names, and secret ones for their owner alone. */
#include "posix.h"

#include <errno.h>
#include <stdarg.h>
#include <wchar.h>
#include <windows.h>

#include <bcrypt.h>

#define CONSOLE "CONIN$"
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

int pqov_windows_result(int succeeded) {
    static const struct {
        DWORD code;
        int error;
    } errors[] = {{ERROR_FILE_NOT_FOUND, ENOENT},
                  {ERROR_PATH_NOT_FOUND, ENOENT},
                  {ERROR_INVALID_DRIVE, ENOENT},
                  {ERROR_DIRECTORY, ENOTDIR},
                  {ERROR_FILE_EXISTS, EEXIST},
                  {ERROR_ALREADY_EXISTS, EEXIST},
                  {ERROR_ACCESS_DENIED, EACCES},
                  {ERROR_SHARING_VIOLATION, EBUSY},
                  {ERROR_INVALID_NAME, EINVAL},
                  {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
                  {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
                  {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
                  {ERROR_DISK_FULL, ENOSPC},
                  {ERROR_WRITE_PROTECT, EROFS},
                  {ERROR_INVALID_HANDLE, EBADF}};
    if (succeeded) {
        return 0;
    }
    const DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < ARRAYSIZE(errors); i++) {
        errno = errors[i].code == code ? errors[i].error : errno;
    }
    return -1;
}

wchar_t *pqov_windows_wide(const char *text) {
    const int len = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = pqov_windows_result(len > 0) == 0 ? calloc((size_t)len, sizeof *wide) : NULL;
    if (wide != NULL) {
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, len);
    }
    return wide;
}

char *pqov_windows_utf8(const wchar_t *text) {
    const int len = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, text, -1, NULL, 0, NULL, NULL);
    char *utf8 = pqov_windows_result(len > 0) == 0 ? malloc((size_t)len) : NULL;
    if (utf8 != NULL) {
        WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, len, NULL, NULL);
    }
    return utf8;
}

/* Past MAX_PATH, less the room that Windows keeps for a file in a folder, a path is "not found" unless it is
 * absolute and starts with \\?\ or, for a share, with \\?\UNC\. */
wchar_t *pqov_windows_path(const char *path) {
    static const wchar_t drive[] = L"\\\\?\\", share[] = L"\\\\?\\UNC";
    enum { SHORT_PATH = MAX_PATH - 12, PREFIX = ARRAYSIZE(share) };
    wchar_t *name = pqov_windows_wide(path);
    const DWORD room = name == NULL || strcmp(path, CONSOLE) == 0 ? 0 : GetFullPathNameW(name, 0, NULL, NULL);
    if (name == NULL || room == 0 || (room < SHORT_PATH && wcslen(name) < SHORT_PATH)) {
        return name;
    }
    wchar_t *out = calloc((size_t)room + PREFIX, sizeof *out);
    const DWORD len = out == NULL ? 0 : GetFullPathNameW(name, room, out + PREFIX, NULL);
    free(name);
    if (len == 0 || len >= room) {
        errno = out == NULL ? ENOMEM : ENAMETOOLONG;
        free(out);
        return NULL;
    }
    const wchar_t *full = out + PREFIX;
    const int is_share = full[0] == L'\\',
              has_prefix = is_share && (full[2] == L'?' || full[2] == L'.') && full[3] == L'\\';
    const wchar_t *prefix = is_share && !has_prefix ? share : drive;
    const wchar_t *rest = full + (has_prefix ? wcslen(drive) : is_share ? 1 : 0);
    wmemmove(out + wcslen(prefix), rest, wcslen(rest) + 1);
    for (size_t i = 0; prefix[i] != 0; i++) {
        out[i] = prefix[i];
    }
    return out;
}

/* NULL sets errno. Folders open too. */
static HANDLE open_handle(const char *path, DWORD rights, DWORD creation, DWORD flags, void *descriptor) {
    wchar_t *name = pqov_windows_path(path);
    if (name == NULL) {
        return NULL;
    }
    SECURITY_ATTRIBUTES security = {sizeof security, descriptor, FALSE};
    HANDLE file =
        CreateFileW(name, rights, SHARE_ALL, &security, creation, flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    const int failed = pqov_windows_result(file != INVALID_HANDLE_VALUE);
    free(name);
    return failed ? NULL : file;
}

static struct timespec time_of(LARGE_INTEGER ticks) {
    return (struct timespec){ticks.QuadPart / 10000000, (long)(ticks.QuadPart % 10000000 * 100)};
}

static int is_link(HANDLE file, DWORD attributes) {
    FILE_ATTRIBUTE_TAG_INFO tag;
    return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

static int describe(HANDLE file, struct stat *out, int sees_links) {
    const DWORD type = GetFileType(file);
    *out = (struct stat){.st_mode = type == FILE_TYPE_CHAR ? S_IFCHR : S_IFIFO};
    if (type != FILE_TYPE_DISK) {
        return pqov_windows_result(type != FILE_TYPE_UNKNOWN);
    }
    BY_HANDLE_FILE_INFORMATION about;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &about) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)) {
        return pqov_windows_result(0);
    }
    *out = (struct stat){.st_dev = about.dwVolumeSerialNumber,
                         .st_ino = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow,
                         .st_mode = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG,
                         .st_size = (int64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
                         .st_mtim = time_of(times.LastWriteTime),
                         .st_ctim = time_of(times.ChangeTime)};
    if (sees_links && is_link(file, about.dwFileAttributes)) {
        out->st_mode = S_IFLNK;
    }
    return 0;
}

static int describe_path(const char *path, struct stat *out, DWORD flags) {
    HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, flags, NULL);
    if (file == NULL) {
        return -1;
    }
    const int outcome = describe(file, out, flags != 0);
    CloseHandle(file);
    return outcome;
}

int stat(const char *path, struct stat *out) {
    return describe_path(path, out, 0);
}

int lstat(const char *path, struct stat *out) {
    return describe_path(path, out, FILE_FLAG_OPEN_REPARSE_POINT);
}

int fstat(int fd, struct stat *out) {
    return describe(handle_of(fd), out, 0);
}

typedef struct {
    SECURITY_DESCRIPTOR descriptor;
    union {
        TOKEN_USER user;
        BYTE room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } token;
    union {
        ACL list;
        BYTE room[sizeof(ACL) + sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE];
    } entries;
} owner_only;

/* One entry, for this process's user, and none inherited from the folder. */
static int admit_owner(owner_only *out) {
    HANDLE token;
    DWORD len;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) {
        return pqov_windows_result(0);
    }
    ACL *list = &out->entries.list;
    const int outcome = pqov_windows_result(
        GetTokenInformation(token, TokenUser, &out->token, sizeof out->token, &len) &&
        InitializeAcl(list, sizeof out->entries, ACL_REVISION) &&
        AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS & ~FILE_EXECUTE, out->token.user.User.Sid) &&
        InitializeSecurityDescriptor(&out->descriptor, SECURITY_DESCRIPTOR_REVISION) &&
        SetSecurityDescriptorOwner(&out->descriptor, out->token.user.User.Sid, FALSE) &&
        SetSecurityDescriptorDacl(&out->descriptor, TRUE, list, FALSE) &&
        SetSecurityDescriptorControl(&out->descriptor, SE_DACL_PROTECTED, SE_DACL_PROTECTED));
    CloseHandle(token);
    return outcome;
}

/* O_CREAT is always exclusive. */
int open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    const int secret = (flags & O_CREAT) && (va_arg(arguments, int) & 077) == 0;
    va_end(arguments);
    owner_only rights;
    if (secret && admit_owner(&rights) != 0) {
        return -1;
    }
    const DWORD use =
        (flags & O_WRONLY ? 0 : GENERIC_READ) | (flags & (O_WRONLY | O_RDWR) ? GENERIC_WRITE : 0);
    HANDLE file =
        open_handle(strcmp(path, "/dev/tty") == 0 ? CONSOLE : path, use,
                    flags & O_CREAT ? CREATE_NEW : OPEN_EXISTING, 0, secret ? &rights.descriptor : NULL);
    const int fd = file == NULL ? -1 : _open_osfhandle((intptr_t)file, O_BINARY);
    if (fd < 0 && file != NULL) {
        CloseHandle(file);
    }
    return fd;
}

int create_temporary(char *name, int secret) {
    uint8_t digits[6];
    if (BCryptGenRandom(NULL, digits, sizeof digits, BCRYPT_USE_SYSTEM_PREFERRED_RNG) < 0) {
        errno = EIO;
        return -1;
    }
    char *end = name + strlen(name) - sizeof digits;
    for (size_t i = 0; i < sizeof digits; i++) {
        end[i] = "0123456789abcdefghijklmnopqrstuv"[digits[i] % 32];
    }
    return open(name, O_WRONLY | O_CREAT | O_EXCL, secret ? 0600 : 0666);
}

int fchmod(int fd, int mode) {
    (void)mode;
    owner_only rights;
    if (admit_owner(&rights) != 0) {
        return -1;
    }
    HANDLE file = ReOpenFile(handle_of(fd), READ_CONTROL | WRITE_DAC, SHARE_ALL, 0);
    if (file == INVALID_HANDLE_VALUE) {
        return pqov_windows_result(0);
    }
    const int outcome = pqov_windows_result(SetKernelObjectSecurity(
        file, DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION, &rights.descriptor));
    CloseHandle(file);
    return outcome;
}

int access(const char *path, int mode) {
    wchar_t *name = pqov_windows_path(path);
    const int outcome = name == NULL ? -1 : _waccess(name, mode);
    free(name);
    return outcome;
}

int unlink(const char *path) {
    wchar_t *name = pqov_windows_path(path);
    const int outcome = name == NULL ? -1 : pqov_windows_result(DeleteFileW(name));
    free(name);
    return outcome;
}

static int give_name(const char *from, const char *to, int moves) {
    wchar_t *old_name = pqov_windows_path(from);
    wchar_t *new_name = old_name == NULL ? NULL : pqov_windows_path(to);
    int outcome = -1;
    if (new_name != NULL) {
        outcome = pqov_windows_result(
            moves ? MoveFileExW(old_name, new_name, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)
                  : CreateHardLinkW(new_name, old_name, NULL));
    }
    free(old_name);
    free(new_name);
    return outcome;
}

int rename(const char *from, const char *to) {
    return give_name(from, to, 1);
}

int link(const char *from, const char *to) {
    return give_name(from, to, 0);
}
