/* Linked into a copy of the pqov command, for glibc, fails allocation number FAIL_AT of the whole process,
 * from
 * 1. Without FAIL_AT it ends by printing a letter for each allocation: O inside OpenSSL, and c for the rest.
 */
#include <errno.h>
#include <openssl/crypto.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): glibc and the linker pick the names */
void *__libc_malloc(size_t len);
void *__libc_calloc(size_t count, size_t len);
void *__libc_realloc(void *old, size_t len);
int __real_main(int argc, char **argv);

static atomic_long made;
static long fail_at;
static int counting;
static char letters[1 << 20];

static int fails(char letter) {
    long number = counting ? ++made : -1;
    if (number > 0 && number < (long)sizeof letters) {
        letters[number - 1] = letter;
    }
    if (number == fail_at) {
        errno = ENOMEM;
    }
    return number == fail_at;
}

#define REPLACES __attribute__((visibility("default")))

REPLACES void *malloc(size_t len) {
    return fails('c') ? NULL : __libc_malloc(len);
}

REPLACES void *calloc(size_t count, size_t len) {
    return fails('c') ? NULL : __libc_calloc(count, len);
}

REPLACES void *realloc(void *old, size_t len) {
    return fails('c') ? NULL : __libc_realloc(old, len);
}

static void *openssl_realloc(void *old, size_t len, const char *file, int line) {
    (void)line;
    return len == 0 || !fails(file != NULL && strncmp(file, "apps/", 5) == 0 ? 'c' : 'O')
               ? __libc_realloc(old, len)
               : NULL;
}

static void *openssl_malloc(size_t len, const char *file, int line) {
    return len == 0 ? NULL : openssl_realloc(NULL, len, file, line);
}

int __wrap_main(int argc, char **argv) {
    const char *number = getenv("FAIL_AT");
    fail_at = number != NULL ? strtol(number, NULL, 10) : 0;
    counting = CRYPTO_set_mem_functions(openssl_malloc, openssl_realloc, NULL);
    int status = __real_main(argc, argv);
    counting = 0;
    if (number == NULL) {
        fprintf(stderr, "%s\n", letters);
    }
    return status;
}
/* NOLINTEND(bugprone-reserved-identifier) */
