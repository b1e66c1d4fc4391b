/* Cache-aligned heap blocks for state that is too large for a small thread stack. */
#include "workspace.h"

#include "wipe.h"

#include <stdint.h>
#include <stdlib.h>

/* Aligned by hand, since aligned_alloc is slower and not everywhere. The byte before a block says
 * how far it lies from what malloc returned. */
void *workspace_new(size_t len) {
    uint8_t *start = malloc(len + CACHE_LINE);
    if (start == NULL) {
        return NULL;
    }
    size_t gap = CACHE_LINE - (uintptr_t)start % CACHE_LINE;
    start[gap - 1] = (uint8_t)gap;
    return start + gap;
}

void workspace_free(void *block, size_t secret_len) {
    if (block != NULL) {
        uint8_t *bytes = block;
        wipe(bytes, secret_len);
        free(bytes - bytes[-1]);
    }
}
