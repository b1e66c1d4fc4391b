/* Messages, with names made safe for a terminal. */
#include "cli.h"

#include <errno.h>
#include <openssl/asn1.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

/* C0, DEL and C1, and the characters that break a line or turn its direction. */
static int is_control(unsigned long c) {
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0x61c || c == 0x200e || c == 0x200f ||
           (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

void print_escaped(FILE *stream, const char *text) {
    static const char named[] = "\\\n\r\t", letters[] = "\\nrt";
    while (*text != '\0') {
        unsigned long c = 0;
        int len = UTF8_getc((const unsigned char *)text, (int)strnlen(text, 4), &c);
        const char *name = strchr(named, *text);
        if (name != NULL) {
            fprintf(stream, "\\%c", letters[name - named]);
            text++;
        } else if (len <= 0 || is_control(c)) {
            fprintf(stream, "\\x%02x", (unsigned char)*text++);
        } else {
            fwrite(text, 1, (size_t)len, stream);
            text += len;
        }
    }
}

void report(const char *subject, const char *format, ...) {
    /* Keeps the lines in order when both streams go to one place. */
    fflush(stdout);
    fputs("pqov: ", stderr);
    if (subject != NULL) {
        print_escaped(stderr, subject);
        fputs(": ", stderr);
    }
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

result complain_of_error(const char *subject, int error) {
    return COMPLAIN(subject, "%s", error == EEXIST ? "already exists; --force replaces it" : strerror(error));
}

void tell_written(const char *path, const char *what) {
    if (isatty(STDERR_FILENO) && !is_dash(path)) {
        fputs("Wrote ", stderr);
        print_escaped(stderr, path);
        fprintf(stderr, " (%s)\n", what);
    }
}
