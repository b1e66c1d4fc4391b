/* Process ids, clocks, pages and locks on Windows, for libpqov's prepared keys and tokens. */
#include "os.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

long os_process_id(void) {
    return (long)GetCurrentProcessId();
}

size_t os_processor(void) {
    return GetCurrentProcessorNumber();
}

#define TICKS_FROM_1601_TO_1970 116444736000000000U /* of 100 ns */

void os_moment_now(os_moment *out) {
    static atomic_size_t calls;
    FILETIME date;
    LARGE_INTEGER ticks, per_second;
    GetSystemTimeAsFileTime(&date);
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    const uint64_t since_1601 = (uint64_t)date.dwHighDateTime << 32 | date.dwLowDateTime;
    *out =
        (os_moment){.serial = atomic_fetch_add(&calls, 1),
                    .copy = (uintptr_t)&calls,
                    .process = (uint64_t)os_process_id(),
                    .since_1970_ns = (since_1601 - TICKS_FROM_1601_TO_1970) * 100,
                    .since_boot_ns = (uint64_t)(1e9 * (double)ticks.QuadPart / (double)per_second.QuadPart)};
}

typedef void any_function(void);
typedef HRESULT WINAPI excluding(const void *block, DWORD len);
typedef HRESULT WINAPI including(const void *block);

/* NULL before Windows 10, where a program that named the function would not load. */
static any_function *newer_function(const char *name) {
    return (any_function *)GetProcAddress(GetModuleHandleW(L"kernel32.dll"), name);
}

void *os_secret_pages(size_t len) {
    void *pages = VirtualAlloc(NULL, len, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (pages != NULL) {
        /* Refused beyond the process's minimum working set. */
        (void)VirtualLock(pages, len);
        /* Keeps them out of the dumps of Windows Error Reporting, but not out of a debugger's. */
        excluding *exclude = (excluding *)newer_function("WerRegisterExcludedMemoryBlock");
        if (exclude != NULL) {
            (void)exclude(pages, (DWORD)len);
        }
    }
    return pages;
}

int os_wipe_on_fork(void *pages, size_t len) {
    (void)pages;
    (void)len;
    return 0;
}

/* Windows does not fork, so there is no child to share them with. */
void *os_shared_pages(size_t len, int *unsupported) {
    *unsupported = 0;
    return VirtualAlloc(NULL, len, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void os_free_pages(void *pages, size_t len) {
    (void)len;
    if (pages != NULL) {
        including *include = (including *)newer_function("WerUnregisterExcludedMemoryBlock");
        if (include != NULL) {
            (void)include(pages);
        }
        (void)VirtualFree(pages, 0, MEM_RELEASE);
    }
}

_Static_assert(sizeof(SRWLOCK) <= sizeof(os_lock), "os_lock must hold a lock");

int os_lock_init(os_lock *lock) {
    InitializeSRWLock((SRWLOCK *)lock);
    return 0;
}

void os_lock_take(os_lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void os_lock_give(os_lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void os_lock_destroy(os_lock *lock) {
    (void)lock;
}

#endif
