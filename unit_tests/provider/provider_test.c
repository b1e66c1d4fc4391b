/* The provider through OpenSSL's C interface, held to what the provider manual pages promise. */
#include "check.h"
#include "pqov.h"

#include <openssl/core_names.h>
#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/err.h>
#include <openssl/provider.h>
#include <openssl/ssl.h>
#include <pthread.h>
#include <string.h>

#define NAME "uov-Ip-r3-pkc-skc"
enum { PK_BYTES = 46591, SK_BYTES = 32, SIG_BYTES = 135 };

/* Not the default one, which has no UOV, so that a provider that reached for it would fail. */
static OSSL_LIB_CTX *library;
static const uint8_t message[] = "a message";

/* Whether the provider raised an error with this text. Empties the stack. */
static int raised(const char *text) {
    int found = 0;
    const char *data = NULL;
    for (unsigned long error; (error = ERR_get_error_all(NULL, NULL, NULL, &data, NULL)) != 0;) {
        const char *source = ERR_lib_error_string(error);
        found |= source != NULL && strcmp(source, "pqovprovider") == 0 && strstr(data, text) != NULL;
    }
    return found;
}

static EVP_PKEY *generate(const char *name) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(library, name, NULL);
    EVP_PKEY *key = NULL;
    CHECK(EVP_PKEY_keygen_init(context) == 1 && EVP_PKEY_generate(context, &key) == 1);
    EVP_PKEY_CTX_free(context);
    return key;
}

static EVP_PKEY *import(const char *name, int selection, OSSL_PARAM *params) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(library, name, NULL);
    EVP_PKEY *key = NULL;
    CHECK(EVP_PKEY_fromdata_init(context) == 1);
    int done = EVP_PKEY_fromdata(context, &key, selection, params);
    EVP_PKEY_CTX_free(context);
    CHECK((done == 1) == (key != NULL));
    return key;
}

static int check_with(int (*checker)(EVP_PKEY_CTX *), EVP_PKEY *key) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    int result = checker(context);
    EVP_PKEY_CTX_free(context);
    return result;
}

/* libpqov is the judge. */
static int is_valid(EVP_PKEY *key, const uint8_t *sig, size_t message_len) {
    uint8_t pk[PK_BYTES];
    size_t len = sizeof pk;
    CHECK(EVP_PKEY_get_raw_public_key(key, pk, &len) == 1);
    return pqov_verify(pqov_alg_by_name(NAME), sig, SIG_BYTES, message, message_len, pk, len) == PQOV_OK;
}

