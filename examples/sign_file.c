/* Generates a key, signs a file of any size, verifies it, and shows that a changed copy is refused.
 *
 *     cc sign_file.c -lpqov && ./a.out FILE [ALGORITHM] */
#include <pqov.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void require(pqov_status status, const char *step) {
    if (status != PQOV_OK) {
        fprintf(stderr, "%s: %s\n", step, pqov_strerror(status));
        exit(EXIT_FAILURE);
    }
}

static double microseconds(void) {
    struct timespec now;
    return timespec_get(&now, TIME_UTC) ? (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3 : 0;
}

/* Feeds the file to a new stream, a piece at a time. */
static pqov_stream *read_message(const char *path, unsigned long long *size) {
    static uint8_t piece[65536];
    pqov_stream *message;
    require(pqov_stream_init(&message), "starting the message");

    FILE *file = fopen(path, "rb");
    *size = 0;
    for (size_t len; file != NULL && (len = fread(piece, 1, sizeof piece, file)) > 0; *size += len) {
        require(pqov_stream_update(message, piece, len), "hashing");
    }
    if (file == NULL || ferror(file) || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return message;
}

int main(int argc, char **argv) {
    const pqov_alg *alg = pqov_alg_by_name(argc == 3 ? argv[2] : "uov-Is-pkc-skc");
    if (argc < 2 || argc > 3 || alg == NULL) {
        fprintf(stderr, "usage: sign_file FILE [ALGORITHM, such as uov-Is-pkc-skc]\n");
        return EXIT_FAILURE;
    }
    size_t pk_len = pqov_public_key_bytes(alg);
    size_t sk_len = pqov_secret_key_bytes(alg);
    size_t sig_len = pqov_signature_bytes(alg);
    uint8_t *pk = malloc(pk_len);
    uint8_t *sk = malloc(sk_len);
    uint8_t *sig = malloc(sig_len);
    require(pk != NULL && sk != NULL && sig != NULL ? PQOV_OK : PQOV_ERR_MEMORY, "allocating");

    unsigned long long size;
    pqov_stream *message = read_message(argv[1], &size);
    printf("algorithm     %s\nbackend       %s\nfile          %s, %llu bytes\n", pqov_alg_name(alg),
           pqov_backend(), argv[1], size);

    double start = microseconds();
    require(pqov_keypair(alg, pk, pk_len, sk, sk_len), "generating a key");
    double generated = microseconds();
    require(pqov_sign_final(alg, sig, sig_len, message, sk, sk_len), "signing");
    double signed_at = microseconds();
    require(pqov_verify_final(alg, sig, sig_len, message, pk, pk_len), "verifying");
    double verified = microseconds();

    printf("key pair      public %zu bytes, secret %zu bytes, in %.0f us\n", pk_len, sk_len,
           generated - start);
    printf("signature     %zu bytes, in %.0f us\n", sig_len, signed_at - generated);
    printf("verification  valid, in %.0f us (first calls, with cold caches)\n", verified - signed_at);

    require(pqov_stream_update(message, (const uint8_t *)"!", 1), "changing the message");
    int refused = pqov_verify_final(alg, sig, sig_len, message, pk, pk_len) == PQOV_ERR_SIGNATURE;
    printf("changed copy  %s\n", refused ? "refused" : "NOT REFUSED");

    /* A plain memset before free may be optimised away. */
    for (size_t i = 0; i < sk_len; i++) {
        ((volatile uint8_t *)sk)[i] = 0;
    }
    pqov_stream_free(message);
    free(sig);
    free(sk);
    free(pk);
    return refused ? EXIT_SUCCESS : EXIT_FAILURE;
}
