/* Erasing secrets from memory in ways that the optimiser cannot drop. */
#include "wipe.h"

#include "compiler.h"

#include <string.h>

/* Must exceed the deepest chain of frames below a caller of wipe_stack. */
#ifndef UOV_WIPED_STACK_BYTES
#define UOV_WIPED_STACK_BYTES 6144
#endif

void wipe(void *bytes, size_t len) {
    static void *(*const volatile set)(void *, int, size_t) = memset;
    set(bytes, 0, len);
}

NO_INLINE void wipe_stack(void) {
    unsigned char dead[UOV_WIPED_STACK_BYTES];
    wipe(dead, sizeof dead);
}
