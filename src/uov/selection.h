/* Translates the _OV* options into a parameter set and a variant. */
#ifndef UOV_SELECTION_H
#define UOV_SELECTION_H

#include "instance_config.h"
#include "options.h"
#include "sets.h"

/* A set's option is _OVq_n_m, such as _OV256_112_44. Each of these is empty for all sets but the chosen one.
 */
#define UOV_ONE_IF_CHOSEN(name, q, n, m, ...) UOV_WITH(_OV##q##_##n##_##m, +1)
#define UOV_Q_IF_CHOSEN(name, q, n, m, ...) UOV_WITH(_OV##q##_##n##_##m, q)
#define UOV_N_IF_CHOSEN(name, q, n, m, ...) UOV_WITH(_OV##q##_##n##_##m, n)
#define UOV_M_IF_CHOSEN(name, q, n, m, ...) UOV_WITH(_OV##q##_##n##_##m, m)

#if 0 UOV_SETS(UOV_ONE_IF_CHOSEN) > 1
#error "Define at most one parameter set, such as _OV256_112_44."
#elif 0 UOV_SETS(UOV_ONE_IF_CHOSEN) == 0
#define _OV256_112_44 1
#endif

#if UOV_SETS(UOV_Q_IF_CHOSEN) == 16
#define UOV_Q 16
#else
#define UOV_Q 256
#endif
#define UOV_N UOV_SETS(UOV_N_IF_CHOSEN)
#define UOV_M UOV_SETS(UOV_M_IF_CHOSEN)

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

#endif
