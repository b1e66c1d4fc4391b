/* A key as text, in the layout of OpenSSL's own. */
#include "provider.h"

#include <openssl/bio.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <string.h>

enum { BYTES_A_LINE = 15, INDENT = 4 };

int provider_write(const provider *self, BIO *out, const void *bytes, size_t len) {
    size_t total = 0, written = 0;
    while (total < len && BIO_write_ex(out, (const char *)bytes + total, len - total, &written) &&
           written > 0) {
        total += written;
    }
    return total == len || RAISE(self, REASON_NOT_WRITTEN, "the output took %zu of %zu bytes", total, len);
}

/* The digits come from the key-file module, where no address depends on them. */
static int print_bytes(const provider *self, BIO *out, const char *label, const uint8_t *bytes, size_t len) {
    keyfile_context context = {0};
    keyfile_bytes hex;
    if (keyfile_to_hex(&context, &hex, bytes, len) != KEYFILE_OK) {
        return RAISE(self, REASON_FAILED, "%s", context.reason);
    }
    char line[INDENT + 3 * BYTES_A_LINE + 1];
    memset(line, ' ', INDENT);
    int done = provider_write(self, out, label, strlen(label));
    for (size_t i = 0; done && i < len;) {
        size_t used = INDENT;
        for (size_t column = 0; column < BYTES_A_LINE && i < len; column++, i++, used += 3) {
            memcpy(line + used, hex.data + 2 * i, 2);
            line[used + 2] = ':';
        }
        used -= i == len;
        line[used] = '\n';
        done = provider_write(self, out, line, used + 1);
    }
    OPENSSL_cleanse(line, sizeof line);
    keyfile_bytes_clear(&hex);
    return done;
}

int provider_print(BIO *out, const provider_key *key, int selection) {
    const provider *self = key->type->owner;
    const keyfile_key *pair = &key->pair;
    int secret = selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY && pair->sk != NULL;
    const char *caveat = keyfile_caveat(pair->alg);
    char head[384], standing[160] = "";
    if (caveat != NULL) {
        snprintf(standing, sizeof standing, "%s: %s\n", pqov_alg_standing(pair->alg), caveat);
    }
    snprintf(head, sizeof head, "%s %s-Key:\nsecurity: %d bits%s\n%s%s", pqov_alg_name(pair->alg),
             secret ? "Private" : "Public", provider_security_bits(pair->alg),
             pqov_alg_meets_level(pair->alg) ? "" : " (weakened: use round 3 for new keys)", standing,
             pair->round_assumed ? "round: assumed from the OID, since both rounds fit\n" : "");
    return provider_write(self, out, head, strlen(head)) &&
           (!secret || print_bytes(self, out, "priv:\n", pair->sk, pqov_secret_key_bytes(pair->alg))) &&
           (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) ||
            print_bytes(self, out, "pub:\n", pair->pk, pqov_public_key_bytes(pair->alg)));
}