static void key_management(EVP_PKEY *key) {
    uint8_t pk[PK_BYTES], sk[SK_BYTES];
    size_t pk_len = sizeof pk, sk_len = sizeof sk, len = 0;
    CHECK(EVP_PKEY_get_raw_public_key(key, pk, &pk_len) && EVP_PKEY_get_raw_private_key(key, sk, &sk_len));
    CHECK(pqov_check_keypair(pqov_alg_by_name(NAME), pk, pk_len, sk, sk_len) == PQOV_OK);
    CHECK(EVP_PKEY_get_size(key) == SIG_BYTES && EVP_PKEY_get_bits(key) == 8 * PK_BYTES);
    CHECK(!EVP_PKEY_get_octet_string_param(key, "pub", pk, 1, &len) && raised("too small"));

    EVP_PKEY *secret = EVP_PKEY_new_raw_private_key_ex(library, NAME, NULL, sk, sk_len);
    EVP_PKEY *public = EVP_PKEY_new_raw_public_key_ex(library, "1.3.9999.9.10.1", NULL, pk, pk_len);
    EVP_PKEY *copy = EVP_PKEY_dup(key), *other = generate(NAME);
    CHECK(EVP_PKEY_eq(key, secret) == 1 && EVP_PKEY_eq(public, key) == 1 && EVP_PKEY_eq(key, copy) == 1);
    CHECK(!EVP_PKEY_is_a(key, "OV_Ip_pkc_skc") && EVP_PKEY_is_a(public, NAME));
    CHECK(EVP_PKEY_eq(key, other) == 0 && EVP_PKEY_parameters_eq(key, other) == 1);
    CHECK(check_with(EVP_PKEY_pairwise_check, copy) == 1 && check_with(EVP_PKEY_param_check, public) == 1);
    CHECK(check_with(EVP_PKEY_public_check, public) == 1 && ERR_peek_error() == 0);
    CHECK(check_with(EVP_PKEY_private_check, public) == 0 && raised("a secret key is needed"));
    CHECK(!EVP_PKEY_get_raw_private_key(public, sk, &sk_len) && raised("a secret key is needed"));
    CHECK(!EVP_PKEY_new_raw_public_key_ex(library, NAME, NULL, pk, SK_BYTES) && raised("must be 46591"));
    EVP_MD_CTX *signer = EVP_MD_CTX_new();
    CHECK(EVP_DigestSignInit_ex(signer, NULL, NULL, library, NULL, public, NULL) != 1 &&
          raised("secret key"));
    EVP_MD_CTX_free(signer);

    OSSL_PARAM *params = NULL, none[] = {OSSL_PARAM_END};
    CHECK(EVP_PKEY_todata(key, EVP_PKEY_PUBLIC_KEY, &params) && OSSL_PARAM_locate(params, "priv") == NULL);
    OSSL_PARAM_free(params);
    CHECK(EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &params));
    EVP_PKEY *half = import(NAME, EVP_PKEY_PUBLIC_KEY, params);
    CHECK(EVP_PKEY_eq(half, key) == 1 && !EVP_PKEY_get_octet_string_param(half, "priv", sk, sizeof sk, &len));
    CHECK(!import("uov-Is-pkc-skc", EVP_PKEY_KEYPAIR, params) && raised("nor its other round"));
    EVP_PKEY *guest = import("uov-Ip-r2-pkc-skc", EVP_PKEY_KEYPAIR, params);
    CHECK(EVP_PKEY_get_security_bits(guest) == 128);
    *(uint8_t *)OSSL_PARAM_locate(params, "pub")->data ^= 1;
    CHECK(!import(NAME, EVP_PKEY_KEYPAIR, params) && raised(pqov_strerror(PQOV_ERR_KEY_PAIR)));
    CHECK(!import(NAME, EVP_PKEY_KEYPAIR, none) && raised("no key"));
    OSSL_PARAM_free(params);
    EVP_PKEY *made[] = {secret, public, copy, other, half, guest};
    for (size_t i = 0; i < 6; i++) {
        EVP_PKEY_free(made[i]);
    }
}

static void *signing_in_pieces(void *key) {
    uint8_t sig[SIG_BYTES + 1];
    size_t len = 0;
    EVP_MD_CTX *first = EVP_MD_CTX_new(), *second = EVP_MD_CTX_new();
    CHECK(EVP_DigestSignInit_ex(first, NULL, NULL, library, NULL, key, NULL) == 1);
    CHECK(EVP_DigestSignUpdate(first, message, 2) && EVP_DigestSignUpdate(first, NULL, 0));
    CHECK(EVP_MD_CTX_copy_ex(second, first) && EVP_DigestSignUpdate(second, message + 2, 3));
    CHECK(EVP_DigestSignFinal(first, NULL, &len) && len == SIG_BYTES);
    len = SIG_BYTES - 1;
    CHECK(!EVP_DigestSignFinal(first, sig, &len) && raised("needs 135 bytes"));
    len = sizeof sig;
    CHECK(EVP_DigestSignFinal(first, sig, &len) && len == SIG_BYTES && is_valid(key, sig, 2));
    CHECK(EVP_DigestSignFinal(second, sig, &len) && is_valid(key, sig, 5));
    /* Starting again without a key keeps the key and forgets the message. */
    CHECK(EVP_DigestSignInit_ex(first, NULL, NULL, library, NULL, NULL, NULL) == 1);
    CHECK(EVP_DigestSign(first, sig, &len, NULL, 0) && is_valid(key, sig, 0));
    for (size_t message_len = 0; message_len < 2; message_len++) {
        CHECK(EVP_MD_CTX_reset(first) &&
              EVP_DigestVerifyInit_ex(first, NULL, NULL, library, NULL, key, NULL));
        CHECK(EVP_DigestVerify(first, sig, len, message, message_len) == (message_len == 0));
        CHECK(raised("not valid") == (message_len != 0));
    }
    EVP_MD_CTX_free(first);
    EVP_MD_CTX_free(second);
    return NULL;
}

