/* A signer's one-time tokens, on shelves that each have a lock.
 *
 * Refills go to the main shelf. A thread takes from its processor's shelf, which it fills from the main one a
 * handful at a time, so that threads seldom touch the same memory. */
#include "token_store.h"

#include "fork_guard.h"
#include "token_pages.h"

#ifndef PQOV_VERIFY_ONLY

#define SHELVES GUARDED_LISTS
#define MAIN_SHELF (SHELVES - 1)
#define HANDFUL 32

typedef struct {
    /* A child never takes it, since a thread that the child does not have may hold it. The main one comes
     * last. */
    os_lock lock;
    slot *ready, *spare;
    atomic_size_t stocked; /* the length of the ready list */
    size_t claims;
    uint8_t gap[2 * CACHE_LINE];
} shelf;

struct token_store {
    shelf shelves[SHELVES];
    size_t being_made; /* under the main shelf's lock */
    uint8_t gap[2 * CACHE_LINE];
    token_store *older; /* one that was inherited or spoilt, and waits for tokens_free */
    size_t token_bytes;
    fork_guard guard;
    _Atomic(chunk *) chunks;
    atomic_int unmapped;
    atomic_int spoilt; /* another process has claimed some of these tokens */
};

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

static void destroy_locks(token_store *store, size_t count) {
    while (count > 0) {
        os_lock_destroy(&store->shelves[--count].lock);
    }
}

static void free_store(token_store *store) {
    int own = !fork_guard_in_child(&store->guard);
    unmap_store(store, own);
    free_chunks(store->chunks);
    destroy_locks(store, own ? SHELVES : 0);
    fork_guard_release(&store->guard);
    free(store);
}

