/* Translates the options of a single instance. They are a set, such as SNOVA_SET_I_K; SNOVA_WITH_AES or
 * SNOVA_WITH_SHAKE, unless the round's default serves; and for round 2's expanded secret key, SNOVA_ESK. */
#ifndef SNOVA_SELECTION_H
#define SNOVA_SELECTION_H

#include "namespace.h"
#include "scheme.h"
#include "sets.h"

#if defined(SNOVA_WITH_AES) && defined(SNOVA_WITH_SHAKE)
#error "Define at most one of SNOVA_WITH_AES and SNOVA_WITH_SHAKE."
#endif
#define SNOVA_OF_ROUND_2 (SNOVA_ROUND == 2)

#if defined(SNOVA_WITH_AES) || (SNOVA_OF_ROUND_2 && !defined(SNOVA_WITH_SHAKE))
#define SNOVA_VARIANT SNOVA_AES
#define SNOVA_VARIANT_ID _aes
#else
#define SNOVA_VARIANT SNOVA_SHAKE
#define SNOVA_VARIANT_ID _shake
#endif

#if defined(SNOVA_WITH_SHAKE) && SNOVA_OF_ROUND_2
#define SNOVA_NAME SNOVA_TITLE "_SHAKE"
#elif defined(SNOVA_WITH_AES) && !SNOVA_OF_ROUND_2
#define SNOVA_NAME SNOVA_TITLE "_AES"
#else
#define SNOVA_NAME SNOVA_TITLE
#endif

#if defined(SNOVA_ESK) && !SNOVA_OF_ROUND_2
#error "Only round 2 has an expanded secret key."
#elif defined(SNOVA_ESK)
#define SNOVA_BODY_BYTES SNOVA_ESK_BODY_BYTES
#define SNOVA_FORM_ID _esk_
#define SNOVA_KAT_NAME SNOVA_NAME "_ESK"
#else
#define SNOVA_BODY_BYTES 0
#define SNOVA_FORM_ID _
#if SNOVA_OF_ROUND_2
#define SNOVA_KAT_NAME SNOVA_NAME "_SSK"
#else
#define SNOVA_KAT_NAME SNOVA_NAME
#endif
#endif

/* Names carry the set, the variant and the backend, as UOV's do. */
#if defined(__has_include) && !defined(SUPERCOP)
#if __has_include("pqov_backend_name.h")
#include "pqov_backend_name.h"
#define SNOVA_PREFIX                                                                                         \
    PQOV_JOIN(PQOV_JOIN(SNOVA_API_PREFIX, SNOVA_VARIANT_ID), PQOV_JOIN(SNOVA_FORM_ID, PQOV_BACKEND_ID))
#define PQOV_NAMESPACE(name) PQOV_JOIN(SNOVA_PREFIX, _##name)
#endif
#endif

#endif
