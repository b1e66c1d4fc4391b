/* All of UOV for one set and one backend, as libpqov's table. A file in uov/ names the two and includes this.
 */
#define PQOV_LIBRARY
#include "common/operations.h"
#include "instances/instance_functions.h"

#include UOV_BACKEND_HEADER

#ifndef ISA_NAME
#define ISA_NAME "ref"
#endif
#ifndef UOV_BACKEND_ON_REQUEST
#define UOV_BACKEND_ON_REQUEST 0
#endif

#if UOV_BACKEND_SERVES && (defined(ISA_COMPILES) || !defined(ISA_NEEDS))

/* NOLINTBEGIN(bugprone-suspicious-include): one translation unit, so that no file needs a flag */
#include "keygen.c"
#include "sign.c"
#include "verify.c"

#include "tokens.h"

#ifdef ISA_NEEDS
BEGIN_ISA
#include "simd/simd_derive.c"
#include "simd/simd_prepared.c"
#include "simd/simd_sign.c"
#include "simd/simd_solve.c"
#include "simd/simd_verify.c"
END_ISA
#else
#include "ref/gf_words.c"
#include "ref/ref_derive.c"
#include "ref/ref_forms.c"
#include "ref/ref_prepared.c"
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

_Static_assert(UOV_BATCH <= INSTANCE_MAX_BATCH && UOV_SALT_BYTES <= INSTANCE_MAX_SALT_BYTES &&
                   UOV_SIGNATURE_BYTES <= INSTANCE_MAX_SIGNATURE_BYTES,
               "libpqov's buffers hold no more");

const instance UOV_INSTANCE(instance) = {
    .backend = ISA_NAME,
    .on_request = UOV_BACKEND_ON_REQUEST,
    .needs = UOV_BACKEND_NEEDS,
    .self_test = uov_self_test,
    INSTANCE_FUNCTIONS,
    .batch = UOV_BATCH,
    .token_bytes = sizeof(uov_token),
    .online_bytes = UOV_O_BYTES,
};

#else

const instance UOV_INSTANCE(instance) = {.backend = ISA_NAME, .needs = UOV_BACKEND_NEEDS};

#endif
