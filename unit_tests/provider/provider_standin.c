/* A provider that offers two of OQS's names, as oqs-provider does, with keys and signatures that are
 * nobody's. With STANDIN_OIDS set it also registers their OIDs, and lists those among the names. */
#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/params.h>
#include <stdio.h>
#include <stdlib.h>

static char anything;

static void *make(void *provctx) {
    (void)provctx;
    return &anything;
}

static void release(void *object) {
    (void)object;
}

static int agree(void) {
    return 1;
}

static const OSSL_PARAM *no_params(void) {
    static const OSSL_PARAM none[] = {OSSL_PARAM_END};
    return none;
}

static void *generate(void) {
    fputs("the stand-in generates\n", stderr);
    return &anything;
}

static int sign(void *ctx, unsigned char *sig, size_t *len) {
    (void)ctx, (void)sig;
    fputs("the stand-in signs\n", stderr);
    *len = 0;
    return 1;
}

/* clang-format off */
#define ENTRY(id, function) {OSSL_FUNC_##id, (void (*)(void))(function)}
static const OSSL_DISPATCH manager[] = {
    ENTRY(KEYMGMT_NEW, make), ENTRY(KEYMGMT_FREE, release), ENTRY(KEYMGMT_HAS, agree),
    ENTRY(KEYMGMT_IMPORT, agree), ENTRY(KEYMGMT_IMPORT_TYPES, no_params),
    ENTRY(KEYMGMT_GEN_INIT, make), ENTRY(KEYMGMT_GEN, generate), ENTRY(KEYMGMT_GEN_CLEANUP, release),
    {0, NULL},
};
static const OSSL_DISPATCH signature[] = {
    ENTRY(SIGNATURE_NEWCTX, make), ENTRY(SIGNATURE_FREECTX, release),
    ENTRY(SIGNATURE_SIGN_INIT, agree), ENTRY(SIGNATURE_SIGN, sign),
    ENTRY(SIGNATURE_DIGEST_SIGN_INIT, agree), ENTRY(SIGNATURE_DIGEST_SIGN, sign),
    {0, NULL},
};
/* clang-format on */

static const struct {
    const char *name, *oid, *both;
} types[] = {
    {"OV_Ip_pkc", "1.3.9999.9.6.1", "OV_Ip_pkc:1.3.9999.9.6.1"},
    {"OV_Ip_pkc_skc", "1.3.9999.9.10.1", "OV_Ip_pkc_skc:1.3.9999.9.10.1"},
};
enum { TYPES = sizeof types / sizeof *types };

static OSSL_ALGORITHM managers[TYPES + 1], signatures[TYPES + 1];

static const OSSL_ALGORITHM *query(void *provctx, int operation, int *no_store) {
    (void)provctx;
    *no_store = 0;
    return operation == OSSL_OP_KEYMGMT ? managers : operation == OSSL_OP_SIGNATURE ? signatures : NULL;
}

static const OSSL_DISPATCH *find(const OSSL_DISPATCH *core, int id) {
    while (core->function_id != id) {
        core++;
    }
    return core;
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out, void **provctx) {
    static const OSSL_DISPATCH functions[] = {
        ENTRY(PROVIDER_QUERY_OPERATION, query), ENTRY(PROVIDER_GET_CAPABILITIES, agree), {0, NULL}};
    int with_oids = getenv("STANDIN_OIDS") != NULL;
    for (size_t i = 0; i < TYPES; i++) {
        const char *name = types[i].name, *oid = types[i].oid, *names = with_oids ? types[i].both : name;
        managers[i] = (OSSL_ALGORITHM){names, "provider=standin", manager, NULL};
        signatures[i] = (OSSL_ALGORITHM){names, "provider=standin", signature, NULL};
        if (with_oids &&
            !(OSSL_FUNC_core_obj_create(find(in, OSSL_FUNC_CORE_OBJ_CREATE))(handle, oid, name, name) &&
              OSSL_FUNC_core_obj_add_sigid(find(in, OSSL_FUNC_CORE_OBJ_ADD_SIGID))(handle, oid, "", oid))) {
            return 0;
        }
    }
    *out = functions;
    *provctx = &anything;
    return 1;
}
