/* verify_file ALGORITHM KEY FILE SIGNATURE checks a signature of the pqov command, with libpqov alone.
 *
 * KEY is a public key as plain bytes, from `pqov pubkey --format raw`. The exit status is 0 only if the
 * signature is valid. */
#include <pqov.h>

#include <stdio.h>
#include <stdlib.h>

static void require(int condition, const char *name, const char *problem) {
    if (!condition) {
        fprintf(stderr, "%s: %s\n", name, problem);
        exit(EXIT_FAILURE);
    }
}

static FILE *open_file(const char *path) {
    FILE *file = fopen(path, "rb");
    require(file != NULL, path, "cannot be opened");
    return file;
}

static void close_file(FILE *file, const char *path) {
    require(!ferror(file) && fclose(file) == 0, path, "cannot be read");
}

static uint8_t *read_exactly(const char *path, size_t len) {
    FILE *file = open_file(path);
    uint8_t *bytes = malloc(len + 1);
    require(bytes != NULL, path, "out of memory");
    const size_t found = fread(bytes, 1, len + 1, file);
    close_file(file, path);
    require(found == len, path, "is not the plain bytes of this algorithm: its size is wrong");
    return bytes;
}

int main(int argc, char **argv) {
    require(argc == 5, "usage", "verify_file ALGORITHM KEY FILE SIGNATURE");
    const pqov_alg *alg = pqov_alg_by_name(argv[1]);
    require(alg != NULL, argv[1], "is not an algorithm of this build");
    uint8_t *pk = read_exactly(argv[2], pqov_public_key_bytes(alg));
    uint8_t *sig = read_exactly(argv[4], pqov_signature_bytes(alg));

    pqov_stream *message;
    pqov_status status = pqov_stream_init(&message);
    FILE *file = open_file(argv[3]);
    uint8_t piece[4096];
    for (size_t len; status == PQOV_OK && (len = fread(piece, 1, sizeof piece, file)) > 0;) {
        status = pqov_stream_update(message, piece, len);
    }
    close_file(file, argv[3]);
    if (status == PQOV_OK) {
        status =
            pqov_verify_final(alg, sig, pqov_signature_bytes(alg), message, pk, pqov_public_key_bytes(alg));
    }
    pqov_stream_free(message);
    free(sig);
    free(pk);
    require(status == PQOV_OK, argv[3], pqov_strerror(status));
    printf("%s: valid\n", argv[3]);
    return EXIT_SUCCESS;
}
