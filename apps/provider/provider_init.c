/* The provider's entry point, and its lists of algorithms. */
#include "provider.h"

#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <strings.h>

static OSSL_FUNC_provider_teardown_fn teardown;
static OSSL_FUNC_provider_gettable_params_fn gettable_params;
static OSSL_FUNC_provider_get_params_fn get_params;
static OSSL_FUNC_provider_query_operation_fn query_operation;
static OSSL_FUNC_provider_get_reason_strings_fn get_reason_strings;
static OSSL_FUNC_provider_get_capabilities_fn get_capabilities;

static void teardown(void *provctx) {
    provider *self = provctx;
    OSSL_LIB_CTX_free(self->libctx);
    CRYPTO_THREAD_lock_free(self->lock);
    OPENSSL_free(self);
}

static const OSSL_PARAM *gettable_params(void *provctx) {
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
        OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
        OSSL_PARAM_END,
    };
    (void)provctx;
    return gettable;
}

static int answer_text(OSSL_PARAM params[], const char *name, const char *text) {
    OSSL_PARAM *asked = OSSL_PARAM_locate(params, name);
    return asked == NULL || OSSL_PARAM_set_utf8_ptr(asked, text);
}

static int get_params(void *provctx, OSSL_PARAM params[]) {
    OSSL_PARAM *status = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_STATUS);
    (void)provctx;
    return answer_text(params, OSSL_PROV_PARAM_NAME, "libpqov UOV provider") &&
           answer_text(params, OSSL_PROV_PARAM_VERSION, pqov_version()) &&
           answer_text(params, OSSL_PROV_PARAM_BUILDINFO, pqov_backend()) &&
           (status == NULL || OSSL_PARAM_set_int(status, 1));
}

static OSSL_ALGORITHM algorithm(const provider_type *type, provider_method method) {
    return (OSSL_ALGORITHM){type->names, method.properties, method.functions, pqov_alg_name(type->alg)};
}

/* A twin's keys sign under their algorithm's own name. */
static void list_type(provider *self, size_t row, size_t slot) {
    const provider_type *type = &self->types[slot];
    self->managers[row] = algorithm(type, (provider_method){PROPERTIES, provider_manager(slot)});
    for (size_t i = 0; i < DECODERS; i++) {
        self->decoders[row * DECODERS + i] = algorithm(type, provider_decoder(slot, i));
    }
    for (size_t i = 0; i < ENCODERS; i++) {
        self->encoders[row * ENCODERS + i] = algorithm(type, provider_encoder(i));
    }
    if (slot < TWIN) {
        self->signatures[slot] = algorithm(type, (provider_method){PROPERTIES, provider_signature()});
    }
}

/* Waits for the first use, when the providers that are loaded after this one have registered their OIDs. */
static int list_algorithms(provider *self) {
    if (!CRYPTO_THREAD_write_lock(self->lock)) {
        return 0;
    }
    if (!self->listed && provider_name_types(self)) {
        for (size_t slot = 0, row = 0; slot < SLOTS; slot++) {
            if (self->types[slot].alg != NULL) {
                list_type(self, row++, slot);
            }
        }
        self->listed = 1;
    }
    int listed = self->listed;
    CRYPTO_THREAD_unlock(self->lock);
    return listed;
}

/* Of two key types with one name, a fetch gives the one that OpenSSL was told of first, and a twin is to come
 * after the other provider's. So the others are asked before we answer, by a fetch in which we offer nothing.
 * Only the default context can be reached from here. In another, a twin may come first, and then refuses to
 * make a key of an unstated round. */
static _Thread_local int giving_way;

static void give_way(provider *self) {
    for (size_t slot = TWIN; self->in_default_context && !self->has_given_way && slot < SLOTS; slot++) {
        if (self->types[slot].oids[KEYFILE_OQS] != NULL) {
            giving_way = 1;
            ERR_set_mark();
            EVP_KEYMGMT_free(EVP_KEYMGMT_fetch(OSSL_LIB_CTX_get0_global_default(), self->types[slot].name,
                                               "provider!=pqovprovider"));
            ERR_pop_to_mark();
            giving_way = 0;
            break;
        }
    }
    self->has_given_way = 1;
}

