/* Records freed blocks, for test_residue_keys.py to search. */
#include "freed_blocks.h"

#include "openssl_heap.h"

#include <malloc.h>

long allocations_until_failure = -1;
static FILE *record;

static int refuses(void) {
    return allocations_until_failure-- == 0;
}

void __real_free(void *block);

void __wrap_free(void *block) {
    const uint8_t *bytes = block;
    size_t len = malloc_usable_size(block);
    while (len > 0 && bytes[len - 1] == 0) {
        len--;
    }
    CHECK(len == 0 || fwrite(bytes, 1, len, record) == len);
    __real_free(block);
}

__attribute__((constructor)) static void start_recording(void) {
    const char *path = getenv("FREED_BLOCKS");
    CHECK(path != NULL && (record = fopen(path, "wb")) != NULL);
    hook_openssl_heap(refuses);
}
