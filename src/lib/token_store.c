/* A signer's one-time tokens: slots in secret pages, on two lists under a lock that is held only to move one.
 */
#include "token_store.h"

#include "compiler.h"
#include "fork_guard.h"
#include "os.h"
#include "wipe.h"

#include <stdlib.h>

/* Small enough that a limit on locked memory still covers some of the tokens. */
#define CHUNK_MAX_BYTES ((size_t)1 << 20)
#define CHUNK_MIN_SLOTS 16

typedef struct slot {
    struct slot *next;
    token_store *store;
    _Alignas(CACHE_LINE) uint8_t token[];
} slot;

/* Kept outside its pages, which a child may find zeroed. */
typedef struct chunk {
    struct chunk *next;
    uint8_t *pages;
    size_t len;
} chunk;

struct token_store {
    token_store *older; /* one that was inherited or spoilt, and waits for tokens_free */
    size_t token_bytes;
    fork_guard guard;
    _Atomic(chunk *) chunks;
    atomic_int unmapped;
    atomic_int spoilt;     /* another process has claimed one of these tokens */
    atomic_size_t stocked; /* the length of the ready list */
    /* A child never takes the lock, which a thread that it does not have may hold. */
    os_lock lock;
    slot *ready, *spare;
    size_t promised; /* tokens that are ready or being made */
};

static void push(slot **list, slot *item) {
    item->next = *list;
    *list = item;
}

static slot *pop(slot **list) {
    slot *item = *list;
    if (item != NULL) {
        *list = item->next;
    }
    return item;
}

static void unmap_pages(const chunk *list, int with_wiping) {
    for (; list != NULL; list = list->next) {
        if (with_wiping) {
            wipe(list->pages, list->len);
        }
        os_free_pages(list->pages, list->len);
    }
}

static void free_chunks(chunk *list) {
    for (chunk *next; list != NULL; list = next) {
        next = list->next;
        free(list);
    }
}

/* A child need not wipe: it either has zeros or shares its parent's pages, and would only copy them. This
 * does not call free, whose lock a child that was made without fork handlers may never get. */
static void unmap_store(token_store *store, int with_wiping) {
    if (!atomic_exchange(&store->unmapped, 1)) {
        unmap_pages(store->chunks, with_wiping);
    }
}

/* Whether the store may be used here. A child gives up its copy of the tokens at the first look. */
static int is_usable(token_store *store) {
    if (store != NULL && fork_guard_in_child(&store->guard)) {
        unmap_store(store, 0);
        return 0;
    }
    return store != NULL && !store->spoilt;
}

static void free_store(token_store *store) {
    int own = !fork_guard_in_child(&store->guard);
    unmap_store(store, own);
    free_chunks(store->chunks);
    if (own) {
        os_lock_destroy(&store->lock);
    }
    fork_guard_release(&store->guard);
    free(store);
}

static pqov_status new_store(token_store **out, size_t token_bytes) {
    token_store *store = malloc(sizeof *store);
    if (store == NULL) {
        return PQOV_ERR_MEMORY;
    }
    *store = (token_store){.token_bytes = token_bytes};
    pqov_status status = fork_guard_init(&store->guard);
    if (status == PQOV_OK && os_lock_init(&store->lock) != 0) {
        fork_guard_release(&store->guard);
        status = PQOV_ERR_MEMORY;
    }
    if (status != PQOV_OK) {
        free(store);
        return status;
    }
    *out = store;
    return PQOV_OK;
}

static pqov_status usable_store(token_store **out, token_stores *stores, size_t token_bytes) {
    for (token_store *current = *stores; !is_usable(*out = current); current = *stores) {
        token_store *fresh;
        pqov_status status = new_store(&fresh, token_bytes);
        if (status != PQOV_OK) {
            return status;
        }
        fresh->older = current;
        if (!atomic_compare_exchange_strong(stores, &current, fresh)) {
            free_store(fresh);
        }
    }
    return PQOV_OK;
}

static size_t slot_bytes(const token_store *store) {
    return sizeof(slot) + ROUND_UP(store->token_bytes, CACHE_LINE);
}

/* A list of chunks with at least count slots, or NULL with nothing left mapped. */
static chunk *map_chunks(const token_store *store, size_t count) {
    const size_t each = slot_bytes(store);
    chunk *list = NULL;
    for (size_t have = 0; have < count; have += list->len / each) {
        const size_t len = each * MIN_OF(MAX_OF(count - have, CHUNK_MIN_SLOTS), CHUNK_MAX_BYTES / each);
        chunk *item = malloc(sizeof *item);
        uint8_t *pages = item == NULL ? NULL : os_secret_pages(len);
        if (pages == NULL) {
            free(item);
            unmap_pages(list, 0);
            free_chunks(list);
            return NULL;
        }
        *item = (chunk){list, pages, len};
        list = item;
    }
    return list;
}

