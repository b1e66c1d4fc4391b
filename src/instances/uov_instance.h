/* All of UOV for one set and one backend, as libpqov's table. A file in uov/ names the two and includes this.
 */
#define UOV_LIBRARY
#include "lib/instance.h"

#include UOV_BACKEND_HEADER

#if UOV_BACKEND_SERVES && (defined(ISA_COMPILES) || !defined(ISA_NEEDS))

/* NOLINTBEGIN(bugprone-suspicious-include): one translation unit, so that no file needs a flag */
#include "keygen.c"
#include "sign.c"
#include "verify.c"

#include "uov_keys.h"
#include "uov_tokens.h"

#ifdef ISA_NEEDS
BEGIN_ISA
#include "simd/simd_derive.c"
#include "simd/simd_sign.c"
#include "simd/simd_solve.c"
#include "simd/simd_verify.c"
END_ISA
#else
#include "ref/gf_words.c"
#include "ref/ref_derive.c"
#include "ref/ref_forms.c"
#include "ref/ref_seed.c"
#include "ref/ref_solve.c"
#endif
/* NOLINTEND(bugprone-suspicious-include) */

static pqov_status sign(unsigned variant, uint8_t *sig, const shake256 *message, const uint8_t *salt,
                        const uint8_t *sk) {
    return status_of(uov_sign(variant, sig, message, salt, sk));
}

static pqov_status verify(unsigned variant, const uint8_t *sig, const shake256 *message, const uint8_t *pk) {
    return status_of(uov_verify(variant, sig, message, pk));
}

static pqov_status sign_prepared(uint8_t *sig, const shake256 *message, const uint8_t *salt,
                                 const void *signer) {
    return sign(UOV_CLASSIC, sig, message, salt, signer);
}

static pqov_status verify_prepared(const uint8_t *sig, const shake256 *message, const void *verifier) {
    return verify(UOV_CLASSIC, sig, message, verifier);
}

const instance UOV_INSTANCE(instance) = {
    .backend = UOV_STRING(UOV_BACKEND),
    .needs = UOV_BACKEND_NEEDS,
    .self_test = uov_self_test,
    .keypair = keypair,
    .check_secret = check_secret,
    .convert_secret = convert_secret,
    .convert_public = convert_public,
    .sign = sign,
    .verify = verify,
    .signer_bytes = UOV_SK_BYTES(UOV_CLASSIC),
    .verifier_bytes = UOV_PK_BYTES(UOV_CLASSIC),
    .prepare_signer = prepare_signer,
    .prepare_verifier = prepare_verifier,
    .sign_prepared = sign_prepared,
    .verify_prepared = verify_prepared,
    .token_bytes = sizeof(uov_token),
    .token_work_bytes = sizeof(uov_token_work),
    .make_token = make_token,
    .sign_with_token = sign_with_token,
};

#else

const instance UOV_INSTANCE(instance) = {.backend = UOV_STRING(UOV_BACKEND), .needs = UOV_BACKEND_NEEDS};

#endif
