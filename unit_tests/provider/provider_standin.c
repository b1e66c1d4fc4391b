/* A provider that treats names and OIDs as oqs-provider was seen to, with keys and signatures that are
 * nobody's.
 *
 * It registers its OIDs while it is being loaded, and later finds each by its name, so it cannot write a key
 * if the OID was registered under another. Like a module built on OpenSSL 3.0, it offers TLS no signatures.
 * STANDIN_LOWER_CASE spells UOV's names as later releases do, and STANDIN_LISTS_OIDS has the OIDs among them.
 */
#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/objects.h>
#include <openssl/params.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *lower_case, *oid;
} types[] = {
    {"OV_Ip_pkc", "ov_ip_pkc", "1.3.9999.9.6.1"},
    {"OV_Ip_pkc_skc", "ov_ip_pkc_skc", "1.3.9999.9.10.1"},
    {"OV_Is_pkc", "ov_is_pkc", "1.3.9999.9.5.1"},
    {"snova2454", "snova2454", "1.3.9999.10.1.1"},
    {"snova2454esk", "snova2454esk", "1.3.9999.10.3.1"},
};
enum { TYPES = sizeof types / sizeof *types };

static char anything;
static OSSL_FUNC_BIO_write_ex_fn *write_out;

static const char *name_of(size_t type) {
    return getenv("STANDIN_LOWER_CASE") != NULL ? types[type].lower_case : types[type].name;
}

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

static int get_capabilities(void *provctx, const char *capability) {
    (void)provctx;
    return strcmp(capability, "TLS-GROUP") == 0;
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

static int encode(void *ctx, OSSL_CORE_BIO *out) {
    static const char text[] = "the stand-in's key\n";
    size_t written = 0;
    (void)ctx;
    for (size_t i = 0; i < TYPES; i++) {
        if (OBJ_sn2nid(name_of(i)) == NID_undef) {
            return 0;
        }
    }
    return write_out(out, text, sizeof text - 1, &written);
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
static const OSSL_DISPATCH encoder[] = {
    ENTRY(ENCODER_NEWCTX, make), ENTRY(ENCODER_FREECTX, release), ENTRY(ENCODER_DOES_SELECTION, agree),
    ENTRY(ENCODER_ENCODE, encode),
    {0, NULL},
};
/* It lets OpenSSL carry on with every key, as for one of the other round's length. */
static const OSSL_DISPATCH decoder[] = {
    ENTRY(DECODER_NEWCTX, make), ENTRY(DECODER_FREECTX, release), ENTRY(DECODER_DECODE, agree),
    {0, NULL},
};
/* clang-format on */

static OSSL_ALGORITHM managers[TYPES + 1], signatures[TYPES + 1], encoders[TYPES + 1], decoders[TYPES + 1];

static const OSSL_ALGORITHM *query(void *provctx, int operation, int *no_store) {
    (void)provctx;
    *no_store = 0;
    return operation == OSSL_OP_KEYMGMT     ? managers
           : operation == OSSL_OP_SIGNATURE ? signatures
           : operation == OSSL_OP_ENCODER   ? encoders
           : operation == OSSL_OP_DECODER   ? decoders
                                            : NULL;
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
    static const OSSL_DISPATCH functions[] = {ENTRY(PROVIDER_QUERY_OPERATION, query),
                                              ENTRY(PROVIDER_GET_CAPABILITIES, get_capabilities),
                                              {0, NULL}};
    static char names[TYPES][64];
    write_out = OSSL_FUNC_BIO_write_ex(find(in, OSSL_FUNC_BIO_WRITE_EX));
    for (size_t i = 0; i < TYPES; i++) {
        const char *name = name_of(i), *oid = types[i].oid;
        int lists_oid = getenv("STANDIN_LISTS_OIDS") != NULL;
        snprintf(names[i], sizeof names[i], "%s%s%s", name, lists_oid ? ":" : "", lists_oid ? oid : "");
        managers[i] = (OSSL_ALGORITHM){names[i], "provider=standin", manager, NULL};
        signatures[i] = (OSSL_ALGORITHM){names[i], "provider=standin", signature, NULL};
        encoders[i] =
            (OSSL_ALGORITHM){names[i], "provider=standin,output=pem,structure=PrivateKeyInfo", encoder, NULL};
        decoders[i] =
            (OSSL_ALGORITHM){names[i], "provider=standin,input=der,structure=PrivateKeyInfo", decoder, NULL};
        if (!OSSL_FUNC_core_obj_create(find(in, OSSL_FUNC_CORE_OBJ_CREATE))(handle, oid, name, name) ||
            !OSSL_FUNC_core_obj_add_sigid(find(in, OSSL_FUNC_CORE_OBJ_ADD_SIGID))(handle, oid, "", oid)) {
            return 0;
        }
    }
    *out = functions;
    *provctx = &anything;
    return 1;
}
