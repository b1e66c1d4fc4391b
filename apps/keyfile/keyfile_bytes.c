/* Buffers that are wiped when freed, reasons for failures, and the way in and out of OpenSSL's ASN.1. */
#include "keyfile_parts.h"

#include <openssl/crypto.h>
#include <openssl/err.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void keyfile_explain(keyfile_context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->reason, sizeof context->reason, format, arguments);
    va_end(arguments);
    /* Some reasons quote the file. */
    for (char *c = context->reason; *c != '\0'; c++) {
        if (*c < ' ' || *c > '~') {
            *c = '?';
        }
    }
}

keyfile_status keyfile_bytes_new(keyfile_context *context, keyfile_bytes *out, const void *source,
                                 size_t len) {
    *out = (keyfile_bytes){OPENSSL_malloc(len > 0 ? len : 1), 0};
    if (out->data == NULL) {
        return NO_MEMORY(context);
    }
    if (source != NULL) {
        memcpy(out->data, source, len);
    }
    out->len = len;
    return KEYFILE_OK;
}

void keyfile_bytes_clear(keyfile_bytes *bytes) {
    OPENSSL_clear_free(bytes->data, bytes->len);
    *bytes = (keyfile_bytes){0};
}

const uint8_t *keyfile_find(const uint8_t *bytes, size_t len, const void *pattern, size_t pattern_len) {
    for (size_t i = 0; i + pattern_len <= len; i++) {
        const uint8_t *first = memchr(bytes + i, *(const uint8_t *)pattern, len - pattern_len - i + 1);
        if (first == NULL || memcmp(first, pattern, pattern_len) == 0) {
            return first;
        }
        i = (size_t)(first - bytes);
    }
    return NULL;
}

void *keyfile_parse(const ASN1_ITEM *item, const uint8_t *der, size_t len) {
    if (len == 0 || len > KEYFILE_MAX_KEY_BYTES) {
        return NULL;
    }
    const uint8_t *end = der;
    ERR_set_mark();
    ASN1_VALUE *value = ASN1_item_d2i(NULL, &end, (long)len, item);
    if (value != NULL && end != der + len) {
        ASN1_item_free(value, item);
        value = NULL;
    }
    ERR_pop_to_mark();
    return value;
}

keyfile_status keyfile_serialise(keyfile_context *context, keyfile_bytes *out, const ASN1_ITEM *item,
                                 const void *value) {
    *out = (keyfile_bytes){0};
    int len = ASN1_item_i2d(value, &out->data, item);
    if (len <= 0) {
        return NO_MEMORY(context);
    }
    out->len = (size_t)len;
    return KEYFILE_OK;
}
