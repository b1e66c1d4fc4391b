/* Picks a PEM block out of untidy text, and writes PEM. OpenSSL's PEM functions would free their last line of
 * base64 unwiped, so only its stateless base64 is used. */
#include "keyfile_parts.h"

#include <openssl/evp.h>
#include <openssl/pem.h>
#include <string.h>

#define BEGIN KEYFILE_BEGIN
#define END KEYFILE_END
#define DASHES KEYFILE_DASHES

enum { MAX_LABEL = 40, LINE_BYTES = 48, LINE_DIGITS = 64, DIGITS_AT_ONCE = 4096 };

typedef struct {
    char label[MAX_LABEL + 1];
    const uint8_t *body;
} pem_block;

int keyfile_has_pem(const keyfile_bytes *text) {
    return FIND(text->data, text->data + text->len, BEGIN) != NULL;
}

int keyfile_has_several_pem(const keyfile_bytes *text) {
    const uint8_t *end = text->data + text->len, *first = FIND(text->data, end, BEGIN);
    return first != NULL && FIND(first + 1, end, BEGIN) != NULL;
}

/* Moves on to the first block that begins after block->body, or returns 0. */
static int next_block(pem_block *block, const uint8_t *end) {
    while ((block->body = FIND(block->body, end, BEGIN)) != NULL) {
        const uint8_t *label = block->body += strlen(BEGIN);
        size_t room = MAX_LABEL + strlen(DASHES);
        const uint8_t *dashes = FIND(label, (size_t)(end - label) < room ? end : label + room, DASHES);
        if (dashes != NULL) {
            memcpy(block->label, label, (size_t)(dashes - label));
            block->label[dashes - label] = '\0';
            block->body = dashes + strlen(DASHES);
            return 1;
        }
    }
    return 0;
}

/* KEYFILE_EITHER for a label that holds no key of ours. */
static keyfile_kind kind_of(const char *label) {
    if (strcmp(label, PEM_STRING_PKCS8INF) == 0 || strcmp(label, PEM_STRING_PKCS8) == 0) {
        return KEYFILE_SECRET;
    }
    return strcmp(label, PEM_STRING_PUBLIC) == 0 || strcmp(label, PEM_STRING_X509) == 0 ? KEYFILE_PUBLIC
                                                                                        : KEYFILE_EITHER;
}

size_t keyfile_count_public_pem(const keyfile_bytes *text) {
    size_t count = 0;
    for (pem_block block = {.body = text->data}; next_block(&block, text->data + text->len);) {
        count += kind_of(block.label) == KEYFILE_PUBLIC;
    }
    return count;
}

static const uint8_t *begin_of(const pem_block *block) {
    return block->body - strlen(BEGIN DASHES) - strlen(block->label);
}

const uint8_t *keyfile_first_public_pem(const keyfile_bytes *text) {
    for (pem_block block = {.body = text->data}; next_block(&block, text->data + text->len);) {
        if (kind_of(block.label) == KEYFILE_PUBLIC) {
            return begin_of(&block);
        }
    }
    return NULL;
}

/* Whether tidy would keep all of the next LINE_DIGITS bytes. It takes the same path for every digit. */
static int is_tidy_line(const uint8_t *text) {
    uint8_t untidy = 0;
    for (size_t i = 0; i < LINE_DIGITS; i++) {
        untidy |= (uint8_t)((text[i] <= ' ') | (text[i] > '~') | (text[i] == '>'));
    }
    return !untidy;
}

/* Copies digits and padding from *body until more than DIGITS_AT_ONCE are in out, and returns how many are. A
 * '>' is how mail quotes a line. */
static size_t tidy(uint8_t *out, size_t used, const uint8_t **body, const uint8_t *end) {
    const uint8_t *at = *body;
    while (at < end && used <= DIGITS_AT_ONCE) {
        size_t space = *at == '>' ? 1 : keyfile_space_at(at, (size_t)(end - at));
        at += space;
        if (space == 0) {
            out[used++] = *at++;
        } else if (end - at >= LINE_DIGITS && is_tidy_line(at)) {
            memcpy(out + used, at, LINE_DIGITS);
            used += LINE_DIGITS;
            at += LINE_DIGITS;
        }
    }
    *body = at;
    return used;
}

/* Returns the length without the padding, or 0 for damage. OpenSSL takes a '=' anywhere for a digit. */
static size_t from_digits(uint8_t *out, const uint8_t *digits, size_t count) {
    size_t padding = 0;
    while (padding < 2 && padding < count && digits[count - 1 - padding] == '=') {
        padding++;
    }
    int sound = count > 0 && count % 4 == 0 && memchr(digits, '=', count - padding) == NULL &&
                EVP_DecodeBlock(out, digits, (int)count) == (int)(count / 4 * 3);
    return sound ? count / 4 * 3 - padding : 0;
}

/* The same for untidy text, in pieces: a second copy of a large key would take longer than decoding it. */
static size_t from_body(uint8_t *out, const uint8_t *body, const uint8_t *end) {
    enum { BYTES_AT_ONCE = DIGITS_AT_ONCE / 4 * 3 };
    uint8_t digits[DIGITS_AT_ONCE + LINE_DIGITS];
    size_t count = 0, made = 0;
    while ((count = tidy(digits, count, &body, end)) > DIGITS_AT_ONCE &&
           from_digits(out + made, digits, DIGITS_AT_ONCE) == BYTES_AT_ONCE) {
        made += BYTES_AT_ONCE;
        count -= DIGITS_AT_ONCE;
        memcpy(digits, digits + DIGITS_AT_ONCE, count);
    }
    size_t last = count <= DIGITS_AT_ONCE ? from_digits(out + made, digits, count) : 0;
    OPENSSL_cleanse(digits, sizeof digits);
    return last > 0 ? made + last : 0;
}

