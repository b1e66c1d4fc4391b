/* The key types: their algorithms, strength and digest. */
#include "provider.h"

#include <openssl/crypto.h>

/* The message itself is signed, whatever the digest. This one is named only where OpenSSL needs one. */
#define NOMINAL_DIGEST "SHA512"

/* From 3.2 on OpenSSL can rate a certificate's signature by a key, and sign CMS with a provider's key. */
static int before_3_2(void) {
    return OPENSSL_version_major() == 3 && OPENSSL_version_minor() < 2;
}

/* CMS needs a digest for its content. Where it cannot sign anyway, "" says that there is none. */
int provider_get_digest(OSSL_PARAM params[]) {
    OSSL_PARAM *asked = OSSL_PARAM_locate(params, before_3_2() ? OSSL_PKEY_PARAM_MANDATORY_DIGEST
                                                               : OSSL_PKEY_PARAM_DEFAULT_DIGEST);
    return asked == NULL || OSSL_PARAM_set_utf8_string(asked, before_3_2() ? "" : NOMINAL_DIGEST);
}

/* Before 3.2, CMS would go on to write a broken message and call that a success. */
int provider_tolerates_digest(void) {
    return !before_3_2();
}

/* Before 3.2 a signature without a digest fails every -auth_level. With a strong one, the keys decide. */
int provider_register_oid(const provider *self, const char *oid, const char *name) {
    return (self->obj_create(self->handle, oid, name, name) &&
            self->obj_add_sigid(self->handle, oid, before_3_2() ? NOMINAL_DIGEST : "", oid)) ||
           RAISE(self, REASON_FAILED, "cannot register %s as %s", oid, name);
}

const pqov_alg *provider_algorithm_at(size_t index) {
    const pqov_alg *alg = NULL;
    for (size_t i = 0, found = 0; (alg = pqov_alg_of_scheme(NULL, i)) != NULL; i++) {
        if (keyfile_default_form(alg) != KEYFILE_DEFAULT_FORM && found++ == index) {
            break;
        }
    }
    return alg;
}

int provider_named_algorithm(const provider *self, const OSSL_PARAM params[], const pqov_alg **alg) {
    const OSSL_PARAM *given = OSSL_PARAM_locate_const(params, PARAM_ALGORITHM);
    char name[64] = "", *cursor = name;
    return given == NULL ||
           (OSSL_PARAM_get_utf8_string(given, &cursor, sizeof name) &&
            (*alg = pqov_alg_by_name(name)) != NULL) ||
           RAISE(self, REASON_BAD_PARAMETER, PARAM_ALGORITHM " is not the name of an algorithm");
}

int provider_security_bits(const pqov_alg *alg) {
    return keyfile_identity_of(alg)->security_bits;
}
