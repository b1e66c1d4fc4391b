/* Messages, with names made safe for a terminal. */
#include "cli.h"

#include <errno.h>
#include <openssl/asn1.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

static char reported[1024];
static int quiet;

void be_quiet(void) {
    quiet = 1;
}

int is_quiet(void) {
    return quiet;
}

int next_character(unsigned long *out, const char *text) {
    int len = UTF8_getc((const unsigned char *)text, (int)strnlen(text, 4), out);
    return len > 0 && *out <= 0x10ffff ? len : 0;
}

int is_control(unsigned long c) {
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0x61c || c == 0x200e || c == 0x200f ||
           (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

void to_hex(char *out, const uint8_t *bytes, size_t len) {
    OPENSSL_buf2hexstr_ex(out, 2 * len + 1, NULL, bytes, len, '\0');
    /* Sets the bit that letters have in lower case, and digits anyway. */
    for (size_t i = 0; i < 2 * len; i++) {
        out[i] |= 'a' ^ 'A';
    }
}

enum { ESCAPE_BYTES = 4, HELP_COLUMNS = 79 };

/* Writes the character that *text starts with, or the escape of its first byte, and steps over that. */
static char *escape_next(char *out, const char **text) {
    static const char named[] = "\\\n\r\t", letters[] = "\\nrt";
    unsigned long c = 0;
    int len = next_character(&c, *text);
    const char *start = *text, *name = strchr(named, *start);
    int is_plain = name == NULL && len > 0 && !is_control(c);
    *text += is_plain ? len : 1;
    if (is_plain) {
        memcpy(out, start, (size_t)len);
        out[len] = '\0';
        return out + len;
    }
    return out + (name != NULL ? snprintf(out, ESCAPE_BYTES + 1, "\\%c", letters[name - named])
                               : snprintf(out, ESCAPE_BYTES + 1, "\\x%02x", (unsigned char)*start));
}

void print_escaped(FILE *stream, const char *text) {
    while (*text != '\0') {
        char piece[ESCAPE_BYTES + 1];
        escape_next(piece, &text);
        fputs(piece, stream);
    }
}

void print_wrapped(const char *text, int column) {
    while (strlen(text) > (size_t)(HELP_COLUMNS - column)) {
        int len = HELP_COLUMNS - column;
        while (len > 1 && text[len] != ' ') {
            len--;
        }
        printf("%.*s\n%*s", len, text, column, "");
        text += len + (text[len] == ' ');
    }
    puts(text);
}

size_t escaped_room(const char *text) {
    return ESCAPE_BYTES * strlen(text) + 1;
}

char *put_escaped(char *out, const char *text) {
    *out = '\0';
    while (*text != '\0') {
        out = escape_next(out, &text);
    }
    return out;
}

void note(const char *subject, const char *text) {
    /* Keeps the lines in order when both streams go to one place. */
    fflush(stdout);
    fputs("pqov: ", stderr);
    if (subject != NULL) {
        print_escaped(stderr, subject);
        fputs(": ", stderr);
    }
    fprintf(stderr, "%s\n", text);
}

void report(const char *subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reported, sizeof reported, format, arguments);
    va_end(arguments);
    note(subject, reported);
}

const char *last_report(void) {
    return reported;
}

result complain_of_error(const char *subject, int error) {
    return COMPLAIN(subject, "%s",
                    error == EEXIST        ? "already exists; --force replaces it"
                    : error == CHANGED     ? "changed while it was being read"
                    : error == NOT_REGULAR ? "is not a regular file"
                                           : strerror(error));
}

void tell_written(const char *path, const char *what) {
    if (!quiet && sys_is_terminal(STDERR_FILENO) && !is_dash(path)) {
        fputs("Wrote ", stderr);
        print_escaped(stderr, path);
        fprintf(stderr, " (%s)\n", what);
    }
}
