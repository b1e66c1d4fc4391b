/* Builds only where OpenSSL's headers and its library are both there for the compiler's target. */
#include <openssl/opensslv.h>

unsigned int OPENSSL_version_major(void);

int main(void) {
    return OPENSSL_version_major() != OPENSSL_VERSION_MAJOR;
}
