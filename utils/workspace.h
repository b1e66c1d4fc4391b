/* Cache-aligned heap blocks for state that is too large for a small thread stack. */
#ifndef UOV_WORKSPACE_H
#define UOV_WORKSPACE_H

#include "compiler.h"
#include "namespace.h"

#include <stddef.h>

#define workspace_new UOV_SYMBOL(workspace_new)
#define workspace_free UOV_SYMBOL(workspace_free)

/* An uninitialised block, or NULL. */
MUST_CHECK void *workspace_new(size_t len);

/* Wipes the first secret_len bytes and frees the block, which may be NULL. */
void workspace_free(void *block, size_t secret_len);

#endif
