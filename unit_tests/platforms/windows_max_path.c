/* Linked into a copy of the command, gives Wine the limit on a path's length that Windows documents. */
#include <wchar.h>
#include <windows.h>

/* A name that is too long becomes one that is not found, as it is on Windows. */
static const wchar_t *limited(const wchar_t *name) {
    const int is_extended = wcsncmp(name, L"\\\\?\\", 4) == 0;
    const int fits =
        is_extended ? wcschr(name, L'/') == NULL : GetFullPathNameW(name, 0, NULL, NULL) <= MAX_PATH;
    return fits ? name : L"no such folder\\file";
}

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker picks the names */
#define WRAP(type, function, parameters, arguments)                                                          \
    extern __typeof__(&function) __real___imp_##function;                                                    \
    static type limit_##function parameters {                                                                \
        return __real___imp_##function arguments;                                                            \
    }                                                                                                        \
    __typeof__(&function) __wrap___imp_##function = limit_##function;

/* clang-format off */
WRAP(HANDLE, CreateFileW,
     (LPCWSTR name, DWORD rights, DWORD sharing, SECURITY_ATTRIBUTES *security, DWORD how, DWORD flags, HANDLE model),
     (limited(name), rights, sharing, security, how, flags, model))
WRAP(HANDLE, FindFirstFileW, (LPCWSTR name, WIN32_FIND_DATAW *found), (limited(name), found))
WRAP(BOOL, DeleteFileW, (LPCWSTR name), (limited(name)))
WRAP(BOOL, MoveFileExW, (LPCWSTR from, LPCWSTR to, DWORD flags), (limited(from), limited(to), flags))
/* clang-format on */
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */
