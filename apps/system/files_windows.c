/* system_files.h for Windows. */
#include "system_files.h"

#ifdef _WIN32

#include "windows_names.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <wchar.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

int windows_error(int succeeded) {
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
    return errno;
}

wchar_t *windows_wide(const char *text) {
    const int len = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = windows_error(len > 0) == 0 ? calloc((size_t)len, sizeof *wide) : NULL;
    if (wide != NULL) {
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, len);
    }
    return wide;
}

/* Past MAX_PATH, less the room that Windows keeps for a file in a folder, a path is "not found" unless it is
 * absolute and starts with \\?\ or, for a share, with \\?\UNC\. */
wchar_t *windows_path(const char *path) {
    static const wchar_t drive[] = L"\\\\?\\", share[] = L"\\\\?\\UNC";
    enum { SHORT_PATH = MAX_PATH - 12, PREFIX = ARRAYSIZE(share) };
    wchar_t *name = windows_wide(path);
    const DWORD room = name == NULL ? 0 : GetFullPathNameW(name, 0, NULL, NULL);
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
    wchar_t *name = windows_path(path);
    if (name == NULL) {
        return NULL;
    }
    SECURITY_ATTRIBUTES security = {sizeof security, descriptor, FALSE};
    HANDLE file =
        CreateFileW(name, rights, SHARE_ALL, &security, creation, flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    const int failed = windows_error(file != INVALID_HANDLE_VALUE);
    free(name);
    return failed ? NULL : file;
}

const char *sys_base_name(const char *path) {
    const char *start = path[0] != '\0' && path[1] == ':' ? path + 2 : path;
    const char *base = path + strlen(path);
    while (base > start && strchr(SYS_SEPARATORS, base[-1]) == NULL) {
        base--;
    }
    return base;
}

static int is_link(HANDLE file, DWORD attributes) {
    FILE_ATTRIBUTE_TAG_INFO tag;
    return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

static file_status describe(HANDLE file, int sees_links) {
    const DWORD type = GetFileType(file);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE) {
        return (file_status){.type = type == FILE_TYPE_CHAR ? IS_DEVICE : IS_PIPE};
    }
    BY_HANDLE_FILE_INFORMATION about;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &about) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)) {
        return (file_status){.error = windows_error(0)};
    }
    return (file_status){.type = sees_links && is_link(file, about.dwFileAttributes) ? IS_LINK
                                 : about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? IS_FOLDER
                                                                                     : IS_REGULAR,
                         .device = about.dwVolumeSerialNumber,
                         .inode = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow,
                         .size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
                         .times = {times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart}};
}

static file_status describe_path(const char *path, DWORD flags) {
    HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, flags, NULL);
    if (file == NULL) {
        return (file_status){.error = errno};
    }
    const file_status status = describe(file, flags != 0);
    CloseHandle(file);
    return status;
}

file_status sys_status(const char *path) {
    return describe_path(path, 0);
}

file_status sys_link_status(const char *path) {
    return describe_path(path, FILE_FLAG_OPEN_REPARSE_POINT);
}

file_status sys_descriptor_status(int fd) {
    return describe(handle_of(fd), 0);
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
        return windows_error(0);
    }
    ACL *list = &out->entries.list;
    const int outcome = windows_error(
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

int sys_open(int *fd, const char *path, file_use use) {
    owner_only rights;
    *fd = -1;
    if (use == TO_CREATE_PRIVATE && admit_owner(&rights) != 0) {
        return errno;
    }
    HANDLE file = open_handle(path, use <= TO_READ_AT_ONCE ? GENERIC_READ : GENERIC_WRITE,
                              use >= TO_CREATE ? CREATE_NEW : OPEN_EXISTING, 0,
                              use == TO_CREATE_PRIVATE ? &rights.descriptor : NULL);
    if (file != NULL && (*fd = _open_osfhandle((intptr_t)file, O_BINARY)) < 0) {
        CloseHandle(file);
    }
    return *fd < 0 ? errno : 0;
}

static unsigned at_most_an_int(size_t len) {
    return len < INT_MAX ? (unsigned)len : INT_MAX;
}

int sys_read(size_t *got, int fd, uint8_t *bytes, size_t len) {
    const int count = _read(fd, bytes, at_most_an_int(len));
    *got = count > 0 ? (size_t)count : 0;
    return count < 0 ? errno : 0;
}

int sys_write(int fd, const uint8_t *bytes, size_t len) {
    int put = 0;
    for (size_t done = 0; done < len && put >= 0; done += (size_t)put) {
        put = _write(fd, bytes + done, at_most_an_int(len - done));
    }
    return put < 0 ? errno : 0;
}

void sys_keep_private(int fd) {
    owner_only rights;
    HANDLE file = admit_owner(&rights) == 0
                      ? ReOpenFile(handle_of(fd), READ_CONTROL | WRITE_DAC, SHARE_ALL, 0)
                      : INVALID_HANDLE_VALUE;
    if (file != INVALID_HANDLE_VALUE) {
        SetKernelObjectSecurity(file, DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION,
                                &rights.descriptor);
        CloseHandle(file);
    }
}

int sys_flush(int fd) {
    return _commit(fd) == 0 ? 0 : errno;
}

int sys_flush_file_system(const char *path) {
    (void)path;
    return ENOSYS;
}

int sys_rename(const char *from, const char *to, int replace) {
    wchar_t *old_name = windows_path(from);
    wchar_t *new_name = old_name == NULL ? NULL : windows_path(to);
    const DWORD how = MOVEFILE_WRITE_THROUGH | (replace ? MOVEFILE_REPLACE_EXISTING : 0);
    const int error = new_name == NULL ? errno : windows_error(MoveFileExW(old_name, new_name, how));
    free(old_name);
    free(new_name);
    return error;
}

int sys_remove(const char *path) {
    wchar_t *name = windows_path(path);
    const int error = name == NULL ? errno : windows_error(DeleteFileW(name));
    free(name);
    return error;
}

#endif
