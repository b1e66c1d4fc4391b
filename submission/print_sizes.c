/* Prints an instance's name, and its sizes as the plain numbers that SUPERCOP wants in api.h. */
#include "api.h"

#include <stdio.h>

#define PRINT_SIZE(name) printf("#define " #name " %lu\n", (unsigned long)(name))

int main(void) {
    puts(CRYPTO_ALGNAME);
    PRINT_SIZE(CRYPTO_SECRETKEYBYTES);
    PRINT_SIZE(CRYPTO_PUBLICKEYBYTES);
    PRINT_SIZE(CRYPTO_BYTES);
    return 0;
}
