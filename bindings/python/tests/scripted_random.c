/* Preloaded in place of getrandom, so that the public API can give the KAT files or find no randomness. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): syscall under -std=c11 */
#include "randombytes.h"

#include <errno.h>
#include <string.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

int scripted_random_fails;
/* If set, the bytes to hand out in turn, however the requests divide them. */
const char *scripted_random_next;

/* The system answers until kat_drbg_seed is called. */
ssize_t getrandom(void *buffer, size_t length, unsigned flags) {
    if (scripted_random_fails) {
        errno = EIO;
        return -1;
    }
    if (scripted_random_next != NULL) {
        memcpy(buffer, scripted_random_next, length);
        scripted_random_next += length;
        return (ssize_t)length;
    }
    return randombytes(buffer, length) == 0 ? (ssize_t)length : syscall(SYS_getrandom, buffer, length, flags);
}
