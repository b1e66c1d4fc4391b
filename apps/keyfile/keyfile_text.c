/* Text as people have it: byte-order marks, UTF-16, hex and base64. */
#include "keyfile_parts.h"

#include <openssl/evp.h>
#include <string.h>

typedef enum { NOT_UTF16, LITTLE_END, BIG_END } utf16_order;

/* Without a mark, UTF-16 shows in its first two characters, which are ASCII in any file of ours. */
static utf16_order utf16_order_of(const uint8_t *file, size_t len) {
    if (len >= 2 && file[0] + file[1] == 0xff + 0xfe) {
        return file[0] == 0xff ? LITTLE_END : BIG_END;
    }
    if (len >= 4 && (file[0] == 0) == (file[2] == 0) && (file[1] == 0) == (file[3] == 0) &&
        (file[0] == 0) != (file[1] == 0)) {
        return file[1] == 0 ? LITTLE_END : BIG_END;
    }
    return NOT_UTF16;
}

static uint32_t unit_at(const uint8_t *at, utf16_order order) {
    return (uint32_t)at[order == LITTLE_END] << 8 | at[order == BIG_END];
}

/* Returns the length, which is at most 3 bytes for every 2. */
static size_t from_utf16(uint8_t *out, const uint8_t *file, size_t len, utf16_order order) {
    size_t used = 0;
    for (size_t i = unit_at(file, order) == 0xfeff ? 2 : 0; i + 2 <= len; i += 2) {
        uint32_t c = unit_at(file + i, order);
        uint32_t next = i + 4 <= len ? unit_at(file + i + 2, order) : 0;
        if (c >> 10 == 0x36 && next >> 10 == 0x37) {
            i += 2;
            c = 0x10000 + ((c & 0x3ff) << 10 | (next & 0x3ff));
        }
        used += (size_t)UTF8_putc(out + used, 4, c >> 11 == 0x1b ? 0xfffd : c);
    }
    return used;
}