static keyfile_status decode(keyfile_context *context, keyfile_bytes *out, const pem_block *block,
                             const uint8_t *end) {
    /* Base64 has no dash, so the first one must start the last line. */
    const uint8_t *last_line = FIND(block->body, end, "-");
    if (last_line == NULL || FIND(last_line, end, END) != last_line) {
        return FAIL(context, KEYFILE_DAMAGED,
                    "truncated or damaged: the %s block does not reach its END line", block->label);
    }
    keyfile_status status = keyfile_bytes_new(context, out, NULL, (size_t)(last_line - block->body) / 4 * 3);
    size_t der_len = status == KEYFILE_OK ? from_body(out->data, block->body, last_line) : 0;
    if (der_len > 0) {
        out->len = der_len;
    } else if (status == KEYFILE_OK) {
        keyfile_bytes_clear(out);
        status = FAIL(context, KEYFILE_DAMAGED, "the base64 of the %s block is damaged", block->label);
    }
    return status;
}

keyfile_status keyfile_from_pem(keyfile_context *context, keyfile_bytes *out, keyfile_kind wanted,
                                const keyfile_bytes *text) {
    *out = (keyfile_bytes){0};
    const uint8_t *end = text->data + text->len;
    pem_block block = {.body = text->data}, other_kind = {0}, foreign = {0};
    while (next_block(&block, end)) {
        keyfile_kind kind = kind_of(block.label);
        if (kind == (wanted == KEYFILE_EITHER ? KEYFILE_SECRET : wanted)) {
            return decode(context, out, &block, end);
        }
        pem_block *first = kind == KEYFILE_EITHER ? &foreign : &other_kind;
        if (first->body == NULL) {
            *first = block;
        }
    }
    if (other_kind.body != NULL) {
        return decode(context, out, &other_kind, end);
    }
    return foreign.body != NULL
               ? FAIL(context, KEYFILE_FOREIGN, NOT_OURS("key") ": its PEM block is %s", foreign.label)
               : FAIL(context, KEYFILE_DAMAGED, "truncated or damaged: the BEGIN line is incomplete");
}

static int begins_on_own_line(const pem_block *block, const keyfile_bytes *text) {
    const uint8_t *begin = begin_of(block);
    const uint8_t *after = block->body, *end = text->data + text->len;
    while (after < end && (*after == ' ' || *after == '\t' || *after == '\r')) {
        after++;
    }
    return (begin == text->data || begin[-1] == '\n') && after < end && *after == '\n';
}

keyfile_status keyfile_rival_pem(keyfile_context *context, keyfile_bytes *out, const char *label,
                                 const keyfile_bytes *text) {
    *out = (keyfile_bytes){0};
    const uint8_t *end = text->data + text->len, *taken = NULL;
    for (pem_block block = {.body = text->data}; next_block(&block, end);) {
        if (taken == NULL && kind_of(block.label) == KEYFILE_PUBLIC) {
            taken = block.body;
        }
        if (strcmp(block.label, label) == 0 && begins_on_own_line(&block, text)) {
            return block.body == taken ? KEYFILE_OK : decode(context, out, &block, end);
        }
    }
    return KEYFILE_OK;
}

keyfile_status keyfile_without_secrets(keyfile_context *context, keyfile_bytes *out,
                                       const keyfile_bytes *text) {
    keyfile_status status = keyfile_bytes_new(context, out, text->data, text->len);
    const uint8_t *end = text->data + text->len;
    for (pem_block block = {.body = text->data}; status == KEYFILE_OK && next_block(&block, end);) {
        /* The dashes that end one BEGIN can start another, which must stay. */
        const uint8_t *dashes = block.body - strlen(DASHES);
        int runs_on = (size_t)(end - dashes) >= strlen(BEGIN) && memcmp(dashes, BEGIN, strlen(BEGIN)) == 0;
        if (strstr(block.label, PEM_STRING_PKCS8INF) == NULL || runs_on) {
            continue;
        }
        for (size_t i = (size_t)(block.body - text->data); i < text->len && text->data[i] != '-'; i++) {
            out->data[i] = keyfile_is_base64_digit(text->data[i]) ? 'A' : text->data[i];
        }
    }
    return status;
}

static uint8_t *put_marker(uint8_t *out, const char *marker, const char *label) {
    const char *words[] = {marker, label, DASHES "\n"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        for (const char *c = words[i]; *c != '\0'; c++) {
            *out++ = (uint8_t)*c;
        }
    }
    return out;
}

keyfile_status keyfile_to_pem(keyfile_context *context, keyfile_bytes *out, const keyfile_bytes *der,
                              const char *label) {
    size_t markers = strlen(BEGIN DASHES "\n" END DASHES "\n") + 2 * strlen(label);
    size_t digits = (der->len + 2) / 3 * 4, lines = (der->len + LINE_BYTES - 1) / LINE_BYTES;
    keyfile_status status = keyfile_bytes_new(context, out, NULL, markers + digits + lines);
    if (status != KEYFILE_OK) {
        return status;
    }
    uint8_t *at = put_marker(out->data, BEGIN, label);
    for (size_t done = 0; done < der->len; done += LINE_BYTES) {
        size_t left = der->len - done;
        at += EVP_EncodeBlock(at, der->data + done, left < LINE_BYTES ? (int)left : LINE_BYTES);
        *at++ = '\n';
    }
    put_marker(at, END, label);
    return KEYFILE_OK;
}
