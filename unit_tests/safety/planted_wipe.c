/* A planted fault: with $FORGET_TO_WIPE set, OPENSSL_clear_free does not wipe for the code linked with this.
 */
#include <stdlib.h>

void __real_CRYPTO_clear_free(void *block, size_t len, const char *file, int line);

void __wrap_CRYPTO_clear_free(void *block, size_t len, const char *file, int line) {
    __real_CRYPTO_clear_free(block, getenv("FORGET_TO_WIPE") != NULL ? 0 : len, file, line);
}
