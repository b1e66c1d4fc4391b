/* The functions on strings that Windows lacks. */
#include "posix.h"

char *strndup(const char *text, size_t most) {
    const size_t len = strnlen(text, most);
    char *copy = calloc(len + 1, 1);
    return copy == NULL ? NULL : memcpy(copy, text, len);
}

char *strsep(char **rest, const char *separators) {
    char *start = *rest;
    if (start != NULL && (*rest = strpbrk(start, separators)) != NULL) {
        *(*rest)++ = '\0';
    }
    return start;
}
