/* Reports failures on OpenSSL's error stack. */
#include "provider.h"

#include <openssl/crypto.h>

const OSSL_ITEM provider_reasons[] = {
    {REASON_FAILED, "operation failed"},
    {REASON_BAD_PARAMETER, "bad parameter"},
    {REASON_BAD_KEY, "bad key"},
    {REASON_MISSING_KEY, "missing key"},
    {REASON_BAD_SIGNATURE, "bad signature"},
    {REASON_NOT_WRITTEN, "key not written"},
    {0, NULL},
};

void provider_raise(const provider *self, const char *file, int line, const char *function,
                    provider_reason reason, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    self->new_error(self->handle);
    self->set_error_debug(self->handle, file, line, function);
    self->vset_error(self->handle, reason, format, arguments);
    va_end(arguments);
}

int provider_succeeded(const provider *self, pqov_status status) {
    provider_reason reason = status == PQOV_ERR_SIGNATURE ? REASON_BAD_SIGNATURE
                             : status == PQOV_ERR_SECRET_KEY || status == PQOV_ERR_KEY_PAIR ? REASON_BAD_KEY
                                                                                            : REASON_FAILED;
    return status == PQOV_OK || RAISE(self, reason, "%s", pqov_strerror(status));
}

void *provider_zalloc(const provider *self, size_t len) {
    void *memory = OPENSSL_zalloc(len);
    provider_succeeded(self, memory != NULL ? PQOV_OK : PQOV_ERR_MEMORY);
    return memory;
}
