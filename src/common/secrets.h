/* The long-lived secrets of libpqov: where they are kept, and how more are derived from a key's seed. */
#ifndef PQOV_SECRETS_H
#define PQOV_SECRETS_H

#include "os.h"
#include "shake256.h"
#include "wipe.h"

#include <string.h>

/* Frees what os_secret_pages has given. */
static inline void free_secret_pages(void *pages, size_t len) {
    wipe(pages, len);
    os_free_pages(pages, len);
}

/* out = SHAKE256(seed || "libpqov secret for " || purpose), which no scheme hashes for anything else. Returns
 * whether it could. The caller wipes the stack. */
MUST_CHECK static inline int derive_from_seed(void *out, size_t len, const uint8_t *seed, size_t seed_len,
                                              const char *purpose) {
    static const char label[] = "libpqov secret for ";
    shake256 hash;
    shake256_init(&hash);
    shake256_absorb(&hash, seed, seed_len);
    shake256_absorb(&hash, (const uint8_t *)label, sizeof label - 1);
    shake256_absorb(&hash, (const uint8_t *)purpose, strlen(purpose));
    return shake256_finish(&hash, out, len) == 0;
}

#endif
