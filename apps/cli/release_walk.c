/* Walks a tree, and tells where in it a file is. */
#include "release.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static result share_folder(int *out, const char *path, const char *other_path) {
    char *folder = beside(path, "."), *other = beside(other_path, ".");
    result outcome = folder != NULL && other != NULL ? SUCCESS : complain_of_error(NULL, ENOMEM);
    const file_status a = status_of_name(folder, -1), b = status_of_name(other, -1);
    *out = is_same_file(&a, &b);
    free(folder);
    free(other);
    return outcome;
}

result is_among(int *out, const char *const *paths, size_t count, const char *name) {
    const char *base = sys_base_name(name);
    result outcome = SUCCESS;
    *out = 0;
    for (size_t i = 0; i < count && !*out && outcome == SUCCESS; i++) {
        if (descriptor_named(paths[i], STDIN_FILENO) < 0 && strcmp(sys_base_name(paths[i]), base) == 0) {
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
    const file_status status =
        is_root && sys_status(path).type == IS_FOLDER ? sys_status(path) : sys_link_status(path);
    result outcome = status.error == 0 ? SUCCESS : complain_of_error(path, status.error);
    if (status.type == IS_FOLDER) {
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

static result come_to_child(void *self, const char *folder, const char *name) {
    return come_to(self, inside(folder, name), 0);
}

result walk(const char *root, visitor *visit, void *state) {
    walker self = {.visit = visit, .state = state};
    result outcome = come_to(&self, strdup(root), 1);
    while (outcome != TROUBLE && self.folders.count > 0) {
        char *name = self.folders.entries[--self.folders.count].name;
        outcome = worse(outcome, visit_children(name[0] != '\0' ? name : ".", come_to_child, &self));
        free(name);
    }
    list_clear(&self.folders);
    return outcome;
}
