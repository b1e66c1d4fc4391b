/* Offers the key types that have code points to TLS 1.3. */
#include "provider.h"

#include <openssl/prov_ssl.h>

/* The names are spelt out because 3.0's headers lack them, and a module built there may run on a later 3.x.
 */
static int offer(const provider_type *type, OSSL_CALLBACK *callback, void *argument) {
    const pqov_alg *alg = type->alg;
    const keyfile_identity *identity = keyfile_identity_of(alg);
    unsigned code_point = identity->tls_code_point, bits = (unsigned)provider_security_bits(alg);
    int lowest = TLS1_3_VERSION, no_limit = 0, never = -1;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string("tls-sigalg-iana-name", (char *)pqov_alg_name(alg), 0),
        OSSL_PARAM_construct_utf8_string("tls-sigalg-name", (char *)type->tls_name, 0),
        OSSL_PARAM_construct_utf8_string("tls-sigalg-oid", (char *)keyfile_oid(alg, KEYFILE_DEFAULT_FORM), 0),
        OSSL_PARAM_construct_uint("tls-sigalg-code-point", &code_point),
        OSSL_PARAM_construct_uint("tls-sigalg-sec-bits", &bits),
        OSSL_PARAM_construct_int("tls-min-tls", &lowest),
        OSSL_PARAM_construct_int("tls-max-tls", &no_limit),
        OSSL_PARAM_construct_int("tls-min-dtls", &never),
        OSSL_PARAM_construct_int("tls-max-dtls", &never),
        OSSL_PARAM_construct_end(),
    };
    return callback(params, argument);
}

int provider_tls_algorithms(const provider *self, OSSL_CALLBACK *callback, void *argument) {
    for (size_t slot = 0; slot < TWIN && self->types[slot].alg != NULL; slot++) {
        const provider_type *type = &self->types[slot];
        if (keyfile_identity_of(type->alg)->tls_code_point != 0 && !offer(type, callback, argument)) {
            return 0;
        }
    }
    return 1;
}