/* Whether a context works again after a first one-shot call, which must then have left nothing behind. */
static int signs_again(EVP_PKEY *key, size_t first_room, uint8_t sig[SIG_BYTES], size_t *len) {
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    CHECK(context != NULL && EVP_DigestSignInit_ex(context, NULL, NULL, library, NULL, key, NULL) == 1);
    *len = first_room;
    CHECK(EVP_DigestSign(context, sig, len, message, 3) == (first_room == SIG_BYTES));
    *len = SIG_BYTES;
    int again = EVP_DigestSign(context, sig, len, message, 5);
    EVP_MD_CTX_free(context);
    ERR_clear_error();
    return again;
}

/* Ed25519 shows whether this OpenSSL lets a context be used twice. */
static void one_shot_calls(EVP_PKEY *key) {
    EVP_PKEY *peer = generate("ED25519");
    uint8_t sig[SIG_BYTES];
    size_t len = 0;
    const size_t rooms[] = {SIG_BYTES, 10};
    for (size_t i = 0; i < 2; i++) {
        int again = signs_again(peer, rooms[i], sig, &len);
        CHECK(signs_again(key, rooms[i], sig, &len) == again && (!again || is_valid(key, sig, 5)));
    }
    EVP_PKEY_free(peer);

    /* What came in pieces before still counts, and asking for the length adds nothing. */
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    CHECK(context != NULL && EVP_DigestSignInit_ex(context, NULL, NULL, library, NULL, key, NULL) == 1);
    CHECK(EVP_DigestSignUpdate(context, message, 2) && EVP_DigestSign(context, NULL, &len, message, 1));
    CHECK(EVP_DigestSign(context, sig, &len, message + 2, 3) && is_valid(key, sig, 5));
    CHECK(EVP_MD_CTX_reset(context) &&
          EVP_DigestVerifyInit_ex(context, NULL, NULL, library, NULL, key, NULL));
    CHECK(EVP_DigestVerify(context, sig, len, message, 5) == 1);
    CHECK(EVP_DigestVerify(context, sig, len, message, 0) != 1);
    EVP_MD_CTX_free(context);
    ERR_clear_error();
}

static void signing_whole(EVP_PKEY *key) {
    uint8_t sig[SIG_BYTES];
    size_t len = sizeof sig;
    OSSL_PARAM context_string[] = {OSSL_PARAM_octet_string("context-string", "x", 1), OSSL_PARAM_END};
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    CHECK(EVP_PKEY_sign_init_ex(context, context_string) != 1 && raised("no context string"));
    CHECK(EVP_PKEY_sign_init(context) == 1);
    CHECK(EVP_PKEY_CTX_set_signature_md(context, EVP_sha256()) != 1 && raised("not its digest"));
    CHECK(EVP_PKEY_sign(context, sig, &len, message, 4) == 1 && is_valid(key, sig, 4));
    CHECK(EVP_PKEY_verify_init(context) == 1 && EVP_PKEY_verify(context, sig, len, message, 4) == 1);
    CHECK(EVP_PKEY_verify(context, sig, len, message, 3) == 0 && raised("not valid"));
    CHECK(EVP_PKEY_verify(context, sig, 0, message, 4) == 0 && raised("0 bytes"));
#if OPENSSL_VERSION_PREREQ(3, 4)
    EVP_SIGNATURE *method = EVP_SIGNATURE_fetch(library, NAME, NULL);
    CHECK(EVP_PKEY_sign_message_init(context, method, NULL) == 1);
    CHECK(EVP_PKEY_sign_message_update(context, message, 1) == 1);
    CHECK(EVP_PKEY_sign_message_update(context, message + 1, 5) == 1);
    CHECK(EVP_PKEY_sign_message_final(context, sig, &len) == 1 && is_valid(key, sig, 6));
    for (size_t message_len = 5; message_len <= 6; message_len++) {
        CHECK(EVP_PKEY_verify_message_init(context, method, NULL) == 1);
        CHECK(EVP_PKEY_CTX_set_signature(context, sig, len) == 1);
        CHECK(EVP_PKEY_verify_message_update(context, message, message_len) == 1);
        CHECK(EVP_PKEY_verify_message_final(context) == (message_len == 6));
        CHECK(raised("not valid") == (message_len != 6));
    }
    EVP_SIGNATURE_free(method);
#endif
    EVP_PKEY_CTX_free(context);
}

