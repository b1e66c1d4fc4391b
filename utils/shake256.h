/* SHAKE256 (FIPS 202): built in, or from OpenSSL with PQOV_SHAKE_OPENSSL. */
#ifndef PQOV_SHAKE256_H
#define PQOV_SHAKE256_H

#include "compiler.h"
#include "namespace.h"

#include <stddef.h>
#include <stdint.h>

#define shake256_init PQOV_SYMBOL(shake256_init)
#define shake256_copy PQOV_SYMBOL(shake256_copy)
#define shake256_absorb PQOV_SYMBOL(shake256_absorb)
#define shake256_finish PQOV_SYMBOL(shake256_finish)
#define shake256_finish_equal PQOV_SYMBOL(shake256_finish_equal)
#define shake256_release PQOV_SYMBOL(shake256_release)
#define shake256_routine PQOV_SYMBOL(shake256_routine)

/* A state starts with init or copy and ends with finish or release. Only OpenSSL or a hook can
 * fail: the state remembers that, and finish reports it. */
typedef struct {
#ifdef PQOV_SHAKE_OPENSSL
    void *context; /* NULL after a failure */
#else
    uint64_t lanes[25];
    size_t position;
#endif
#ifdef PQOV_KECCAK_HOOK
    int failed;
#endif
} shake256;

void shake256_init(shake256 *state);
void shake256_copy(shake256 *copy, const shake256 *state);

/* bytes may be NULL if len is 0. */
void shake256_absorb(shake256 *state, const uint8_t *bytes, size_t len);

/* Writes the first len bytes of output and releases the state. Returns 0, or -1 with out zeroed. */
MUST_CHECK int shake256_finish(shake256 *state, uint8_t *out, size_t len);

/* Whether the two have absorbed the same bytes, which is public; not after a failure. Releases both. */
MUST_CHECK int shake256_finish_equal(shake256 *a, shake256 *b);

/* Wipes the state. Releasing it again is harmless. */
void shake256_release(shake256 *state);

/* The permutation in use: "openssl", "bmi2" or "portable". */
const char *shake256_routine(void);

#endif
