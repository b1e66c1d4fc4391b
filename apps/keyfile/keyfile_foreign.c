/* Names the files of other software that get mistaken for ours. It decides a message, never what is read. */
#include "keyfile_parts.h"

#include <openssl/crypto.h>
#include <string.h>

/* Room for every mark below, in UTF-16 and after some blank lines. */
enum { HEAD_BYTES = 256 };

static const struct {
    const char *start, *name;
} marks[] = {
    {"-----BEGIN SSH SIGNATURE", "an SSH signature"},
    {"SSHSIG", "an SSH signature"},
    {"-----BEGIN OPENSSH PRIVATE KEY", "an SSH key"},
    {"---- BEGIN SSH2", "an SSH key"},
    {"ssh-", "an SSH key"},
    {"sk-ssh-", "an SSH key"},
    {"ecdsa-sha2-", "an SSH key"},
    {"sk-ecdsa-sha2-", "an SSH key"},
    {"PuTTY-User-Key-File", "a PuTTY key"},
    {"untrusted comment:", "a minisign or signify file"},
    {"-----BEGIN PGP", "an OpenPGP file"},
    {"AGE-SECRET-KEY-", "an age key"},
    {"age1", "an age key"},
    {"-----BEGIN PKCS7", "a CMS or PKCS#7 file"},
    {"-----BEGIN CMS", "a CMS or PKCS#7 file"},
    {"-----BEGIN CERTIFICATE REQUEST", "a certificate request"},
    {"-----BEGIN NEW CERTIFICATE REQUEST", "a certificate request"},
    {"\xfe\xed\xfe\xed", "a Java keystore"},
    {"\x1f\x8b\x08", "a gzip file"},
    {"PK\3\4", "a zip file"},
    {"<!DOCTYPE", "a web page"},
    {"<!doctype", "a web page"},
    {"<html", "a web page"},
    {"version https://git-lfs", "a Git LFS pointer"},
};

static int starts_with(const uint8_t *bytes, size_t len, const char *start) {
    return len >= strlen(start) && CRYPTO_memcmp(bytes, start, strlen(start)) == 0;
}

static size_t after_spaces(const keyfile_bytes *text, size_t at) {
    for (size_t space = 1; at < text->len && space > 0; at += space) {
        space = keyfile_space_at(text->data + at, text->len - at);
    }
    return at;
}

static const char *by_mark(const keyfile_bytes *text) {
    size_t at = after_spaces(text, 0);
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        if (starts_with(text->data + at, text->len - at, marks[i].start)) {
            return marks[i].name;
        }
    }
    if (at < text->len && text->data[at] == '{') {
        at = after_spaces(text, at + 1);
        return at < text->len && text->data[at] == '"' ? "JSON, such as a JWK or a Sigstore bundle" : NULL;
    }
    return NULL;
}

/* Goes by the first fields, inside one SEQUENCE or two. */
static const char *by_asn1(const uint8_t *file, size_t len) {
    static const char pkcs7[] = "\6\x09\x2a\x86\x48\x86\xf7\x0d\1\7";
    const uint8_t *at = file, *end = file + len;
    int depth = 0;
    for (; depth < 2 && end - at >= 2 && at[0] == 0x30; depth++) {
        size_t header = 2 + (size_t)(at[1] & 0x80 ? at[1] & 0x7f : 0);
        at = header < (size_t)(end - at) ? at + header : end;
    }
    size_t left = (size_t)(end - at);
    if (depth == 1 && starts_with(at, left, pkcs7)) {
        return "a CMS or PKCS#7 file";
    }
    if (depth == 1 && starts_with(at, left, "\2\1\3\x30")) {
        return "a PKCS#12 file ('openssl pkcs12' takes keys out of one)";
    }
    /* Version 0, and then a name where a certificate with serial number 0 has an algorithm. */
    if (depth == 2 && left > 6 && CRYPTO_memcmp(at, "\2\1\0\x30", 4) == 0 && at[5] != V_ASN1_OBJECT) {
        return "a certificate request";
    }
    /* Two INTEGERs, of which the first is too long for a version. */
    if (depth == 1 && left > 2 && at[0] == V_ASN1_INTEGER && at[1] >= 16 && left > at[1] + 4U &&
        at[at[1] + 2] == V_ASN1_INTEGER && left == at[1] + 4U + at[at[1] + 3]) {
        return "an ECDSA or DSA signature";
    }
    return NULL;
}

/* RFC 9580, 4.2: a signature packet that fills the file, in the legacy framing or the current one. */
static int is_openpgp_signature(const uint8_t *file, size_t len) {
    if (len < 4) {
        return 0;
    }
    size_t one = file[1], two = one << 8 | file[2];
    return (file[0] == 0x88 && len == 2 + one) || (file[0] == 0x89 && len == 3 + two) ||
           (file[0] == 0xc2 && len == (one < 192 ? 2 + one : 3 + two - (192 << 8) + 192));
}

const char *keyfile_foreign_format(const uint8_t *file, size_t len) {
    keyfile_bytes head;
    if (len == 0 || keyfile_to_utf8(&(keyfile_context){0}, &head, file,
                                    len < HEAD_BYTES ? len : HEAD_BYTES) != KEYFILE_OK) {
        return NULL;
    }
    const char *name = by_mark(&head);
    keyfile_bytes_clear(&head);
    return name != NULL                      ? name
           : is_openpgp_signature(file, len) ? "an OpenPGP signature"
                                             : by_asn1(file, len);
}