static pqov_status new_store(token_store **out, size_t token_bytes) {
    token_store *store = malloc(sizeof *store);
    if (store == NULL) {
        return PQOV_ERR_MEMORY;
    }
    *store = (token_store){.token_bytes = token_bytes};
    size_t locks = 0;
    while (locks < SHELVES && os_lock_init(&store->shelves[locks].lock) == 0) {
        locks++;
    }
    const pqov_status status = locks == SHELVES ? fork_guard_init(&store->guard) : PQOV_ERR_MEMORY;
    if (status != PQOV_OK) {
        destroy_locks(store, locks);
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

/* Gives a chunk to the store, and puts its slots on a list. */
static void adopt_chunk(token_store *store, chunk *item, slot **list) {
    item->next = store->chunks;
    while (!atomic_compare_exchange_weak(&store->chunks, &item->next, item)) {
    }
    for (size_t at = 0; at < item->len; at += slot_bytes(store->token_bytes)) {
        slot *empty = (slot *)(item->pages + at);
        empty->store = store;
        push(list, empty);
    }
}

/* Returns how many it moved. */
static size_t move_slots(slot **to, slot **from, size_t count) {
    size_t moved = 0;
    for (; moved < count && *from != NULL; moved++) {
        push(to, pop(from));
    }
    return moved;
}

/* Collects at least count empty slots, and returns whether it could. */
static int reserve(token_store *store, slot **list, size_t count) {
    for (shelf *from = store->shelves; from < store->shelves + SHELVES; from++) {
        for (size_t moved = 1; count > 0 && moved > 0; count -= moved) {
            os_lock_take(&from->lock);
            moved = move_slots(list, &from->spare, MIN_OF(count, HANDFUL));
            os_lock_give(&from->lock);
        }
    }
    chunk *fresh = map_chunks(store->token_bytes, count);
    const int enough = count == 0 || fresh != NULL;
    for (chunk *next; fresh != NULL; fresh = next) {
        next = fresh->next;
        adopt_chunk(store, fresh, list);
    }
    return enough;
}

static void put_back(shelf *to, slot *empty) {
    os_lock_take(&to->lock);
    push(&to->spare, empty);
    os_lock_give(&to->lock);
}

static size_t stocked(const token_store *store) {
    size_t count = 0;
    for (size_t i = 0; i < SHELVES; i++) {
        count += store->shelves[i].stocked;
    }
    return count;
}

/* Counts more tokens against the limit, and returns whether they fit. */
static int promise(token_store *store, size_t count) {
    os_lock_take(&store->shelves[MAIN_SHELF].lock);
    const int fits = count <= PQOV_MAX_TOKENS - store->being_made - stocked(store);
    store->being_made += fits ? count : 0;
    os_lock_give(&store->shelves[MAIN_SHELF].lock);
    return fits;
}

/* Lists the tokens of the first count slots. A fork may have cut the list short. */
static size_t list_tokens(void **tokens, slot *list, size_t count) {
    size_t listed = 0;
    for (; listed < count && list != NULL; list = list->next) {
        tokens[listed++] = list->token;
    }
    return listed;
}

/* Ends the promise of count tokens: those in the first slots of the list or, without one, unmade ones. */
static void stock(token_store *store, slot **list, size_t count) {
    shelf *to = store->shelves + MAIN_SHELF;
    os_lock_take(&to->lock);
    slot *end = list == NULL ? NULL : *list;
    const size_t moved = end == NULL ? 0 : move_slots(&to->ready, list, count);
    if (moved > 0) {
        to->ready->bundle_end = end;
        to->ready->bundled = moved;
        to->stocked += moved;
    }
    store->being_made -= count;
    os_lock_give(&to->lock);
}

static void end_refill(token_store *store, slot *empty, size_t unmade) {
    while (empty != NULL) {
        put_back(store->shelves + MAIN_SHELF, pop(&empty));
    }
    stock(store, NULL, unmade);
}

pqov_status tokens_add(token_stores *stores, size_t count, size_t token_bytes, size_t batch,
                       token_maker *make, void *context) {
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
        void *tokens[SCHEME_MAX_BATCH];
        const size_t made = list_tokens(tokens, empty, MIN_OF(count, batch));
        status = make(tokens, made, context);
        if (status == PQOV_OK && !fork_guard_in_child(&store->guard)) {
            stock(store, &empty, made);
            count -= made;
        }
    }
    if (fork_guard_in_child(&store->guard)) {
        /* It is no fault if the tokens were wiped while they were being checked. */
        return status == PQOV_ERR_FAULT ? PQOV_OK : status;
    }
    end_refill(store, empty, count);
    return status;
}

size_t tokens_left(const token_stores *stores) {
    token_store *store = *stores;
    return is_usable(store) ? stocked(store) : 0;
}

/* Whether this process may take from a shelf, whose lock it holds. */
static int claim(token_store *store, size_t number) {
    shelf *from = store->shelves + number;
    if (store->spoilt || from->ready == NULL) {
        return 0;
    }
    if (!fork_guard_claim(&store->guard, number, &from->claims)) {
        store->spoilt = 1;
        return 0;
    }
    return 1;
}

/* Moves whole bundles until it has a handful, and returns how many tokens that is. Following each link would
 * miss the cache each time, while another thread waits for the lock. A fork may have wiped a slot. */
static size_t move_bundles(slot **to, slot **from) {
    size_t moved = 0;
    for (slot *first, *end;
         moved < HANDFUL && (first = *from) != NULL && (end = first->bundle_end) != NULL;) {
        moved += first->bundled;
        *from = end->next;
        end->next = *to;
        *to = first;
    }
    return moved;
}

static void fetch_handful(token_store *store, shelf *to) {
    shelf *source = store->shelves + MAIN_SHELF;
    os_lock_take(&source->lock);
    const size_t moved = claim(store, MAIN_SHELF) ? move_bundles(&to->ready, &source->ready) : 0;
    to->stocked += moved;
    source->stocked -= moved;
    os_lock_give(&source->lock);
}

static slot *take_from(token_store *store, size_t number) {
    shelf *from = store->shelves + number;
    os_lock_take(&from->lock);
    if (from->ready == NULL) {
        fetch_handful(store, from);
    }
    slot *taken = claim(store, number) ? pop(&from->ready) : NULL;
    from->stocked -= taken != NULL;
    const slot *next = from->ready;
    os_lock_give(&from->lock);
    if (next != NULL) {
        fetch_slot(next, store->token_bytes);
    }
    return taken;
}

void *tokens_take(token_stores *stores) {
    token_store *store = *stores;
    if (!is_usable(store)) {
        return NULL;
    }
    slot *taken = NULL;
    for (size_t i = 0, own = os_processor(); taken == NULL && i < MAIN_SHELF; i++) {
        const size_t number = (own + i) % MAIN_SHELF;
        if (store->shelves[number].stocked > 0 || store->shelves[MAIN_SHELF].stocked > 0) {
            taken = take_from(store, number);
        }
    }
    return taken == NULL ? NULL : taken->token;
}

static slot *slot_of(const void *token) {
    return (slot *)((const uint8_t *)token - offsetof(slot, token));
}

int tokens_survived(const void *token) {
    return slot_of(token)->store != NULL;
}

void tokens_discard(void *token) {
    slot *used = slot_of(token);
    token_store *store = used->store; /* NULL in a child that was forked meanwhile, with the token wiped */
    if (store != NULL) {
        wipe(token, store->token_bytes);
        put_back(store->shelves + os_processor() % MAIN_SHELF, used);
    }
}

void tokens_free(token_stores *stores) {
    for (token_store *store = atomic_exchange(stores, NULL); store != NULL;) {
        token_store *older = store->older;
        free_store(store);
        store = older;
    }
}

#endif
