/* The NIST signature API. Each call returns 0 for success and -1 for failure. Sizes are in api.h. */
#ifndef UOV_NIST_API_H
#define UOV_NIST_API_H

#include "uov/params.h"

/* Names carry the set, the variant and the backend, so that several instances link into one program. Where no
 * backend's folder is on the include path they are the plain ones, which every instance defines weakly. */
#if defined(__has_include) && !defined(SUPERCOP)
#if __has_include("pqov_backend_name.h")
#include "pqov_backend_name.h"
#define UOV_PREFIX(q, n, m, variant, backend) UOV_PREFIX_JOINED(q, n, m, variant, backend)
#define UOV_PREFIX_JOINED(q, n, m, variant, backend) pqov_uov_##q##_##n##_##m##_##variant##_##backend
#define PQOV_NAMESPACE(name)                                                                                 \
    PQOV_JOIN(UOV_PREFIX(UOV_Q, UOV_N, UOV_M, UOV_VARIANT_ID, PQOV_BACKEND_ID), _##name)
#endif
#endif

#include "common/nist_functions.h"

#endif
