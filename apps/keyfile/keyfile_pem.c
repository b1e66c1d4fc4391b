/* Picks a PEM block out of untidy text and lays it out afresh for OpenSSL, and writes PEM. */
#include "keyfile_parts.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <string.h>

#define BEGIN "-----BEGIN "
#define END "-----END "
#define DASHES "-----"
#define FIND(from, to, word) keyfile_find(from, (size_t)((to) - (from)), word, sizeof(word) - 1)

enum { MAX_LABEL = 40, LINE_WIDTH = 64 };

typedef struct {
    char label[MAX_LABEL + 1];
    const uint8_t *body;
} pem_block;

int keyfile_has_pem(const keyfile_bytes *text) {
    return FIND(text->data, text->data + text->len, BEGIN) != NULL;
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

/* KEYFILE_EITHER for a label that holds no UOV key. */
static keyfile_kind kind_of(const char *label) {
    if (strcmp(label, PEM_STRING_PKCS8INF) == 0 || strcmp(label, PEM_STRING_PKCS8) == 0) {
        return KEYFILE_SECRET;
    }
    return strcmp(label, PEM_STRING_PUBLIC) == 0 || strcmp(label, PEM_STRING_X509) == 0 ? KEYFILE_PUBLIC
                                                                                        : KEYFILE_EITHER;
}

static uint8_t *put_marker(uint8_t *out, const char *marker, const char *label) {
    const char *words[] = {"\n", marker, label, DASHES "\n"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        for (const char *c = words[i]; *c != '\0'; c++) {
            *out++ = (uint8_t)*c;
        }
    }
    return out;
}

/* Returns the length, which is at most tidy_room. A '>' is how mail quotes a line. */
static size_t tidy(uint8_t *out, const char *label, const uint8_t *body, size_t len) {
    uint8_t *at = put_marker(out, BEGIN, label);
    for (size_t i = 0, column = 0; i < len;) {
        size_t space = body[i] == '>' ? 1 : keyfile_space_at(body + i, len - i);
        if (space == 0) {
            if (column++ == LINE_WIDTH) {
                *at++ = '\n';
                column = 1;
            }
            *at++ = body[i++];
        }
        i += space;
    }
    return (size_t)(put_marker(at, END, label) - out);
}

static size_t tidy_room(size_t len) {
    return len + len / LINE_WIDTH + 2 * (sizeof BEGIN + MAX_LABEL + sizeof DASHES);
}

static keyfile_status decode(keyfile_context *context, keyfile_bytes *out, const pem_block *block,
                             const uint8_t *end) {
    /* Base64 has no dash, so the first one must start the last line. */
    const uint8_t *last_line = FIND(block->body, end, "-");
    if (last_line == NULL || FIND(last_line, end, END) != last_line) {
        return FAIL(context, KEYFILE_DAMAGED,
                    "truncated or damaged: the %s block does not reach its END line", block->label);
    }
    size_t len = (size_t)(last_line - block->body);
    keyfile_bytes text;
    keyfile_status status = keyfile_bytes_new(context, &text, NULL, tidy_room(len));
    if (status != KEYFILE_OK) {
        return status;
    }
    BIO *source = BIO_new_mem_buf(text.data, (int)tidy(text.data, block->label, block->body, len));
    char *label = NULL, *header = NULL;
    uint8_t *der = NULL;
    long der_len = 0;
    int decoded = source != NULL && PEM_read_bio_ex(source, &label, &header, &der, &der_len, PEM_FLAG_SECURE);
    keyfile_bytes_clear(&text);
    if (decoded) {
        status = keyfile_bytes_new(context, out, der, (size_t)der_len);
        OPENSSL_secure_free(label);
        OPENSSL_secure_free(header);
        OPENSSL_secure_clear_free(der, (size_t)der_len);
    } else {
        status = source == NULL
                     ? NO_MEMORY(context)
                     : FAIL(context, KEYFILE_DAMAGED, "the base64 of the %s block is damaged", block->label);
    }
    BIO_free(source);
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
               ? FAIL(context, KEYFILE_NOT_UOV, "not a UOV key: its PEM block is %s", foreign.label)
               : FAIL(context, KEYFILE_DAMAGED, "truncated or damaged: the BEGIN line is incomplete");
}

static int begins_on_own_line(const pem_block *block, const keyfile_bytes *text) {
    const uint8_t *begin = block->body - strlen(BEGIN DASHES) - strlen(block->label);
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

keyfile_status keyfile_to_pem(keyfile_context *context, keyfile_bytes *out, const keyfile_bytes *der,
                              const char *label) {
    *out = (keyfile_bytes){0};
    ERR_set_mark();
    /* A memory BIO wipes what it outgrows and frees. */
    BIO *sink = BIO_new(BIO_s_mem());
    char *text = NULL;
    long len = sink != NULL && PEM_write_bio(sink, label, "", der->data, (long)der->len) > 0
                   ? BIO_get_mem_data(sink, &text)
                   : 0;
    keyfile_status status = len > 0 ? keyfile_bytes_new(context, out, text, (size_t)len) : NO_MEMORY(context);
    BIO_free(sink);
    ERR_pop_to_mark();
    return status;
}
