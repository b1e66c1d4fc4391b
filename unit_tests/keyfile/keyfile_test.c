/* The key-file module's contract: round trips, statuses, threads and failed allocations. */
#include "check.h"
#include "keyfile.h"
#include "openssl_heap.h"

#include <openssl/err.h>
#include <openssl/provider.h>
#include <pthread.h>
#include <string.h>

static const uint8_t seed[PQOV_SEED_BYTES] = {
    0x93, 0x1c, 0xe5, 0x7a, 0x08, 0xd1, 0x46, 0xbf, 0x2d, 0xf4, 0x61, 0x8e, 0xc7, 0x3b, 0xa0, 0x59,
    0x12, 0xdc, 0x85, 0x6e, 0xf9, 0x34, 0xab, 0x40, 0x77, 0xca, 0x0f, 0x98, 0xe3, 0x26, 0xb1, 0x5d};

/* OpenSSL's allocator, which the module uses too, can fail once. */
static long fail_after = -1;
static int watching;

/* Or it can stand for another thread, which blanks a file once its reading has begun. */
static keyfile_bytes *changing;
static int change_after, changed_to;

static int refuses(void) {
    if (changing != NULL && change_after-- == 0) {
        memset(changing->data, changed_to, changing->len);
    }
    return watching && fail_after-- == 0;
}

static keyfile_key key_of(const char *name) {
    keyfile_context context = {0};
    keyfile_key key;
    CHECK(keyfile_generate(&context, &key, pqov_alg_by_name(name), seed) == KEYFILE_OK);
    return key;
}

/* Writes and reads back, and returns the first failure. */
static keyfile_status round_trip(keyfile_context context, const keyfile_key *key, keyfile_kind kind,
                                 keyfile_encoding encoding, keyfile_form form) {
    keyfile_bytes file;
    keyfile_key read = {0};
    context.alg = encoding == KEYFILE_RAW || encoding == KEYFILE_HEX ? key->alg : NULL;
    keyfile_status status = keyfile_write(&context, &file, key, kind, encoding, form);
    if (status == KEYFILE_OK) {
        status = keyfile_read(&context, &read, kind, file.data, file.len);
    } else {
        CHECK(file.data == NULL);
    }
    if (status == KEYFILE_OK) {
        CHECK(read.alg == key->alg && read.encoding == encoding &&
              (read.sk != NULL) == (kind == KEYFILE_SECRET));
        CHECK(memcmp(read.pk, key->pk, pqov_public_key_bytes(key->alg)) == 0);
        CHECK(read.sk == NULL || memcmp(read.sk, key->sk, pqov_secret_key_bytes(key->alg)) == 0);
    } else {
        CHECK(read.pk == NULL && read.sk == NULL && context.reason[0] != '\0');
    }
    keyfile_key_clear(&read);
    keyfile_bytes_clear(&file);
    return status;
}

/* Lengths tell the rounds apart, except for compact III and V public keys and for bare seeds. */
static int is_ambiguous(const char *name, keyfile_kind kind, keyfile_form form) {
    if (strstr(name, form == KEYFILE_OQS ? "-r2" : "-r3") == NULL) {
        return 0;
    }
    return kind == KEYFILE_PUBLIC ? strstr(name, "-pkc") != NULL && strstr(name, "-Ip") == NULL
                                  : strstr(name, "-skc") != NULL && form == KEYFILE_BOUNCY_CASTLE;
}

static void every_algorithm(void) {
    const pqov_alg *alg = NULL;
    for (size_t i = 0; (alg = pqov_alg_at(i)) != NULL; i++) {
        keyfile_key key = key_of(pqov_alg_name(alg));
        for (keyfile_kind kind = KEYFILE_PUBLIC; kind <= KEYFILE_SECRET; kind++) {
            for (keyfile_form form = KEYFILE_OQS; form <= KEYFILE_BOUNCY_CASTLE; form++) {
                CHECK(round_trip((keyfile_context){0}, &key, kind, KEYFILE_DER, form) ==
                      (is_ambiguous(pqov_alg_name(alg), kind, form) ? KEYFILE_REFUSED : KEYFILE_OK));
            }
        }
        const keyfile_identity *row = keyfile_identity_of(alg);
        CHECK(row->pk_bytes == pqov_public_key_bytes(alg) && row->sk_bytes == pqov_secret_key_bytes(alg));
        CHECK(keyfile_default_form(alg) == (pqov_alg_meets_level(alg) ? KEYFILE_OQS : KEYFILE_BOUNCY_CASTLE));
        keyfile_key_clear(&key);
    }
}

static void *every_encoding(void *key) {
    for (keyfile_encoding encoding = KEYFILE_PEM; encoding <= KEYFILE_HEX; encoding++) {
        for (keyfile_kind kind = KEYFILE_PUBLIC; kind <= KEYFILE_SECRET; kind++) {
            CHECK(round_trip((keyfile_context){0}, key, kind, encoding, KEYFILE_DEFAULT_FORM) == KEYFILE_OK);
        }
    }
    return NULL;
}

