/* sign_with_key_file KEY FILE signs FILE with a key file of the pqov command, and writes FILE.sig. */
#include <pqov_keyfile.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int fail(const char *name, const char *reason) {
    fprintf(stderr, "%s: %s\n", name, reason);
    return 1;
}

/* A stream takes the file a piece at a time, so the file may be of any size. */
static int read_file(pqov_stream *message, const char *path) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return fail(path, strerror(errno));
    }
    uint8_t piece[4096];
    pqov_status status = PQOV_OK;
    for (size_t len; status == PQOV_OK && (len = fread(piece, 1, sizeof piece, file)) > 0;) {
        status = pqov_stream_update(message, piece, len);
    }
    const int unread = ferror(file);
    if (fclose(file) != 0 || unread) {
        return fail(path, strerror(errno));
    }
    return status == PQOV_OK ? 0 : fail(path, pqov_strerror(status));
}

static int write_signature(const char *signed_path, const uint8_t *sig, size_t len) {
    char path[FILENAME_MAX];
    if (snprintf(path, sizeof path, "%s.sig", signed_path) >= (int)sizeof path) {
        return fail(signed_path, "the name is too long");
    }
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return fail(path, strerror(errno));
    }
    const size_t written = fwrite(sig, 1, len, file);
    return fclose(file) == 0 && written == len ? 0 : fail(path, strerror(errno));
}

static int sign_file(pqov_signer *signer, size_t sig_len, const char *path) {
    uint8_t *sig = malloc(sig_len);
    pqov_stream *message = NULL;
    pqov_status status = sig == NULL ? PQOV_ERR_MEMORY : pqov_stream_init(&message);
    int failed = status == PQOV_OK ? read_file(message, path) : fail(path, pqov_strerror(status));
    if (!failed) {
        status = pqov_signer_sign_final(signer, sig, sig_len, message);
        failed = status == PQOV_OK ? write_signature(path, sig, sig_len) : fail(path, pqov_strerror(status));
    }
    pqov_stream_free(message);
    free(sig);
    return failed;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        return fail("usage", "sign_with_key_file KEY FILE");
    }

    /* The key file names its algorithm. The two NULLs accept any algorithm, and give no passphrase. */
    pqov_keyfile_key key;
    char reason[PQOV_KEYFILE_REASON_BYTES];
    if (pqov_keyfile_read(&key, PQOV_KEYFILE_SECRET, argv[1], NULL, NULL, reason) != PQOV_KEYFILE_OK) {
        return fail(argv[1], reason);
    }

    /* The signer has its own copy of the key, so ours can be wiped at once. */
    pqov_signer *signer;
    const size_t sig_len = pqov_signature_bytes(key.alg);
    const pqov_status status = pqov_signer_new(&signer, key.alg, key.sk, key.sk_len, 0);
    pqov_keyfile_free(&key);
    if (status != PQOV_OK) {
        return fail(argv[1], pqov_strerror(status));
    }

    const int failed = sign_file(signer, sig_len, argv[2]);
    pqov_signer_free(signer);
    return failed;
}
