/* A signer's one-time tokens. Each is handed out once, and only in the process that made it. */
#ifndef PQOV_TOKEN_STORE_H
#define PQOV_TOKEN_STORE_H

#include "common/operations.h"

#include <stdatomic.h>

#define tokens_add PQOV_SYMBOL(tokens_add)
#define tokens_left PQOV_SYMBOL(tokens_left)
#define tokens_take PQOV_SYMBOL(tokens_take)
#define tokens_survived PQOV_SYMBOL(tokens_survived)
#define tokens_discard PQOV_SYMBOL(tokens_discard)
#define tokens_free PQOV_SYMBOL(tokens_free)

typedef struct token_store token_store;

/* NULL until the first token. A child process puts a store of its own here. */
typedef _Atomic(token_store *) token_stores;

typedef pqov_status token_maker(void *const *tokens, size_t count, void *context);

/* Adds count tokens of token_bytes each, for taking as soon as make has filled in their batch, which is at
 * most SCHEME_MAX_BATCH. Every failure but one of make comes before the first token. */
PQOV_MUST_CHECK pqov_status tokens_add(token_stores *stores, size_t count, size_t token_bytes, size_t batch,
                                       token_maker *make, void *context);

size_t tokens_left(const token_stores *stores);

/* A token that nobody else will get, or NULL. The caller discards it, used or not. */
void *tokens_take(token_stores *stores);

/* Whether a token that was taken is still there. A signal handler may have forked, and left the child zeros.
 */
int tokens_survived(const void *token);

/* Wipes a token that was taken, and keeps its room for the next. */
void tokens_discard(void *token);

void tokens_free(token_stores *stores);

#endif