/* A seed is any bytes, so it can look like every other kind of file. */
static void awkward_seeds(const pqov_alg *alg) {
    static const char *const patterns[] = {"A",
                                           "0123456789abcdef",
                                           "0x",
                                           " ",
                                           "\n",
                                           "=",
                                           "seed, in words. ",
                                           "\xff\xfe",
                                           "\357\273\277abcdefghijklmnopqrstuvwxyzabc",
                                           "\x30\x1e",
                                           "ssh-",
                                           "\1"};
    size_t count = sizeof patterns / sizeof *patterns;
    /* Expanded keys are slow to make, and have only their start from the seed. */
    for (size_t i = 0; i < (pqov_secret_key_bytes(alg) <= 96 ? count : 1); i++) {
        uint8_t awkward[48];
        for (size_t j = 0; j < sizeof awkward; j++) {
            awkward[j] = (uint8_t)patterns[i][j % strlen(patterns[i])];
        }
        keyfile_key key;
        CHECK(keyfile_generate(&(keyfile_context){0}, &key, alg, awkward) == KEYFILE_OK);
        every_encoding(&key);
        keyfile_key_clear(&key);
    }
}

static void threads(keyfile_key *key) {
    pthread_t ids[4];
    for (size_t i = 0; i < 4; i++) {
        CHECK(pthread_create(&ids[i], NULL, every_encoding, key) == 0);
    }
    for (size_t i = 0; i < 4; i++) {
        CHECK(pthread_join(ids[i], NULL) == 0);
    }
}

static void statuses(const keyfile_key *key) {
    keyfile_context context = {0};
    keyfile_bytes pk, sk;
    keyfile_key read;
    CHECK(keyfile_encode_public(&context, &pk, key, KEYFILE_OQS) == KEYFILE_OK);
    CHECK(keyfile_encode_secret(&context, &sk, key, KEYFILE_OQS) == KEYFILE_OK);
    ERR_raise(ERR_LIB_USER, 1);

    CHECK(keyfile_decode_public(&context, &read, sk.data, sk.len) == KEYFILE_FOREIGN);
    CHECK(keyfile_decode_secret(&context, &read, pk.data, pk.len) == KEYFILE_FOREIGN);
    CHECK(keyfile_decode_public(&context, &read, NULL, 0) == KEYFILE_FOREIGN);
    CHECK(keyfile_decode_public(&context, &read, pk.data, pk.len - 1) == KEYFILE_DAMAGED);
    CHECK(keyfile_decode_secret(&context, &read, sk.data, sk.len - 1) == KEYFILE_DAMAGED);
    CHECK(keyfile_read(&context, &read, KEYFILE_SECRET, pk.data, pk.len) == KEYFILE_WRONG_KIND);
    CHECK(keyfile_read(&context, &read, KEYFILE_PUBLIC, sk.data, sk.len) == KEYFILE_WRONG_KIND);
    CHECK(keyfile_read(&context, &read, KEYFILE_EITHER, seed, sizeof seed) == KEYFILE_NEEDS_ALGORITHM);

    /* The count of unused bits, and then the last arc of the OID. */
    uint8_t *unused = pk.data + pk.len - pqov_public_key_bytes(key->alg) - 1;
    *unused = 1;
    CHECK(keyfile_decode_public(&context, &read, pk.data, pk.len) == KEYFILE_DAMAGED);
    unused[-6] = 2;
    CHECK(keyfile_decode_public(&context, &read, pk.data, pk.len) == KEYFILE_FOREIGN);

    context.alg = pqov_alg_by_name("uov-Is-pkc");
    CHECK(keyfile_decode_secret(&context, &read, sk.data, sk.len) == KEYFILE_WRONG_ALGORITHM);
    context.alg = key->alg;
    CHECK(keyfile_read(&context, &read, KEYFILE_SECRET, sk.data, sizeof seed) == KEYFILE_DAMAGED);
    sk.data[sk.len - 1] ^= 1;
    CHECK(keyfile_decode_secret(&context, &read, sk.data, sk.len) == KEYFILE_MISMATCHED);

    CHECK(ERR_get_error() == ERR_PACK(ERR_LIB_USER, 0, 1) && ERR_get_error() == 0);
    keyfile_bytes_clear(&pk);
    keyfile_bytes_clear(&sk);
}

static void files_are_read_once(const keyfile_key *key) {
    for (keyfile_encoding encoding = KEYFILE_PEM; encoding <= KEYFILE_HEX; encoding++) {
        keyfile_context context = {.alg = key->alg};
        keyfile_bytes file;
        keyfile_key read;
        CHECK(keyfile_write(&context, &file, key, KEYFILE_PUBLIC, encoding, KEYFILE_OQS) == KEYFILE_OK);
        changing = &file, change_after = 1;
        CHECK(keyfile_read(&context, &read, KEYFILE_PUBLIC, file.data, file.len) == KEYFILE_OK);
        changing = NULL;
        CHECK(change_after < 0 && memcmp(read.pk, key->pk, pqov_public_key_bytes(key->alg)) == 0);
        keyfile_key_clear(&read);
        keyfile_bytes_clear(&file);
    }
}

