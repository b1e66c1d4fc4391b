/* Translates the _OV* options into a parameter set and a variant. */
#ifndef UOV_SELECTION_H
#define UOV_SELECTION_H

#include "instance_config.h"

#if defined(_OV16_160_64) + defined(_OV256_112_44) + defined(_OV256_184_72) + defined(_OV256_244_96) +       \
        defined(_OV256_119_45) + defined(_OV256_193_72) + defined(_OV256_259_96) !=                          \
    1
#error "Define exactly one parameter set, such as _OV256_112_44."
#elif defined(_OV16_160_64)
#define UOV_Q 16
#define UOV_N 160
#define UOV_M 64
#elif defined(_OV256_112_44)
#define UOV_Q 256
#define UOV_N 112
#define UOV_M 44
#elif defined(_OV256_184_72)
#define UOV_Q 256
#define UOV_N 184
#define UOV_M 72
#elif defined(_OV256_244_96)
#define UOV_Q 256
#define UOV_N 244
#define UOV_M 96
#elif defined(_OV256_119_45)
#define UOV_Q 256
#define UOV_N 119
#define UOV_M 45
#elif defined(_OV256_193_72)
#define UOV_Q 256
#define UOV_N 193
#define UOV_M 72
#elif defined(_OV256_259_96)
#define UOV_Q 256
#define UOV_N 259
#define UOV_M 96
#endif

#if defined(_OV_CLASSIC) + defined(_OV_PKC) + defined(_OV_PKC_SKC) > 1
#error "Define at most one of _OV_CLASSIC, _OV_PKC and _OV_PKC_SKC."
#elif defined(_OV_PKC_SKC)
#define UOV_VARIANT UOV_PKC_SKC
#define UOV_VARIANT_NAME "pkc-skc"
#define UOV_EXPANDED_PK 0
#define UOV_EXPANDED_SK 0
#elif defined(_OV_PKC)
#define UOV_VARIANT UOV_PKC
#define UOV_VARIANT_NAME "pkc"
#define UOV_EXPANDED_PK 0
#define UOV_EXPANDED_SK 1
#else
#define UOV_VARIANT UOV_CLASSIC
#define UOV_VARIANT_NAME "classic"
#define UOV_EXPANDED_PK 1
#define UOV_EXPANDED_SK 1
#endif

#endif
