#define _OV256_184_72
#define UOV_BACKEND_HEADER "neon/backend.h"
#include "uov/operations.h"