/* The key's security bits, or 0 if it does not decode. */
static int decoded_bits(const uint8_t *der, size_t len, const char *type, int selection,
                        const char *algorithm) {
    EVP_PKEY *key = NULL;
    OSSL_DECODER_CTX *context =
        OSSL_DECODER_CTX_new_for_pkey(&key, "DER", NULL, type, selection, library, NULL);
    if (algorithm != NULL) {
        OSSL_PARAM params[] = {OSSL_PARAM_construct_utf8_string("uov-algorithm", (char *)algorithm, 0),
                               OSSL_PARAM_END};
        CHECK(OSSL_DECODER_CTX_set_params(context, params));
    }
    int bits = OSSL_DECODER_from_data(context, &der, &len) ? EVP_PKEY_get_security_bits(key) : 0;
    OSSL_DECODER_CTX_free(context);
    EVP_PKEY_free(key);
    return bits;
}

static void decoding(EVP_PKEY *key, int selection) {
    uint8_t *der = NULL;
    int len = selection == EVP_PKEY_KEYPAIR ? i2d_PrivateKey(key, &der) : i2d_PUBKEY(key, &der);
    CHECK(len > PK_BYTES && der != NULL);
    CHECK(decoded_bits(der, len, NULL, selection, NULL) == 128 &&
          decoded_bits(der, len, NULL, 0, NULL) == 128);
    CHECK(ERR_peek_error() == 0);
    CHECK(!decoded_bits(der, len, "uov-Is-pkc-skc", selection, NULL) && !raised(""));
    CHECK(!decoded_bits(der, len - 1, NAME, selection, NULL) && raised("truncated"));
    CHECK(!decoded_bits(der, len, NAME, selection, "uov-Ip-r2-pkc-skc") && raised("not uov-Ip-r2-pkc-skc"));
    CHECK(selection == EVP_PKEY_KEYPAIR || !decoded_bits(der, len, NAME, EVP_PKEY_KEYPAIR, NULL));
    /* Every cut and some changes of each header byte, for the sanitizers to watch. */
    for (size_t i = 0; i < 48; i++) {
        CHECK(!decoded_bits(der, i, NAME, selection, NULL));
        for (unsigned change = 1; i < 18 && change < 256; change <<= 1) {
            der[i] ^= change;
            int bits = decoded_bits(der, len, NAME, selection, NULL);
            CHECK(bits == 0 || bits == 128);
            der[i] ^= change;
        }
    }
    ERR_clear_error();
    OPENSSL_free(der);
}

static void naming_the_round(void) {
    EVP_PKEY *key = generate("uov-III-r3-pkc");
    uint8_t *der = NULL;
    int len = i2d_PUBKEY(key, &der);
    CHECK(decoded_bits(der, len, NULL, EVP_PKEY_PUBLIC_KEY, NULL) == 192);
    CHECK(decoded_bits(der, len, NULL, EVP_PKEY_PUBLIC_KEY, "uov-III-r2-pkc") == 167);
    OPENSSL_free(der);
    EVP_PKEY_free(key);
}