/* Gives a chunk to the store, and puts its slots on a list. */
static void adopt_chunk(token_store *store, chunk *item, slot **list) {
    item->next = store->chunks;
    while (!atomic_compare_exchange_weak(&store->chunks, &item->next, item)) {
    }
    for (size_t at = 0; at < item->len; at += slot_bytes(store)) {
        slot *empty = (slot *)(item->pages + at);
        empty->store = store;
        push(list, empty);
    }
}

/* Collects at least count empty slots, and returns whether it could. */
static int reserve(token_store *store, slot **list, size_t count) {
    for (; count > 0; count--) {
        os_lock_take(&store->lock);
        slot *empty = pop(&store->spare);
        os_lock_give(&store->lock);
        if (empty == NULL) {
            break;
        }
        push(list, empty);
    }
    chunk *fresh = map_chunks(store, count);
    const int enough = count == 0 || fresh != NULL;
    for (chunk *next; fresh != NULL; fresh = next) {
        next = fresh->next;
        adopt_chunk(store, fresh, list);
    }
    return enough;
}

static void put_back(token_store *store, slot *empty) {
    os_lock_take(&store->lock);
    push(&store->spare, empty);
    os_lock_give(&store->lock);
}

/* Counts more tokens against the limit, and returns whether they fit. */
static int promise(token_store *store, size_t count) {
    os_lock_take(&store->lock);
    const int fits = count <= PQOV_MAX_TOKENS - store->promised;
    store->promised += fits ? count : 0;
    os_lock_give(&store->lock);
    return fits;
}

static void stock(token_store *store, slot *filled) {
    os_lock_take(&store->lock);
    push(&store->ready, filled);
    store->stocked++;
    os_lock_give(&store->lock);
}

/* Gives back the slots that a refill has not filled, and its promise of the tokens that it has not made. */
static void end_refill(token_store *store, slot *empty, size_t unmade) {
    while (empty != NULL) {
        put_back(store, pop(&empty));
    }
    os_lock_take(&store->lock);
    store->promised -= unmade;
    os_lock_give(&store->lock);
}

pqov_status tokens_add(token_stores *stores, size_t count, size_t token_bytes,
                       pqov_status (*make)(void *token, void *context), void *context) {
    token_store *store;
    pqov_status status = usable_store(&store, stores, token_bytes);
    if (status != PQOV_OK) {
        return status;
    }
    if (!promise(store, count)) {
        return PQOV_ERR_TOKEN_LIMIT;
    }
    slot *empty = NULL;
    status = reserve(store, &empty, count) ? PQOV_OK : PQOV_ERR_MEMORY;

    /* A signal handler may fork at any time. Its child just leaves: the slots and the lock are not its own.
     */
    while (status == PQOV_OK && count > 0 && !fork_guard_in_child(&store->guard)) {
        status = make(empty->token, context);
        if (status == PQOV_OK && !fork_guard_in_child(&store->guard)) {
            stock(store, pop(&empty));
            count--;
        }
    }
    if (!fork_guard_in_child(&store->guard)) {
        end_refill(store, empty, count);
    }
    return status;
}

size_t tokens_left(const token_stores *stores) {
    token_store *store = *stores;
    return is_usable(store) ? store->stocked : 0;
}

void *tokens_take(token_stores *stores) {
    token_store *store = *stores;
    if (!is_usable(store)) {
        return NULL;
    }
    os_lock_take(&store->lock);
    slot *taken = store->spoilt ? NULL : pop(&store->ready);
    if (taken != NULL) {
        store->stocked--;
        store->promised--;
        if (!fork_guard_claim(&store->guard)) {
            store->spoilt = 1;
            taken = NULL;
        }
    }
    if (store->ready != NULL) {
        /* The next call must read these two lines before it can ask for the rest. */
        PREFETCH(store->ready);
        PREFETCH(store->ready->token);
    }
    os_lock_give(&store->lock);
    return taken == NULL ? NULL : taken->token;
}

void tokens_discard(void *token) {
    slot *used = (slot *)((uint8_t *)token - offsetof(slot, token));
    token_store *store = used->store; /* NULL in a child that was forked meanwhile, with the token wiped */
    if (store != NULL) {
        wipe(token, store->token_bytes);
        put_back(store, used);
    }
}

void tokens_free(token_stores *stores) {
    for (token_store *store = atomic_exchange(stores, NULL); store != NULL;) {
        token_store *older = store->older;
        free_store(store);
        store = older;
    }
}
