/* The key that other software shows for a file of several PEM blocks must be the key that we use. */
#include "keyfile_parts.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <string.h>

enum { PUBLIC_KEY_LABEL, LABELS = 4 };
static const char *const labels[LABELS] = {PEM_STRING_PUBLIC, PEM_STRING_X509, PEM_STRING_X509_OLD,
                                           PEM_STRING_X509_TRUSTED};

/* What OpenSSL makes of the first block of a label. */
typedef enum { UNSEEN, TAKEN, PASSED_OVER } verdict;

static int holds(const keyfile_key *key, const uint8_t *der, size_t len) {
    keyfile_context as_ours = {.alg = key->alg, .takes_standard = key->standard != NULL};
    keyfile_key rival = {0};
    /* A TRUSTED CERTIFICATE has settings after the certificate. */
    size_t whole = keyfile_sequence_bytes(der, len);
    len = whole < len ? whole : len;
    keyfile_status status = keyfile_is_certificate(der, len)
                                ? keyfile_decode_certificate(&as_ours, &rival, der, len)
                                : keyfile_decode_public(&as_ours, &rival, der, len);
    int same = status == KEYFILE_OK && rival.alg == key->alg && rival.standard == key->standard &&
               memcmp(rival.pk, key->pk, keyfile_public_bytes(key)) == 0;
    keyfile_key_clear(&rival);
    return same;
}

/* A lenient reader takes the first block of the one label that it wants, and passes over quoted ones. */
static keyfile_status check_first(keyfile_context *context, const keyfile_key *key, const char *label,
                                  const keyfile_bytes *text) {
    keyfile_bytes der;
    keyfile_status status = keyfile_rival_pem(context, &der, label, text);
    if (status == KEYFILE_OK && der.data != NULL && !holds(key, der.data, der.len)) {
        status = FAIL(context, KEYFILE_DAMAGED, "ambiguous: a %s block in it has another key; keep only one",
                      label);
    }
    keyfile_bytes_clear(&der);
    return status;
}

/* For DER that holds our key, which limits the cost of X509. */
static int openssl_parses(size_t label, const uint8_t *der, size_t len) {
    if (keyfile_sequence_bytes(der, len) != len) {
        return 0;
    }
    if (label == PUBLIC_KEY_LABEL) {
        return !keyfile_is_certificate(der, len);
    }
    X509 *certificate = d2i_X509(NULL, &der, (long)len);
    int parsed = certificate != NULL;
    X509_free(certificate);
    return parsed;
}

static keyfile_status check_next_block(keyfile_context *context, const keyfile_key *key, BIO *source,
                                       verdict verdicts[LABELS]) {
    char *name = NULL, *header = NULL;
    uint8_t *der = NULL;
    long len = 0;
    size_t left = BIO_ctrl_pending(source), label = 0;
    if (!PEM_read_bio(source, &name, &header, &der, &len)) {
        return BIO_ctrl_pending(source) == left ||
                       ERR_GET_REASON(ERR_peek_last_error()) == ERR_R_MALLOC_FAILURE
                   ? NO_MEMORY(context)
                   : KEYFILE_OK;
    }
    while (label < LABELS && strcmp(name, labels[label]) != 0) {
        label++;
    }
    keyfile_status status = KEYFILE_OK;
    if (label < LABELS && verdicts[label] != TAKEN) {
        if (verdicts[label] == UNSEEN && holds(key, der, (size_t)len)) {
            verdicts[label] =
                header[0] == '\0' && openssl_parses(label, der, (size_t)len) ? TAKEN : PASSED_OVER;
        } else {
            status = FAIL(
                context, KEYFILE_DAMAGED,
                "ambiguous: a block in it is malformed, and OpenSSL would take another %s; keep only one",
                name);
        }
    }
    OPENSSL_free(name);
    OPENSSL_free(header);
    OPENSSL_free(der);
    return status;
}

/* OpenSSL silently goes on to the next block after one that it finds malformed, and has its own idea of where
 * a line starts. So its reader is asked, not imitated. */
static keyfile_status check_as_openssl(keyfile_context *context, const keyfile_key *key,
                                       const keyfile_bytes *text) {
    keyfile_bytes harmless;
    keyfile_status status = keyfile_without_secrets(context, &harmless, text);
    BIO *source = status == KEYFILE_OK ? BIO_new_mem_buf(harmless.data, (int)harmless.len) : NULL;
    verdict verdicts[LABELS] = {UNSEEN};
    status = source == NULL ? NO_MEMORY(context) : KEYFILE_OK;
    while (status == KEYFILE_OK && BIO_ctrl_pending(source) > 0) {
        ERR_set_mark();
        status = check_next_block(context, key, source, verdicts);
        ERR_pop_to_mark();
    }
    BIO_free(source);
    keyfile_bytes_clear(&harmless);
    return status;
}

keyfile_status keyfile_check_rivals(keyfile_context *context, const keyfile_key *key,
                                    const keyfile_bytes *text) {
    if (!keyfile_has_several_pem(text)) {
        return KEYFILE_OK;
    }
    keyfile_status status = KEYFILE_OK;
    for (size_t i = 0; i < LABELS && status == KEYFILE_OK; i++) {
        status = check_first(context, key, labels[i], text);
    }
    return status == KEYFILE_OK ? check_as_openssl(context, key, text) : status;
}
