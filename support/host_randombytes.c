/* randombytes for the emulated board, from the host's random device. A real device needs its own. */
#include "randombytes.h"

#include <stdio.h>

int randombytes(unsigned char *out, nist_length len) {
    FILE *device = (size_t)len == len ? fopen("/dev/urandom", "rb") : NULL;
    if (device == NULL) {
        return -1;
    }
    const size_t got = fread(out, 1, (size_t)len, device);
    return fclose(device) == 0 && got == len ? 0 : -1;
}