static size_t utf8_mark_bytes(const uint8_t *file, size_t len) {
    return len >= 3 && memcmp(file, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

keyfile_status keyfile_to_utf8(keyfile_context *context, keyfile_bytes *out, const uint8_t *file,
                               size_t len) {
    utf16_order order = utf16_order_of(file, len);
    if (order == NOT_UTF16) {
        size_t mark = utf8_mark_bytes(file, len);
        return keyfile_bytes_new(context, out, len > 0 ? file + mark : NULL, len - mark);
    }
    keyfile_status status = keyfile_bytes_new(context, out, NULL, len / 2 * 3);
    if (status == KEYFILE_OK) {
        out->len = from_utf16(out->data, file, len, order);
    }
    return status;
}

keyfile_status keyfile_view_as_utf8(keyfile_context *context, keyfile_bytes *view, keyfile_bytes *converted,
                                    const uint8_t *file, size_t len) {
    *converted = (keyfile_bytes){0};
    if (utf16_order_of(file, len) == NOT_UTF16) {
        size_t mark = utf8_mark_bytes(file, len);
        *view = (keyfile_bytes){(uint8_t *)file + mark, len - mark};
        return KEYFILE_OK;
    }
    keyfile_status status = keyfile_to_utf8(context, converted, file, len);
    *view = *converted;
    return status;
}

size_t keyfile_space_at(const uint8_t *text, size_t len) {
    if (text[0] <= ' ') {
        /* 0x1a ends a file in DOS. */
        return text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r') || text[0] == 0x1a;
    }
    /* A no-break space, from a web page. */
    return len >= 2 && text[0] == 0xc2 && text[1] == 0xa0 ? 2 : 0;
}

static unsigned between(uint8_t c, uint8_t low, uint8_t high) {
    return (uint8_t)(c - low) <= high - low;
}

unsigned keyfile_is_base64_digit(uint8_t c) {
    return between(c, '/', '9') | between(c | 32, 'a', 'z') | (c == '+');
}

int keyfile_has_binary(const keyfile_bytes *text) {
    uint8_t found = 0;
    for (size_t i = 0; i < text->len; i++) {
        found |= (uint8_t)(text->data[i] - V_ASN1_BOOLEAN) < V_ASN1_OBJECT;
    }
    return found;
}

/* Drops white space in place, and returns the length left. */
static size_t squeeze(uint8_t *text, size_t len) {
    size_t used = 0;
    for (size_t i = 0; i < len;) {
        size_t space = keyfile_space_at(text + i, len - i);
        if (space == 0) {
            text[used++] = text[i++];
        }
        i += space;
    }
    return used;
}

/* Digits may follow "0x" and be parted by colons, as `openssl pkey -text` prints them. */
static keyfile_status from_hex(keyfile_context *context, keyfile_bytes *out, const uint8_t *text,
                               size_t len) {
    size_t digits = 0;
    for (size_t i = 0; i < len; i++) {
        digits += text[i] != ':';
    }
    if (digits % 2 != 0) {
        return FAIL(context, KEYFILE_DAMAGED, "truncated or damaged: an odd number of hex digits");
    }
    keyfile_status status = keyfile_bytes_new(context, out, NULL, digits / 2);
    for (size_t i = 0, n = 0; status == KEYFILE_OK && i < len; i++) {
        if (text[i] != ':') {
            unsigned value = (text[i] & 15U) + 9 * (text[i] >> 6U);
            out->data[n / 2] = (uint8_t)(n % 2 == 0 ? value << 4 : out->data[n / 2] | value);
            n++;
        }
    }
    return status;
}

/* text has no padding. */
static keyfile_status from_base64(keyfile_context *context, keyfile_bytes *out, const uint8_t *text,
                                  size_t len) {
    if (len % 4 == 1) {
        return FAIL(context, KEYFILE_DAMAGED, "truncated or damaged: the base64 stops inside a byte");
    }
    size_t whole = len / 4 * 4;
    keyfile_status status = keyfile_bytes_new(context, out, NULL, len * 3 / 4);
    if (status == KEYFILE_OK) {
        uint8_t last[4] = {'A', 'A', 'A', 'A'}, decoded[3];
        memcpy(last, text + whole, len - whole);
        if (EVP_DecodeBlock(out->data, text, (int)whole) < 0 || EVP_DecodeBlock(decoded, last, 4) < 0) {
            keyfile_bytes_clear(out);
            status = FAIL(context, KEYFILE_DAMAGED, "the base64 is damaged");
        } else {
            memcpy(out->data + whole / 4 * 3, decoded, out->len - whole / 4 * 3);
        }
        OPENSSL_cleanse(last, sizeof last);
        OPENSSL_cleanse(decoded, sizeof decoded);
    }
    return status;
}

keyfile_status keyfile_from_text(keyfile_context *context, keyfile_bytes *out, int *was_text,
                                 const uint8_t *file, size_t len) {
    *out = (keyfile_bytes){0};
    keyfile_bytes text;
    keyfile_status status = keyfile_to_utf8(context, &text, file, len);
    if (status != KEYFILE_OK) {
        return status;
    }
    size_t end = squeeze(text.data, text.len), unpadded = end;
    while (unpadded > 0 && end - unpadded < 2 && text.data[unpadded - 1] == '=') {
        unpadded--;
    }
    size_t start = end >= 2 && ((text.data[0] == '0') & (text.data[1] == 'x')) ? 2 : 0;
    unsigned hex = unpadded == end, base64 = 1;
    for (size_t i = 0; i < unpadded; i++) {
        uint8_t c = text.data[i];
        hex &= (i < start) | between(c, '0', ':') | between(c | 32, 'a', 'f');
        base64 &= keyfile_is_base64_digit(c);
    }
    /* Random bytes of the shortest length, a seed's, pass for text with a chance below 2^-58. */
    *was_text = hex || base64;
    status = hex      ? from_hex(context, out, text.data + start, end - start)
             : base64 ? from_base64(context, out, text.data, unpadded)
                      : keyfile_bytes_new(context, out, file, len);
    keyfile_bytes_clear(&text);
    return status;
}

keyfile_status keyfile_to_hex(keyfile_context *context, keyfile_bytes *out, const uint8_t *bytes,
                              size_t len) {
    keyfile_status status = keyfile_bytes_new(context, out, NULL, 2 * len + 1);
    if (status == KEYFILE_OK) {
        for (size_t i = 0; i < 2 * len; i++) {
            /* No table and no branch, since the bytes may be secret. */
            unsigned value = bytes[i / 2] >> (i % 2 == 0 ? 4 : 0) & 15;
            out->data[i] = (uint8_t)('0' + value + ((9 - value) >> 8 & ('a' - '0' - 10)));
        }
        out->data[2 * len] = '\n';
    }
    return status;
}

keyfile_status keyfile_to_base64(keyfile_context *context, keyfile_bytes *out, const uint8_t *bytes,
                                 size_t len) {
    keyfile_status status = keyfile_bytes_new(context, out, NULL, (len + 2) / 3 * 4 + 1);
    if (status == KEYFILE_OK) {
        out->data[EVP_EncodeBlock(out->data, bytes, (int)len)] = '\n';
    }
    return status;
}
