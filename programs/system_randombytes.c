/* The NIST API's randombytes, from the operating system. */
#include "ct.h"
#include "os.h"
#include "randombytes.h"

int randombytes(unsigned char *out, nist_length len) {
    const int status = (size_t)len == len ? os_random(out, (size_t)len) : -1;
#ifdef PQOV_CHECK_VALGRIND
    /* Memcheck then reports any branch or address that depends on a seed. */
    (void)VALGRIND_MAKE_MEM_UNDEFINED(out, len);
#endif
    return status;
}