static const OSSL_ALGORITHM *query_operation(void *provctx, int operation, int *no_store) {
    provider *self = provctx;
    const OSSL_ALGORITHM *list = operation == OSSL_OP_KEYMGMT     ? self->managers
                                 : operation == OSSL_OP_SIGNATURE ? self->signatures
                                 : operation == OSSL_OP_DECODER   ? self->decoders
                                 : operation == OSSL_OP_ENCODER   ? self->encoders
                                                                  : NULL;
    /* An empty answer to a question that we could have answered must not be remembered. */
    *no_store = list != NULL && (giving_way || !list_algorithms(self));
    if (list == NULL || *no_store) {
        return NULL;
    }
    if (operation == OSSL_OP_KEYMGMT) {
        give_way(self);
    }
    return list;
}

static const OSSL_ITEM *get_reason_strings(void *provctx) {
    (void)provctx;
    return provider_reasons;
}

/* Having nothing to offer is a success: libssl gives up on a provider that fails when asked for groups. */
static int get_capabilities(void *provctx, const char *capability, OSSL_CALLBACK *callback, void *argument) {
    return strcasecmp(capability, "TLS-SIGALG") != 0 ||
           (list_algorithms(provctx) && provider_tls_algorithms(provctx, callback, argument));
}

/* The core's context is only compared, since it may belong to another copy of OpenSSL. */
static int is_default_context(const void *context) {
    return context == NULL || context == OSSL_LIB_CTX_get0_global_default();
}

static int take_core_functions(provider *self, const OSSL_DISPATCH *core) {
    for (; core->function_id != 0; core++) {
        switch (core->function_id) {
        case OSSL_FUNC_CORE_NEW_ERROR:
            self->new_error = OSSL_FUNC_core_new_error(core);
            break;
        case OSSL_FUNC_CORE_SET_ERROR_DEBUG:
            self->set_error_debug = OSSL_FUNC_core_set_error_debug(core);
            break;
        case OSSL_FUNC_CORE_VSET_ERROR:
            self->vset_error = OSSL_FUNC_core_vset_error(core);
            break;
        case OSSL_FUNC_CORE_OBJ_CREATE:
            self->obj_create = OSSL_FUNC_core_obj_create(core);
            break;
        case OSSL_FUNC_CORE_OBJ_ADD_SIGID:
            self->obj_add_sigid = OSSL_FUNC_core_obj_add_sigid(core);
            break;
        case OSSL_FUNC_CORE_GET_LIBCTX:
            self->in_default_context = is_default_context(OSSL_FUNC_core_get_libctx(core)(self->handle));
            break;
        default:
            break;
        }
    }
    return self->new_error != NULL && self->set_error_debug != NULL && self->vset_error != NULL &&
           self->obj_create != NULL && self->obj_add_sigid != NULL;
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out, void **provctx) {
    static const OSSL_DISPATCH functions[] = {
        ENTRY(PROVIDER_TEARDOWN, teardown),
        ENTRY(PROVIDER_GETTABLE_PARAMS, gettable_params),
        ENTRY(PROVIDER_GET_PARAMS, get_params),
        ENTRY(PROVIDER_QUERY_OPERATION, query_operation),
        ENTRY(PROVIDER_GET_REASON_STRINGS, get_reason_strings),
        ENTRY(PROVIDER_GET_CAPABILITIES, get_capabilities),
        END_OF_ENTRIES,
    };
    provider *self = OPENSSL_zalloc(sizeof *self);
    if (self == NULL) {
        return 0;
    }
    self->handle = handle;
    self->lock = CRYPTO_THREAD_lock_new();
    if (self->lock != NULL && take_core_functions(self, in) && provider_add_types(self)) {
        self->libctx = OSSL_LIB_CTX_new_child(handle, in);
    }
    if (self->libctx == NULL) {
        teardown(self);
        return 0;
    }
    *out = functions;
    *provctx = self;
    return 1;
}
