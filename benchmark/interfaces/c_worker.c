/* The worker for the bare C calls and for the provider, as its first argument chooses. compare.py says what a
 * worker does. Whatever it loads lasts until it exits. */
#include "pqov_keyfile.h"

#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/provider.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum { MAX_MESSAGES = 64, MAX_SIGNATURE_BYTES = 1024 };

static size_t count, msg_lens[MAX_MESSAGES], sig_len, pem_len;
static const uint8_t *msgs[MAX_MESSAGES], *pem;
static uint8_t given[MAX_MESSAGES * MAX_SIGNATURE_BYTES], made[sizeof given];
static pqov_signer *signer;
static pqov_verifier *verifier;
static EVP_PKEY_CTX *signing, *verifying;

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

static uint8_t *contents(const char *path, size_t *len) {
    struct stat about;
    FILE *file = fopen(path, "rb");
    require(file != NULL && stat(path, &about) == 0, path);
    *len = (size_t)about.st_size;
    uint8_t *bytes = malloc(*len);
    require(bytes != NULL && fread(bytes, 1, *len, file) == *len && fclose(file) == 0, path);
    return bytes;
}

/* Each operation takes the index of a message, and returns whether it succeeded. */

static int sign(size_t i) {
    return pqov_signer_sign(signer, made, sig_len, msgs[i], msg_lens[i]) == PQOV_OK;
}

static int verify(size_t i) {
    return pqov_verifier_verify(verifier, given + i * sig_len, sig_len, msgs[i], msg_lens[i]) == PQOV_OK;
}

static int sign_many(size_t i) {
    return i > 0 || pqov_signer_sign_many(signer, made, count * sig_len, msgs, msg_lens, count) == PQOV_OK;
}

static int verify_many(size_t i) {
    return i > 0 || pqov_verifier_verify_many(verifier, made, given, count * sig_len, msgs, msg_lens,
                                              count) == PQOV_OK;
}

static int load(size_t i) {
    (void)i;
    pqov_keyfile_key key;
    pqov_keyfile_status status =
        pqov_keyfile_parse(&key, PQOV_KEYFILE_PUBLIC, pem, pem_len, NULL, NULL, NULL);
    pqov_keyfile_free(&key);
    return status == PQOV_KEYFILE_OK;
}

static int provider_sign(size_t i) {
    size_t len = sig_len;
    return EVP_PKEY_sign(signing, made, &len, msgs[i], msg_lens[i]) == 1;
}

static int provider_verify(size_t i) {
    return EVP_PKEY_verify(verifying, given + i * sig_len, sig_len, msgs[i], msg_lens[i]) == 1;
}

static EVP_PKEY *provider_public_key(void) {
    BIO *source = BIO_new_mem_buf(pem, (int)pem_len);
    EVP_PKEY *key = source != NULL ? PEM_read_bio_PUBKEY(source, NULL, NULL, NULL) : NULL;
    BIO_free(source);
    return key;
}

static int provider_load(size_t i) {
    (void)i;
    EVP_PKEY *key = provider_public_key();
    int loaded = key != NULL;
    EVP_PKEY_free(key);
    return loaded;
}

typedef int operation(size_t i);

static operation *find(const char *name, int through_provider) {
    static const struct {
        const char *name;
        operation *library, *provider;
    } all[] = {
        {"sign", sign, provider_sign},   {"verify", verify, provider_verify},
        {"sign-many", sign_many, NULL},  {"verify-many", verify_many, NULL},
        {"sign-with-token", sign, NULL}, {"load-public-pem", load, provider_load},
    };
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        if (strcmp(name, all[i].name) == 0) {
            return through_provider ? all[i].provider : all[i].library;
        }
    }
    return NULL;
}

static void prepare_library(void) {
    pqov_keyfile_key key;
    require(pqov_keyfile_read(&key, PQOV_KEYFILE_SECRET, "k.key", NULL, NULL, NULL) == PQOV_KEYFILE_OK &&
                pqov_signer_new(&signer, key.alg, key.sk, key.sk_len, 0) == PQOV_OK &&
                pqov_verifier_new(&verifier, key.alg, key.pk, key.pk_len, 0) == PQOV_OK,
            "k.key");
    pqov_keyfile_free(&key);
}

static void prepare_provider(void) {
    require(OSSL_PROVIDER_load(NULL, "default") != NULL && OSSL_PROVIDER_load(NULL, "pqovprovider") != NULL,
            "loading the provider");
    BIO *file = BIO_new_file("k.key", "r");
    require(file != NULL, "k.key");
    signing = EVP_PKEY_CTX_new_from_pkey(NULL, PEM_read_bio_PrivateKey(file, NULL, NULL, NULL), NULL);
    verifying = EVP_PKEY_CTX_new_from_pkey(NULL, provider_public_key(), NULL);
    BIO_free(file);
    require(EVP_PKEY_sign_init(signing) == 1 && EVP_PKEY_verify_init(verifying) == 1, "the provider's keys");
}

static long long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(int argc, char **argv) {
    require(argc > 2 && argc - 2 <= MAX_MESSAGES, "the number of messages");
    char line[100];
    for (count = 0; count < (size_t)argc - 2; count++) {
        msgs[count] = contents(argv[count + 2], &msg_lens[count]);
        snprintf(line, sizeof line, "%s.sig", argv[count + 2]);
        uint8_t *sig = contents(line, &sig_len);
        require(sig_len <= MAX_SIGNATURE_BYTES, line);
        memcpy(given + count * sig_len, sig, sig_len);
        free(sig);
    }
    pem = contents("k.pub", &pem_len);
    int through_provider = strcmp(argv[1], "provider") == 0;
    (through_provider ? prepare_provider : prepare_library)();

    while (fgets(line, sizeof line, stdin) != NULL) {
        char *space = strchr(line, ' ');
        require(space != NULL, line);
        *space = '\0';
        size_t repeats = strtoul(space + 1, NULL, 10);
        operation *run = find(line, through_provider);
        require(run != NULL, line);
        if (strcmp(line, "sign-with-token") == 0) {
            require(pqov_signer_precompute(signer, repeats * count) == PQOV_OK, line);
        }
        long long start = nanoseconds();
        for (; repeats > 0; repeats--) {
            for (size_t i = 0; i < count; i++) {
                require(run(i), line);
            }
        }
        printf("%lld\n", nanoseconds() - start);
        fflush(stdout);
    }
    return 0;
}
