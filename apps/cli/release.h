/* What manifest and check share: checksum lists, the walk through a tree, hashing, and the signers. */
#ifndef RELEASE_H
#define RELEASE_H

#include "cli.h"

#define MAX_LIST_BYTES ((size_t)256 << 20)
enum { SHA256_BYTES = 32, SHA512_BYTES = 64 };

/* release_list.c: the format of docs/file-formats.md. Nothing there opens a file or reports. */

typedef struct {
    char *name; /* tidy, not empty, and inside the current folder */
    uint8_t digest[SHA512_BYTES], digest_len;
    uint8_t is_secret; /* for manifest: the file is one of the keys that sign */
    int error;         /* from hash_files: what read_regular_file gave, or DIFFERS */
} list_entry;

enum { DIFFERS = NOT_REGULAR - 1 };

typedef struct {
    list_entry *entries;
    size_t count, room;
    const char *signers[MAX_SIGNATURES]; /* fingerprints; a list that other software made has none */
    size_t signer_count;
    char *comment; /* its lines, parted by newlines, or NULL */
    char *folder;  /* the one that holds the whole release, empty for the current one; NULL if not stated */
    char *text;    /* of a list that was parsed: what the other strings point into */
} checksum_list;

/* A zeroed entry at the end, or NULL without memory. */
list_entry *list_append(checksum_list *list);

/* Frees the names too. */
void list_clear(checksum_list *list);

/* Orders the entries by the bytes of their names. */
int compare_entries(const void *left, const void *right);

/* Gives NULL, or what is wrong, with its line's number or 0 in *line. The caller clears out in any case. */
const char *list_parse(checksum_list *out, size_t *line, const uint8_t *file, size_t len);

/* The list's text, with a final zero that *len does not count. A new string, or NULL. */
char *list_print(size_t *len, const checksum_list *list, const keyring *signers, const char *comment,
                 const char *folder);

/* At most what list_print writes for an entry of this name. */
size_t list_entry_bytes(const char *name);

/* The length of the deepest folder that holds both the first len bytes of folder, and path's folder. */
size_t common_folder(const char *folder, size_t len, const char *path);

/* release_walk.c */

/* Sets *out to whether name is one of these paths: the same name in the same folder, however that is reached.
 * A hard link elsewhere is not. */
result is_among(int *out, const char *const *paths, size_t count, const char *name);

/* Visits all but the folders at or below root, with tidy names and without following a link, unless root is
 * one to a folder. An empty root is the current folder. Stops at the first visit that gives TROUBLE. */
typedef result visitor(void *state, char *name, const file_status *status);
result walk(const char *root, visitor *visit, void *state);

/* release_hashing.c */

/* Hashes every entry's file, on all cores, and sets its error. The digest is compared with the entry's, or
 * else stored there. Reports only a failure to start. */
result hash_files(checksum_list *list, int compare);

/* release_signers.c */

typedef struct {
    const keyring *ring;
    uint32_t *valid;  /* for each key, a bit for each signature that it accepts */
    uint8_t *untried; /* for each key, whether a signature fits it, but OpenSSL lacks its algorithm */
    char *paths[MAX_SIGNATURES];
    size_t path_count;
} endorsement;

/* Demands as many signers as --require does. The caller clears out in any case. */
result verify_list(endorsement *out, const keyring *ring, const options *given, const keyfile_bytes *file);

/* Demands that again, of the keys that the list names if it names any. A signature does not bind its key, and
 * this does. One that two different keys still accept then counts for neither. */
result keep_named_signers(endorsement *self, const checksum_list *list, const options *given);

void endorsement_clear(endorsement *self);

#endif
