/* front.h over UOV's core. */
#ifndef UOV_UOV_FRONT_H
#define UOV_UOV_FRONT_H

#include "api.h"
#include "hashing.h"

typedef uov_variant core_variant;

#define CORE_NEEDS UOV_BACKEND_NEEDS
#define CORE_PK_BYTES UOV_PK_BYTES
#define CORE_SK_BYTES UOV_SK_BYTES
#define CORE_SEED_BYTES UOV_SK_SEED_BYTES
#define CORE_SALT_BYTES UOV_SALT_BYTES

#define core_keypair(...) (uov_keypair(__VA_ARGS__) == UOV_OK)
#define core_sign(...) (uov_sign(__VA_ARGS__) == UOV_OK)
#define core_verify(...) (uov_verify(__VA_ARGS__) == UOV_OK)

#include "common/front.h"

#endif
