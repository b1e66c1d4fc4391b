/* Reads a signature file, and explains one of the wrong length. */
#include "keyfile_parts.h"

static keyfile_status wrong_length(keyfile_context *context, const keyfile_key *key, size_t len) {
    const char *name = keyfile_algorithm_name(key);
    const pqov_alg *other = keyfile_other_round(key->alg);
    if (other != NULL && len == pqov_signature_bytes(other)) {
        return FAIL(context, key->round_assumed ? KEYFILE_NEEDS_ALGORITHM : KEYFILE_WRONG_ALGORITHM,
                    "%zu bytes is a signature of the other round, %s, but the key %s %s", len,
                    pqov_alg_name(other), key->round_assumed ? "names no round and was read as" : "is", name);
    }
    for (size_t i = 0; (other = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        if (len == pqov_signature_bytes(other)) {
            return FAIL(context, KEYFILE_WRONG_ALGORITHM,
                        "%zu bytes is the length of a %.*s signature, but the key is %s", len,
                        keyfile_set_name_length(other), pqov_alg_name(other), name);
        }
    }
    size_t expected = keyfile_signature_bytes(key);
    return FAIL(context, KEYFILE_DAMAGED, "%s: %zu bytes, but a %s signature has %zu",
                len == 0         ? "empty"
                : len < expected ? "truncated"
                                 : "too long",
                len, name, expected);
}

/* What a file that is no signature at all is instead, or NULL. */
static const char *other_contents(const uint8_t *file, size_t len, const keyfile_bytes *decoded,
                                  int was_text) {
    const char *name = keyfile_foreign_format(file, len);
    if (name == NULL && was_text) {
        name = keyfile_foreign_format(decoded->data, decoded->len);
    }
    if (name != NULL || was_text) {
        return name;
    }
    if (keyfile_has_pem(decoded) || keyfile_starts_like_ours(file, len)) {
        return "a key or another file in PEM or DER";
    }
    size_t printable = 0;
    while (printable < len && file[printable] <= '~' &&
           (file[printable] >= ' ' || keyfile_space_at(file + printable, 1))) {
        printable++;
    }
    return printable == len ? "text that is neither hex nor base64" : NULL;
}

static keyfile_status decode(keyfile_context *context, keyfile_bytes *out, const keyfile_key *key,
                             const uint8_t *file, size_t len) {
    int was_text = 0;
    keyfile_status status = keyfile_from_text(context, out, &was_text, file, len);
    if (status == KEYFILE_OK && out->len != keyfile_signature_bytes(key)) {
        const char *other = other_contents(file, len, out, was_text);
        status = other != NULL ? FAIL(context, KEYFILE_FOREIGN, "%s, " NOT_OURS("signature"), other)
                               : wrong_length(context, key, out->len);
        keyfile_bytes_clear(out);
    }
    return status;
}

keyfile_status keyfile_read_signature(keyfile_context *context, keyfile_bytes *out, const keyfile_key *key,
                                      const uint8_t *file, size_t len) {
    *out = (keyfile_bytes){0};
    if (len > KEYFILE_MAX_SIGNATURE_BYTES) {
        return FAIL(context, KEYFILE_REFUSED, "too large for a signature: above 64 KiB");
    }
    /* The readers go over the bytes several times, and the caller's may change meanwhile. */
    keyfile_bytes copy;
    keyfile_status status = keyfile_bytes_new(context, &copy, file, len);
    if (status == KEYFILE_OK) {
        status = decode(context, out, key, copy.data, len);
    }
    keyfile_bytes_clear(&copy);
    return status;
}
