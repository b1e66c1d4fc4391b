/* Walks a tree, and tells where in it a file is. */
#include "release.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int is_there(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

file_identity identity_of(const char *path) {
    struct stat status;
    int fd = path == NULL ? -1 : descriptor_named(path, STDIN_FILENO);
    return path != NULL && (fd >= 0 ? fstat(fd, &status) : stat(path, &status)) == 0
               ? (file_identity){1, status.st_dev, status.st_ino}
               : (file_identity){0};
}

int has_identity(const struct stat *status, const file_identity *identity) {
    return identity->exists && identity->device == status->st_dev && identity->inode == status->st_ino;
}

static result share_folder(int *out, const char *path, const char *other_path) {
    char *folder = beside(path, "."), *other = beside(other_path, ".");
    result outcome = folder != NULL && other != NULL ? SUCCESS : complain_of_error(NULL, ENOMEM);
    file_identity wanted = identity_of(other);
    struct stat status;
    *out = folder != NULL && stat(folder, &status) == 0 && has_identity(&status, &wanted);
    free(folder);
    free(other);
    return outcome;
}

result is_among(int *out, const char *const *paths, size_t count, const char *name) {
    const char *base = base_name(name);
    result outcome = SUCCESS;
    *out = 0;
    for (size_t i = 0; i < count && !*out && outcome == SUCCESS; i++) {
        if (descriptor_named(paths[i], STDIN_FILENO) < 0 && strcmp(base_name(paths[i]), base) == 0) {
            outcome = share_folder(out, paths[i], name);
        }
    }
    return outcome;
}

/* The folders that are still to be read are kept in a list, since a tree can be deeper than the stack. The
 * system's limit on the length of a path ends the descent. */
typedef struct {
    visitor *visit;
    void *state;
    checksum_list folders;
} walker;

/* Takes the name over, which may be NULL for want of memory. */
static result come_to(walker *self, char *name, int is_root) {
    if (name == NULL) {
        return complain_of_error(NULL, ENOMEM);
    }
    tidy_path(name);
    const char *path = name[0] != '\0' ? name : ".";
    struct stat status;
    int is_folder = is_root && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    result outcome = is_folder || lstat(path, &status) == 0 ? SUCCESS : complain_of_error(path, errno);
    if (outcome == SUCCESS && S_ISDIR(status.st_mode)) {
        list_entry *waiting = list_append(&self->folders);
        if (waiting != NULL) {
            waiting->name = name;
            return SUCCESS;
        }
        outcome = complain_of_error(NULL, ENOMEM);
    }
    outcome = outcome == SUCCESS ? self->visit(self->state, name, &status) : outcome;
    free(name);
    return outcome;
}

static int is_child(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static result read_folder(walker *self, const char *name) {
    const char *path = name[0] != '\0' ? name : ".";
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_child, alphasort);
    result outcome = count < 0 ? complain_of_error(path, errno) : SUCCESS;
    for (int i = 0; i < count; i++) {
        if (outcome != TROUBLE) {
            outcome = worse(outcome, come_to(self, inside(path, entries[i]->d_name), 0));
        }
        free(entries[i]);
    }
    free(entries);
    return outcome;
}

result walk(const char *root, visitor *visit, void *state) {
    walker self = {.visit = visit, .state = state};
    result outcome = come_to(&self, strdup(root), 1);
    while (outcome != TROUBLE && self.folders.count > 0) {
        char *name = self.folders.entries[--self.folders.count].name;
        outcome = worse(outcome, read_folder(&self, name));
        free(name);
    }
    list_clear(&self.folders);
    return outcome;
}
