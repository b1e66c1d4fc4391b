/* The table of one instance's functions. Compiled once for each parameter set and backend. */
#include "instance.h"

#include "token_core.h"
#include "uov.h"

const uov_instance UOV_INSTANCE(instance) = {
    .backend = UOV_STRING(UOV_BACKEND),
    .needs = UOV_BACKEND_NEEDS,
    .self_test = uov_self_test,
    .keypair = uov_keypair,
    .expand_public = uov_expand_public,
    .sign = uov_sign,
    .verify = uov_verify,
    .token_bytes = sizeof(uov_token),
    .token_work_bytes = sizeof(uov_token_work),
    .make_token = uov_make_token,
    .sign_with_token = uov_sign_with_token,
};
