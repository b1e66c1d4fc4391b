/* Translates the options of a single instance into a variant, and into the prefix of its symbols. */
#ifndef UOV_SELECTION_H
#define UOV_SELECTION_H

#include "namespace.h"
#include "sets.h"

#if defined(_OV_CLASSIC) + defined(_OV_PKC) + defined(_OV_PKC_SKC) > 1
#error "Define at most one of _OV_CLASSIC, _OV_PKC and _OV_PKC_SKC."
#elif defined(_OV_PKC_SKC)
#define UOV_VARIANT UOV_PKC_SKC
#define UOV_VARIANT_ID pkc_skc
#define UOV_VARIANT_NAME "pkc-skc"
#define UOV_EXPANDED_PK 0
#define UOV_EXPANDED_SK 0
#elif defined(_OV_PKC)
#define UOV_VARIANT UOV_PKC
#define UOV_VARIANT_ID pkc
#define UOV_VARIANT_NAME "pkc"
#define UOV_EXPANDED_PK 0
#define UOV_EXPANDED_SK 1
#else
#define UOV_VARIANT UOV_CLASSIC
#define UOV_VARIANT_ID classic
#define UOV_VARIANT_NAME "classic"
#define UOV_EXPANDED_PK 1
#define UOV_EXPANDED_SK 1
#endif

/* Names carry the set, the variant and the backend, so that several instances link into one program. Where no
 * backend's folder is on the include path they are the plain ones, which every instance defines weakly. */
#if defined(__has_include) && !defined(SUPERCOP) && !defined(PQOV_LIBRARY)
#if __has_include("pqov_backend_name.h")
#include "pqov_backend_name.h"
#define UOV_PREFIX(q, n, m, variant, backend) UOV_PREFIX_JOINED(q, n, m, variant, backend)
#define UOV_PREFIX_JOINED(q, n, m, variant, backend) pqov_uov_##q##_##n##_##m##_##variant##_##backend
#define PQOV_NAMESPACE(name)                                                                                 \
    PQOV_JOIN(UOV_PREFIX(UOV_Q, UOV_N, UOV_M, UOV_VARIANT_ID, PQOV_BACKEND_ID), _##name)
#endif
#endif

#endif