/* A secret key must never go out in the clear because its encryption could not be set up. */
static void failed_encryption(EVP_PKEY *key, const char *structure, const char *cipher, const char *reason) {
    OSSL_ENCODER_CTX *context = OSSL_ENCODER_CTX_new_for_pkey(key, EVP_PKEY_KEYPAIR, "PEM", structure, NULL);
    BIO *out = BIO_new(BIO_s_mem());
    if (cipher != NULL) {
        (void)OSSL_ENCODER_CTX_set_cipher(context, cipher, NULL);
    }
    CHECK(!OSSL_ENCODER_to_bio(context, out) && BIO_pending(out) == 0 && raised(reason));
    BIO_free(out);
    OSSL_ENCODER_CTX_free(context);
}

typedef enum { NOTHING, PLAIN_SECRET, SEALED_SECRET, PUBLIC_ONLY } written_as;

/* What an encoder writes when it is left to choose the structure. */
static written_as default_structure(EVP_PKEY *key, int selection, int pem, const char *cipher) {
    OSSL_ENCODER_CTX *context =
        OSSL_ENCODER_CTX_new_for_pkey(key, selection, pem ? "PEM" : "DER", NULL, NULL);
    BIO *out = BIO_new(BIO_s_mem());
    CHECK(cipher == NULL || (OSSL_ENCODER_CTX_set_cipher(context, cipher, NULL) &&
                             OSSL_ENCODER_CTX_set_passphrase(context, message, sizeof message - 1)));
    written_as result = NOTHING;
    if (OSSL_ENCODER_to_bio(context, out)) {
        uint8_t *der = NULL;
        long len = 0;
        CHECK(
            pem ? PEM_bytes_read_bio(&der, &len, NULL,
                                     selection == EVP_PKEY_KEYPAIR ? PEM_STRING_EVP_PKEY : PEM_STRING_PUBLIC,
                                     out, NULL, NULL)
                : (len = BIO_get_mem_data(out, &der)) > 0);
        const uint8_t *first = der, *second = der;
        PKCS8_PRIV_KEY_INFO *plain = d2i_PKCS8_PRIV_KEY_INFO(NULL, &first, len);
        X509_SIG *sealed = d2i_X509_SIG(NULL, &second, len);
        result = plain != NULL ? PLAIN_SECRET : sealed != NULL ? SEALED_SECRET : PUBLIC_ONLY;
        PKCS8_PRIV_KEY_INFO_free(plain);
        X509_SIG_free(sealed);
        OPENSSL_free(pem ? der : NULL);
    }
    BIO_free(out);
    OSSL_ENCODER_CTX_free(context);
    ERR_clear_error();
    return result;
}

static void default_structures(EVP_PKEY *key) {
    for (int pem = 0; pem < 2; pem++) {
        CHECK(default_structure(key, EVP_PKEY_KEYPAIR, pem, NULL) == PLAIN_SECRET);
        CHECK(default_structure(key, EVP_PKEY_KEYPAIR, pem, "AES-128-CBC") == SEALED_SECRET);
        CHECK(default_structure(key, EVP_PKEY_PUBLIC_KEY, pem, NULL) == PUBLIC_ONLY);
    }
}