/* Blanked at each allocation in turn, the file must be judged as it was before or as it is after. It is in
 * UTF-16, whose length as UTF-8 depends on what it holds. */
static void signatures_are_read_once(const keyfile_key *key) {
    uint8_t text[4 * 96];
    for (int moment = 0; moment < 4; moment++) {
        for (size_t i = 0; i < sizeof text; i++) {
            text[i] = i % 2 == 0 ? 'a' : 0;
        }
        keyfile_context context = {0};
        keyfile_bytes file = {text, sizeof text}, signature;
        changing = &file, change_after = moment;
        keyfile_status status = keyfile_read_signature(&context, &signature, key, text, sizeof text);
        changing = NULL;
        CHECK(moment == 0 ? strstr(context.reason, "too long: 384 bytes") != NULL
                          : status == KEYFILE_OK && signature.data[95] == 0xaa);
        keyfile_bytes_clear(&signature);
    }
}

/* Text that grows once its reading has begun stays within what was allocated for it. */
static void growing_text(void) {
    uint8_t text[4096] = {'a', 0, 'a', 0};
    keyfile_context context = {0};
    keyfile_bytes file = {text + 4, sizeof text - 4}, out;
    changing = &file, change_after = 0, changed_to = 0x88;
    CHECK(keyfile_to_utf8(&context, &out, text, sizeof text) == KEYFILE_OK);
    changing = NULL, changed_to = 0;
    CHECK(out.len == 2 + file.len / 2 * 3 && out.len <= openssl_block_bytes(out.data));
    keyfile_bytes_clear(&out);
}

static void encryption(const keyfile_key *key) {
    keyfile_context context = {.libctx = OSSL_LIB_CTX_new(), .passphrase = "a\0b", .passphrase_len = 3};
    keyfile_bytes file;
    keyfile_key read;
    OSSL_PROVIDER *nothing = OSSL_PROVIDER_load(context.libctx, "null");
    CHECK(keyfile_write(&context, &file, key, KEYFILE_SECRET, KEYFILE_PEM, KEYFILE_OQS) == KEYFILE_FAILED);
    OSSL_PROVIDER *ciphers = OSSL_PROVIDER_load(context.libctx, "default");
    CHECK(keyfile_write(&context, &file, key, KEYFILE_SECRET, KEYFILE_HEX, KEYFILE_OQS) == KEYFILE_REFUSED);
    CHECK(keyfile_write(&context, &file, key, KEYFILE_SECRET, KEYFILE_PEM, KEYFILE_OQS) == KEYFILE_OK);
    CHECK(keyfile_read(&context, &read, KEYFILE_SECRET, file.data, file.len) == KEYFILE_OK);
    CHECK(read.encrypted && memcmp(read.sk, seed, sizeof seed) == 0);
    keyfile_key_clear(&read);
    context.passphrase_len = 1;
    CHECK(keyfile_read(&context, &read, KEYFILE_SECRET, file.data, file.len) == KEYFILE_WRONG_PASSPHRASE);
    context.passphrase = NULL;
    CHECK(keyfile_read(&context, &read, KEYFILE_SECRET, file.data, file.len) == KEYFILE_NEEDS_PASSPHRASE);
    CHECK(ERR_peek_error() == 0);
    keyfile_bytes_clear(&file);
    OSSL_PROVIDER_unload(nothing);
    OSSL_PROVIDER_unload(ciphers);
    OSSL_LIB_CTX_free(context.libctx);
}

/* Fails each allocation in turn, until a round trip needs no more. */
static void allocations(const keyfile_key *key, keyfile_kind kind, keyfile_encoding encoding) {
    long failures = 0;
    for (long n = 0, reached = 1; reached; n++) {
        ERR_clear_error();
        watching = 1, fail_after = n;
        keyfile_status status = round_trip((keyfile_context){0}, key, kind, encoding, KEYFILE_OQS);
        watching = 0, reached = fail_after < 0;
        CHECK(reached || status == KEYFILE_OK);
        failures += status != KEYFILE_OK;
    }
    CHECK(failures >= 3);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    hook_openssl_heap(refuses);
    keyfile_key key = key_of("uov-Is-pkc-skc");
    if (strcmp(argv[1], "algorithms") == 0) {
        every_algorithm();
    } else if (strcmp(argv[1], "seeds") == 0) {
        for (size_t i = 0; pqov_alg_of_scheme(NULL, i) != NULL; i++) {
            awkward_seeds(pqov_alg_of_scheme(NULL, i));
        }
    } else if (strcmp(argv[1], "contract") == 0) {
        threads(&key);
        statuses(&key);
        files_are_read_once(&key);
        signatures_are_read_once(&key);
        growing_text();
        encryption(&key);
    } else {
        CHECK(strcmp(argv[1], "memory") == 0);
        every_encoding(&key);
        allocations(&key, KEYFILE_PUBLIC, KEYFILE_PEM);
        allocations(&key, KEYFILE_SECRET, KEYFILE_PEM);
        allocations(&key, KEYFILE_SECRET, KEYFILE_HEX);
    }
    keyfile_key_clear(&key);
    return 0;
}
