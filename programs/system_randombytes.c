/* The NIST API's randombytes, from the operating system. */
#include "os.h"
#include "randombytes.h"

int randombytes(unsigned char *out, unsigned long long len) {
    return (size_t)len == len ? os_random(out, (size_t)len) : -1;
}
