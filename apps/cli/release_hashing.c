/* Hashes the files of a list on all cores, under one progress bar. */
#include "release.h"

#include <errno.h>
#include <openssl/evp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_THREADS = 64 };

typedef struct {
    checksum_list *list;
    int compare;
    EVP_MD *sha256, *sha512;
    pthread_mutex_t lock; /* over the rest */
    size_t next;
    uint64_t bytes_done;
    progress bar;
} shared_work;

typedef struct {
    shared_work *work;
    EVP_MD_CTX *state;
    uint8_t *piece;
    pthread_t thread;
} worker;

static int take_piece(void *taker, const uint8_t *piece, size_t len) {
    worker *self = taker;
    shared_work *work = self->work;
    if (work->bar.enabled) {
        pthread_mutex_lock(&work->lock);
        progress_update(&work->bar, work->bytes_done += len);
        pthread_mutex_unlock(&work->lock);
    }
    return EVP_DigestUpdate(self->state, piece, len) ? 0 : EINVAL;
}

static int hash_file(worker *self, list_entry *entry) {
    const shared_work *work = self->work;
    uint8_t digest[EVP_MAX_MD_SIZE];
    if (!EVP_DigestInit_ex(self->state, entry->digest_len == SHA256_BYTES ? work->sha256 : work->sha512,
                           NULL)) {
        return ENOMEM;
    }
    int error = read_regular_file(entry->name, self->piece, take_piece, self);
    if (error != 0 || !EVP_DigestFinal_ex(self->state, digest, NULL)) {
        return error != 0 ? error : EINVAL;
    }
    if (!work->compare) {
        memcpy(entry->digest, digest, entry->digest_len);
    }
    return memcmp(entry->digest, digest, entry->digest_len) == 0 ? 0 : DIFFERS;
}

static list_entry *next_entry(shared_work *work) {
    list_entry *entry = NULL;
    pthread_mutex_lock(&work->lock);
    if (work->next < work->list->count) {
        work->bar.index = (int)work->next;
        entry = &work->list->entries[work->next++];
    }
    pthread_mutex_unlock(&work->lock);
    return entry;
}

static void *hash_until_done(void *argument) {
    worker *self = argument;
    for (list_entry *entry; (entry = next_entry(self->work)) != NULL;) {
        entry->error = hash_file(self, entry);
    }
    return NULL;
}

/* Only a bar needs the sizes beforehand. */
static progress start_bar(const checksum_list *list) {
    progress bar = progress_start(-1, 0, 0, (int)list->count);
    for (size_t i = 0; bar.enabled && i < list->count; i++) {
        const file_status status = sys_status(list->entries[i].name);
        bar.total += status.type == IS_REGULAR ? status.size : 0;
    }
    return bar;
}

static int equip(worker *self, shared_work *work) {
    *self = (worker){.work = work, .state = EVP_MD_CTX_new(), .piece = malloc(PIECE_BYTES)};
    return self->state != NULL && self->piece != NULL;
}

/* The caller is the first worker, and does the share of any that cannot be started. */
static result run_workers(shared_work *work) {
    long cores = sys_processors();
    worker workers[MAX_THREADS] = {0};
    int ready = equip(&workers[0], work);
    size_t count = 1;
    while (ready && (long)count < cores && count < MAX_THREADS && count < work->list->count &&
           equip(&workers[count], work) &&
           pthread_create(&workers[count].thread, NULL, hash_until_done, &workers[count]) == 0) {
        count++;
    }
    if (ready) {
        hash_until_done(&workers[0]);
    }
    for (size_t i = 0; i < MAX_THREADS; i++) {
        if (i > 0 && i < count) {
            pthread_join(workers[i].thread, NULL);
        }
        EVP_MD_CTX_free(workers[i].state);
        free(workers[i].piece);
    }
    progress_end(&work->bar);
    return ready ? SUCCESS : complain_of_error(NULL, ENOMEM);
}

result hash_files(checksum_list *list, int compare) {
    shared_work work = {.list = list,
                        .compare = compare,
                        .sha256 = EVP_MD_fetch(NULL, "SHA256", NULL),
                        .sha512 = EVP_MD_fetch(NULL, "SHA512", NULL),
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .bar = start_bar(list)};
    result outcome = work.sha256 != NULL && work.sha512 != NULL
                         ? run_workers(&work)
                         : COMPLAIN(NULL, "OpenSSL has no SHA-256 or no SHA-512");
    EVP_MD_free(work.sha256);
    EVP_MD_free(work.sha512);
    return outcome;
}
