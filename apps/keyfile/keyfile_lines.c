/* Makes sure that the PEM blocks of a text are the keys that a person sees in it. */
#include "keyfile_parts.h"

#include <string.h>

/* The shortest key, Ed25519's, has 60 digits of base64. A fingerprint may stand on a line of its own. */
enum { FEWEST_KEY_DIGITS = 44, FINGERPRINT_DIGITS = 2 * KEYFILE_FINGERPRINT_BYTES };

/* CR ends lines only where nothing else does, since most editors show the rest after it on the same line. */
static uint8_t line_end_of(const keyfile_bytes *text) {
    return memchr(text->data, '\n', text->len) != NULL ? '\n' : '\r';
}

/* Puts the number of the line that at is on before the reason. */
static keyfile_status name_line(keyfile_context *context, keyfile_status status, const keyfile_bytes *text,
                                const uint8_t *at) {
    size_t number = 1;
    uint8_t line_end = line_end_of(text);
    for (const uint8_t *c = text->data; c < at; c++) {
        number += *c == line_end;
    }
    keyfile_context inner = *context;
    return FAIL(context, status, "line %zu: %s", number, inner.reason);
}

/* Steps over white space, the marks with which mail quotes, and the byte-order mark of an appended file. */
static const uint8_t *after_margin(const uint8_t *at, const uint8_t *end) {
    for (size_t step = 1; at < end && step > 0; at += step) {
        size_t left = (size_t)(end - at);
        step = *at == '>'                                        ? 1
               : left >= 3 && memcmp(at, "\xef\xbb\xbf", 3) == 0 ? 3
                                                                 : keyfile_space_at(at, left);
    }
    return at;
}

/* In a file of UTF-16, dashes in another encoding come out as U+2D2D or U+2D00. */
static int has_other_encoding(const uint8_t *line, const uint8_t *end) {
    return memchr(line, 0, (size_t)(end - line)) != NULL ||
           FIND(line, end, "\xe2\xb4\xad\xe2\xb4\xad") != NULL ||
           FIND(line, end, "\xe2\xb4\x80\xe2\xb4\x80") != NULL;
}

static int has_control(const uint8_t *line, const uint8_t *end) {
    while (line < end && (*line >= ' ' || keyfile_space_at(line, 1) > 0)) {
        line++;
    }
    return line < end;
}

/* Whatever has become of the dashes. */
static int looks_like_marker(const uint8_t *line, const uint8_t *end) {
    return FIND(line, end, KEYFILE_END) != NULL || FIND(line, end, "-BEGIN") != NULL ||
           ((FIND(line, end, "BEGIN") != NULL || FIND(line, end, "END ") != NULL) &&
            (FIND(line, end, " KEY") != NULL || FIND(line, end, " CERTIFICATE") != NULL));
}

/* How many digits of hex or base64 a line has, or 0 if it has anything else or is a fingerprint. */
static size_t count_digits(const uint8_t *line, const uint8_t *end, size_t *fingerprints) {
    const uint8_t *at = line;
    int is_hex = 1;
    for (; at < end && keyfile_is_base64_digit(*at); at++) {
        is_hex &= OPENSSL_hexchar2int(*at) >= 0;
    }
    size_t count = (size_t)(at - line);
    while (at < end && *at == '=') {
        at++;
    }
    count = after_margin(at, end) == end ? count : 0;
    /* A key in hex may have lines of that length too, but then several in a row. */
    *fingerprints = is_hex && count == FINGERPRINT_DIGITS ? *fingerprints + 1 : 0;
    return *fingerprints == 1 ? 0 : count;
}

/* What the lines just before held. */
typedef struct {
    size_t digits, fingerprints;
} recent_lines;

/* For a line outside the blocks, or the part of one before a BEGIN. */
static keyfile_status check_remark(keyfile_context *context, recent_lines *recent, const uint8_t *line,
                                   const uint8_t *end, int before_begin) {
    line = after_margin(line, end);
    size_t digits = count_digits(line, end, &recent->fingerprints);
    recent->digits = digits > 0 ? recent->digits + digits : 0;
    const char *foreign = keyfile_foreign_format(line, (size_t)(end - line));
    const char *problem =
        has_other_encoding(line, end)
            ? "the encoding changes, as when UTF-16 and UTF-8 are joined; save it all in one"
        : has_control(line, end)     ? "ambiguous: it holds binary data, such as DER, or a control character"
        : before_begin && line < end ? "text stands before BEGIN; remove that text, or the whole block"
        : looks_like_marker(line, end) || recent->digits >= FEWEST_KEY_DIGITS
            ? "this looks like part of a key, but its BEGIN line is missing or damaged"
            : NULL;
    return problem != NULL   ? FAIL(context, KEYFILE_DAMAGED, "%s", problem)
           : foreign != NULL ? FAIL(context, KEYFILE_FOREIGN, "%s, " NOT_OURS("key"), foreign)
                             : KEYFILE_OK;
}

/* Past the dashes that close the END line, or where the block has to stop without them. */
static const uint8_t *end_of_block(const uint8_t *begin, const uint8_t *end, uint8_t line_end) {
    const uint8_t *next = FIND(begin + 1, end, KEYFILE_BEGIN);
    end = next != NULL ? next : end;
    const uint8_t *last = FIND(begin, end, KEYFILE_END);
    if (last == NULL) {
        return end;
    }
    const uint8_t *stop = memchr(last, line_end, (size_t)(end - last));
    end = stop != NULL ? stop : end;
    const uint8_t *dashes = FIND(last + strlen(KEYFILE_END), end, KEYFILE_DASHES);
    return dashes != NULL ? dashes + strlen(KEYFILE_DASHES) : end;
}

keyfile_status keyfile_check_lines(keyfile_context *context, const keyfile_bytes *text,
                                   keyfile_block_taker *take, void *taker) {
    const uint8_t *end = text->data + text->len, line_end = line_end_of(text);
    const uint8_t *begin = FIND(text->data, end, KEYFILE_BEGIN);
    recent_lines recent = {0};
    for (const uint8_t *at = text->data, *next = NULL; at < end; at = next) {
        const uint8_t *limit = begin != NULL ? begin : end;
        const uint8_t *stop = memchr(at, line_end, (size_t)(limit - at));
        int before_begin = stop == NULL && begin != NULL;
        keyfile_status status = check_remark(context, &recent, at, stop != NULL ? stop : limit, before_begin);
        next = stop != NULL ? stop + 1 : end;
        if (status == KEYFILE_OK && before_begin) {
            next = end_of_block(begin, end, line_end);
            status = take != NULL ? take(taker, begin, (size_t)(next - begin)) : KEYFILE_OK;
            begin = FIND(next, end, KEYFILE_BEGIN);
        }
        if (status != KEYFILE_OK) {
            return name_line(context, status, text, at);
        }
    }
    return KEYFILE_OK;
}

keyfile_status keyfile_check_not_commented(keyfile_context *context, const keyfile_bytes *text,
                                           const uint8_t *begin) {
    const uint8_t *line = begin;
    while (line > text->data && line[-1] != '\n' && line[-1] != '\r') {
        line--;
    }
    if (*after_margin(line, begin) != '#') {
        return KEYFILE_OK;
    }
    keyfile_explain(context, "the key is commented out; remove the '#', or the whole block");
    return name_line(context, KEYFILE_DAMAGED, text, begin);
}