#if OPENSSL_VERSION_PREREQ(3, 2)
/* Both sides authenticate with a certificate of any size, in memory. */
static void handshake(const char *name) {
    EVP_PKEY *key = generate(name);
    X509 *certificate = X509_new_ex(library, NULL);
    CHECK(X509_gmtime_adj(X509_getm_notBefore(certificate), -3600) != NULL);
    CHECK(X509_gmtime_adj(X509_getm_notAfter(certificate), 3600) != NULL);
    CHECK(X509_set_pubkey(certificate, key) && X509_sign(certificate, key, NULL) > 0);
    SSL_CTX *context = SSL_CTX_new_ex(library, NULL, TLS_method());
    CHECK(SSL_CTX_use_certificate(context, certificate) && SSL_CTX_use_PrivateKey(context, key));
    CHECK(X509_STORE_add_cert(SSL_CTX_get_cert_store(context), certificate));
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, NULL);
    SSL_CTX_set_max_cert_list(context, 4 << 20);
    SSL_CTX_set_num_tickets(context, 0);
    SSL *client = SSL_new(context), *server = SSL_new(context);
    BIO *near = NULL, *far = NULL;
    CHECK(BIO_new_bio_pair(&near, 4 << 20, &far, 4 << 20));
    SSL_set_bio(client, near, near);
    SSL_set_bio(server, far, far);
    CHECK(SSL_connect(client) < 0 && SSL_accept(server) < 0);
    CHECK(SSL_connect(client) == 1 && SSL_accept(server) == 1);
    CHECK(EVP_PKEY_eq(X509_get0_pubkey(SSL_get0_peer_certificate(server)), key) == 1);
    SSL_free(client);
    SSL_free(server);
    SSL_CTX_free(context);
    X509_free(certificate);
    EVP_PKEY_free(key);
}
#endif

static void everything(void) {
    EVP_PKEY *key = generate(NAME);
    EVP_PKEY *quick = EVP_PKEY_Q_keygen(library, NULL, NAME);
    CHECK(quick != NULL || !OPENSSL_VERSION_PREREQ(3, 5));
    EVP_PKEY_free(quick);
    ERR_clear_error();
    key_management(key);
    signing_whole(key);
    one_shot_calls(key);
    pthread_t threads[4];
    for (size_t i = 0; i < 4; i++) {
        CHECK(pthread_create(&threads[i], NULL, signing_in_pieces, key) == 0);
    }
    for (size_t i = 0; i < 4; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
    }
    decoding(key, EVP_PKEY_PUBLIC_KEY);
    decoding(key, EVP_PKEY_KEYPAIR);
    naming_the_round();
    default_structures(key);
    failed_encryption(key, "PrivateKeyInfo", "no-such-cipher", "no cipher to encrypt");
    failed_encryption(key, "PrivateKeyInfo", "AES-128-CBC", "no passphrase");
    failed_encryption(key, "EncryptedPrivateKeyInfo", NULL, "no cipher to encrypt");
    EVP_PKEY_free(key);
#if OPENSSL_VERSION_PREREQ(3, 2)
    const pqov_alg *alg = NULL;
    for (size_t i = 0; (alg = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        if (pqov_alg_meets_level(alg)) {
            handshake(pqov_alg_name(alg));
        }
    }
#endif
}

/* The stand-in comes when the names have been given out already, and would take any key. */
static void late_neighbour(const char *path) {
    EVP_PKEY_free(generate(NAME));
    OSSL_PROVIDER *neighbour = OSSL_PROVIDER_load(library, path);
    CHECK(neighbour != NULL);
    EVP_PKEY *key = generate(NAME);
    signing_whole(key);
    EVP_PKEY_free(key);
    CHECK(OSSL_PROVIDER_unload(neighbour));
}

int main(int argc, char **argv) {
    CHECK(argc == 3 && OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL));
    /* The second load finds the OIDs registered already. */
    for (int load = 0; load < 2; load++) {
        library = OSSL_LIB_CTX_new();
        CHECK(library != NULL && OSSL_PROVIDER_set_default_search_path(library, argv[1]));
        OSSL_PROVIDER *ours = OSSL_PROVIDER_load(library, "pqovprovider");
        OSSL_PROVIDER *usual = OSSL_PROVIDER_load(library, "default");
        CHECK(ours != NULL && usual != NULL && ERR_peek_error() == 0);
        if (load == 0) {
            everything();
        } else {
            late_neighbour(argv[2]);
        }
        CHECK(OSSL_PROVIDER_unload(ours) && OSSL_PROVIDER_unload(usual));
        OSSL_LIB_CTX_free(library);
    }
    return 0;
}
