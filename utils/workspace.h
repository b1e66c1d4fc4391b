/* Cache-aligned blocks for state that is too large for a small thread stack: on the heap, if there is one. */
#ifndef PQOV_WORKSPACE_H
#define PQOV_WORKSPACE_H

#include "compiler.h"
#include "namespace.h"
#include "wipe.h"

#include <stddef.h>

#define workspace_new PQOV_SYMBOL(workspace_new)
#define workspace_free PQOV_SYMBOL(workspace_free)

/* An uninitialised block, or NULL. */
MUST_CHECK void *workspace_new(size_t len);

/* Wipes the first secret_len bytes and frees the block, which may be NULL. */
void workspace_free(void *block, size_t secret_len);

/* WORKSPACE declares a pointer to an uninitialised object, or NULL, that lasts until WORKSPACE_END or the end
 * of the function. With PQOV_NO_HEAP the object lies in that function's frame, which should be NO_INLINE. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses */
#ifdef PQOV_NO_HEAP
#define WORKSPACE(type, name)                                                                                \
    type name##_object;                                                                                      \
    type *name = &name##_object
#define WORKSPACE_END(name, secret_len) wipe(name, secret_len)
#else
#define WORKSPACE(type, name) type *name = workspace_new(sizeof(type))
#define WORKSPACE_END(name, secret_len) workspace_free(name, secret_len)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
